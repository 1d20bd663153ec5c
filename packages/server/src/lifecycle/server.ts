import { createApp } from "../routes/app.ts";
import { type ServerOptions, toSettings } from "../settings/options.ts";
import { type Service, startService } from "./service.ts";

/** A server that is not tied to a port. */
export interface PawlServer extends Service {
  /** Answers a request. Mount it, as in Hono's `app.mount("/agents", server.fetch)`. */
  fetch(request: Request, env?: unknown): Promise<Response>;
}

/** Opens the database, continues its unfinished runs, and gives the function that answers requests. */
export async function createServer(options: ServerOptions = {}): Promise<PawlServer> {
  const answering = new Set<Promise<Response>>();
  const { backend, ...service } = await startService(toSettings(options), answering);
  const app = createApp(backend);
  return {
    ...service,
    fetch(request, env) {
      const response = Promise.resolve(app.fetch(request, env as object));
      answering.add(response);
      return response.finally(() => answering.delete(response));
    },
  };
}
