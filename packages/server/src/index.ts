export { ServerSetupError } from "./protocol/errors.ts";
export type { GraphFactory } from "./settings/served-graph.ts";
export type {
  Authenticate,
  CorsOptions,
  Logger,
  RefreshUser,
  ServerLimits,
  ServerOptions,
  ThreadTtlOptions,
} from "./settings/options.ts";
export { type ListeningServer, type ServeOptions, serve } from "./lifecycle/serve.ts";
export { createServer, type PawlServer } from "./lifecycle/server.ts";
export type { CloseOptions } from "./lifecycle/service.ts";
export { type PawlWorker, startWorker, type WorkerOptions } from "./lifecycle/worker.ts";
export { type ReconnectOptions, reconnectingFetch } from "./protocol/reconnecting-fetch.ts";
export type { WebhookOptions } from "./settings/webhook-options.ts";
export type { Permission } from "./runs/permissions.ts";

// For the other packages.
export { isLangGraphAuth } from "./settings/langgraph-auth.ts";
export { ROUTE_GROUPS } from "./settings/options.ts";
export { compiledGraphOf } from "./settings/served-graph.ts";
export { SERVER_FORMAT } from "./tables/format.ts";
export { savedRunConfig } from "./runs/saved-config.ts";
