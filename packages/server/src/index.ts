export { ServerSetupError } from "./errors.ts";
export type { Authenticate, ServerLimits, ServerOptions } from "./options.ts";
export { type ListeningServer, type ServeOptions, serve } from "./serve.ts";
export { type CloseOptions, createServer, type PawlServer } from "./server.ts";
