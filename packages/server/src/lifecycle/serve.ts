import { createServer as createHttpServer } from "node:http";
import { setImmediate } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { isLoopback, isProtected } from "../http/guard.ts";
import { listen } from "../http/listen.ts";
import { ServerSetupError } from "../protocol/errors.ts";
import type { ServerOptions } from "../settings/options.ts";
import { createServer } from "./server.ts";
import type { CloseOptions, Service } from "./service.ts";
import { closeOnSignals } from "./signals.ts";

/** Options of `serve`. */
export interface ServeOptions extends ServerOptions {
  /** 2024 by default; 0 for any free port. */
  port?: number | undefined;
  /** `"127.0.0.1"` by default. Any address but loopback needs `apiKey` or `auth`. */
  host?: string | undefined;
  /** Whether SIGTERM and SIGINT close the server and then end the process. `true` by default. */
  handleSignals?: boolean | undefined;
}

/** A server that is listening. */
export interface ListeningServer extends Service {
  /** Such as `http://127.0.0.1:2024`. */
  url: string;
}

/** Longer than proxies and busy clients keep an idle connection, so that they never reuse one that was just closed. */
const KEEP_ALIVE_MS = 75_000;

/** Serves graphs over HTTP, with the viewer at `/`. */
export async function serve(options: ServeOptions = {}): Promise<ListeningServer> {
  const { port = 2024, host = "127.0.0.1", handleSignals = true, ...rest } = options;
  if (!isLoopback(host) && !isProtected(rest)) {
    const message = `Other machines can reach ${JSON.stringify(host)}, so the server needs an API key or an auth function.`;
    throw new ServerSetupError("UNPROTECTED_HOST", message);
  }

  // The port comes first, so that a server which cannot have it starts no runs.
  const http = createHttpServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  const url = await listen(http, port, host);
  const opening = createServer(rest);
  const fetch = async (request: Request, env: unknown): Promise<Response> => (await opening).fetch(request, env);
  http.on("request", getRequestListener(fetch, { overrideGlobalObjects: false }));
  const server = await opening.catch((error: unknown) => {
    http.close().closeAllConnections();
    throw error;
  });

  async function close(closeOptions?: CloseOptions): Promise<void> {
    http.close();
    await server.close(closeOptions);
    await setImmediate();
    http.closeAllConnections();
  }

  return { url, metricsUrl: server.metricsUrl, close: handleSignals ? closeOnSignals(close) : close };
}
