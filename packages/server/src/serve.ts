import { once } from "node:events";
import { createServer as createHttpServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { setImmediate } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { ServerSetupError } from "./errors.ts";
import { isLoopback, isProtected } from "./http/guard.ts";
import type { ServerOptions } from "./options.ts";
import { type CloseOptions, createServer, type PawlServer } from "./server.ts";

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
export interface ListeningServer extends Pick<PawlServer, "close"> {
  /** Such as `http://127.0.0.1:2024`. */
  url: string;
}

/** Longer than proxies and busy clients keep an idle connection, so that they never reuse one that was just closed. */
const KEEP_ALIVE_MS = 75_000;

const SIGNALS = ["SIGTERM", "SIGINT"] as const;

async function listen(http: Server, port: number, host: string): Promise<void> {
  try {
    // The backlog lets a burst of clients wait while the event loop is busy.
    await once(http.listen({ port, host, backlog: 4096 }), "listening");
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    throw code === "EADDRINUSE"
      ? new ServerSetupError("PORT_IN_USE", `Port ${port} is in use. Choose another, or stop what has it.`, { cause })
      : new ServerSetupError("CANNOT_LISTEN", `Cannot listen on ${host}, port ${port}: ${message}`, { cause });
  }
}

/** Serves graphs over HTTP, with the viewer at `/`. */
export async function serve(options: ServeOptions = {}): Promise<ListeningServer> {
  const { port = 2024, host = "127.0.0.1", handleSignals = true, ...rest } = options;
  if (!isLoopback(host) && !isProtected(rest)) {
    const message = `Other machines can reach ${JSON.stringify(host)}, so the server needs an API key or an auth function.`;
    throw new ServerSetupError("UNPROTECTED_HOST", message);
  }

  // The port comes first, so that a server which cannot have it starts no runs.
  const http = createHttpServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  await listen(http, port, host);
  const opening = createServer(rest);
  const fetch = async (request: Request, env: unknown): Promise<Response> => (await opening).fetch(request, env);
  http.on("request", getRequestListener(fetch, { overrideGlobalObjects: false }));
  const server = await opening.catch((error: unknown) => {
    http.close().closeAllConnections();
    throw error;
  });

  async function close(closeOptions?: CloseOptions): Promise<void> {
    // From here on a second signal ends the process at once.
    for (const signal of SIGNALS) process.off(signal, exit);
    http.close();
    await server.close(closeOptions);
    await setImmediate();
    http.closeAllConnections();
  }

  function exit(): void {
    close().then(() => process.exit());
  }

  if (handleSignals) for (const signal of SIGNALS) process.on(signal, exit);
  return { url: `http://${isIPv6(host) ? `[${host}]` : host}:${(http.address() as AddressInfo).port}`, close };
}
