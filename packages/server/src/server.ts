import { setTimeout } from "node:timers/promises";
import { linkSignal } from "@pawl/graph";
import { openBackend } from "./backend.ts";
import { createApp } from "./http/app.ts";
import { type ServerOptions, toSettings } from "./options.ts";
import { keepSweeping } from "./removal.ts";
import { Executor } from "./runs/executor.ts";

const LAST_WORDS_MS = 20;

/** How a server closes. */
export interface CloseOptions {
  /** How long runs get to reach the end of their step before they are aborted. 10 seconds by default. */
  graceMs?: number | undefined;
}

/** A server that is not tied to a port. */
export interface PawlServer {
  /** Answers a request. Mount it, as in Hono's `app.mount("/agents", server.fetch)`. */
  fetch(request: Request, env?: unknown): Promise<Response>;
  /** Stops runs and streams, and closes the database. Unfinished runs continue when a server next opens it. */
  close(options?: CloseOptions): Promise<void>;
}

/** Opens the database, continues its unfinished runs, and gives the function that answers requests. */
export async function createServer(options: ServerOptions = {}): Promise<PawlServer> {
  const settings = toSettings(options);
  const closing = linkSignal().controller;
  const backend = await openBackend(settings, closing.signal);
  const app = createApp(backend);
  const executor = settings.readOnly ? undefined : new Executor(backend);
  executor?.start();
  const sweeping = settings.readOnly ? undefined : keepSweeping(backend);
  const answering = new Set<Promise<Response>>();
  let closed: Promise<void> | undefined;

  async function close(graceMs: number): Promise<void> {
    await executor?.stop(graceMs);
    // Streams get a moment to send what their runs wrote last.
    await setTimeout(LAST_WORDS_MS);
    closing.abort();
    // A request whose body never arrives must not hold the server open.
    await Promise.race([Promise.allSettled([sweeping, ...answering]), setTimeout(1000, undefined, { ref: false })]);
    await backend.close();
  }

  return {
    fetch(request, env) {
      const response = Promise.resolve(app.fetch(request, env as object));
      answering.add(response);
      return response.finally(() => answering.delete(response));
    },
    close: ({ graceMs = 10_000 } = {}) => (closed ??= close(graceMs)),
  };
}
