export { ServerSetupError } from "./errors.ts";
export type { Authenticate, Logger, ServerLimits, ServerOptions } from "./options.ts";
export { type ListeningServer, type ServeOptions, serve } from "./serve.ts";
export { createServer, type PawlServer } from "./server.ts";
export type { CloseOptions } from "./service.ts";
export { type PawlWorker, startWorker, type WorkerOptions } from "./worker.ts";
