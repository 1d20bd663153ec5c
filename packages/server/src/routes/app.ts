import { GraphValueError, PawlError } from "@pawl/base";
import { ChatRequestError } from "@pawl/chat";
import { InvalidUpdateError, MigrationError, NewerThreadError, ThreadBusyError, UnknownNodeError } from "@pawl/graph";
import { InvalidNamespaceError, InvalidStoreArgumentError, StoreConflictError } from "@pawl/memory";
import { InvalidMessageError, MessageNotFoundError } from "@pawl/messages";
import { InboxFullError } from "@pawl/savers";
import { UnstorableValueError } from "@pawl/storage";
import { viewerPage } from "@pawl/trace";
import { Hono } from "hono";
import type { Backend } from "../backend/backend.ts";
import { authorize, eventOf, isFrontEndPath } from "../http/authorize.ts";
import { checkAddresses, checkCredentials } from "../http/guard.ts";
import { openApiDocument } from "../http/openapi.ts";
import { readiness } from "../http/readiness.ts";
import { answer, type Call, type Env, json, type Route, route } from "../http/route.ts";
import { type ReportError, RequestError } from "../protocol/errors.ts";
import { publicMessage } from "../protocol/public-errors.ts";
import { hasPermission } from "../runs/permissions.ts";
import { ROUTE_GROUPS, type RouteGroup } from "../settings/options.ts";
import { isOutage } from "../tables/outage.ts";
import { agUiRoutes } from "./ag-ui-routes.ts";
import { assistantRoutes } from "./assistant-routes.ts";
import { bulkRunRoutes } from "./bulk-run-routes.ts";
import { chatRoutes } from "./chat-routes.ts";
import { commandRoutes } from "./command-routes.ts";
import { cronRoutes } from "./cron-routes.ts";
import { inboxRoutes } from "./inbox-routes.ts";
import { interruptRoutes } from "./interrupt-routes.ts";
import { modelCallRoutes } from "./model-call-routes.ts";
import { replayRoutes } from "./replay-routes.ts";
import { runRoutes } from "./run-routes.ts";
import { stateRoutes } from "./state-routes.ts";
import { storeRoutes } from "./store-routes.ts";
import { textSearchRoutes } from "./text-search-routes.ts";
import { threadRoutes } from "./thread-routes.ts";
import { threadSearchRoutes } from "./thread-search-routes.ts";
import { threadStreamRoutes } from "./thread-stream-routes.ts";
import { undeliveredRoutes } from "./undelivered-routes.ts";

/** What the engine and the store throw when a request asks for something that cannot be done. */
const REFUSALS = [
  GraphValueError,
  InvalidUpdateError,
  UnknownNodeError,
  MigrationError,
  InvalidNamespaceError,
  InvalidStoreArgumentError,
  UnstorableValueError,
  InvalidMessageError,
  MessageNotFoundError,
];

function statusOf(error: Error): number {
  if (error instanceof RequestError || error instanceof ChatRequestError) return error.status;
  // A client that tries again may reach a server with the newer code.
  if (isOutage(error) || error instanceof NewerThreadError) return 503;
  if (error instanceof ThreadBusyError || error instanceof StoreConflictError) return 409;
  if (error instanceof InboxFullError) return 429;
  if (error instanceof PawlError && error.code === "CHECKPOINT_NOT_FOUND") return 404;
  return REFUSALS.some((type) => error instanceof type) ? 422 : 500;
}

function errorResponse(error: Error, report: ReportError | undefined, mayDebug: boolean): Response {
  const status = statusOf(error);
  if (status === 500 || isOutage(error)) report?.(error);
  const { code, message: whole } =
    error instanceof PawlError ? error : { code: "INTERNAL_ERROR", message: "The server failed. Its log says why." };
  // A fault of the database may name its host or its tables.
  const isFault = status >= 500 && error instanceof PawlError && !(error instanceof RequestError);
  const message = isFault && !mayDebug ? publicMessage(error) : whole;
  // LangGraph's Python clients read `detail`.
  return json({ code, message, detail: message }, {}, status);
}

function groupOf(path: string): RouteGroup {
  if (isFrontEndPath(path)) return "runs";
  if (/\/(runs|commands|signals|steer)\b/.test(path)) return "runs";
  return ROUTE_GROUPS.find((group) => path.startsWith(`/${group}`)) ?? "meta";
}

function routesOf(backend: Backend): Route[] {
  const { readOnly, graphs, trace, prices } = backend.settings;
  const routes: Route[] = [
    route("GET /info", { summary: "Describe the server" }, () => ({
      read_only: readOnly,
      graphs: [...graphs.keys()],
      trace,
      store_versions: backend.store.supportsVersions === true,
      prices,
    })),
    route("GET /openapi.json", { summary: "Get this document" }, () => openApiDocument(routes)),
    ...[
      assistantRoutes,
      threadSearchRoutes,
      textSearchRoutes,
      interruptRoutes,
      undeliveredRoutes,
      threadRoutes,
      stateRoutes,
      replayRoutes,
      cronRoutes,
      bulkRunRoutes,
      runRoutes,
      inboxRoutes,
      modelCallRoutes,
      threadStreamRoutes,
      commandRoutes,
      chatRoutes,
      agUiRoutes,
      storeRoutes,
    ].flatMap((group) => group(backend)),
  ].filter(({ path }) => !backend.settings.disable?.includes(groupOf(path)));
  return routes;
}

/** The HTTP API and the viewer's page. */
export function createApp(backend: Backend): Hono<Env> {
  const { settings } = backend;
  const app = new Hono<Env>();
  // A client that leaves in the middle of its body is no fault of the server's.
  app.onError((error, { req, var: { user } }) => {
    const mayDebug = hasPermission(user, "threads:debug") && !isFrontEndPath(req.path);
    return errorResponse(error, req.raw.signal.aborted ? undefined : settings.onError, mayDebug);
  });
  app.notFound(({ req }) => {
    throw new RequestError(404, "ROUTE_NOT_FOUND", `There is no route ${req.method} ${req.path}. See /openapi.json.`);
  });

  app.use(checkAddresses(settings), (_, next) => {
    if (backend.closing.aborted) throw new RequestError(503, "SERVER_CLOSING", "The server is shutting down.");
    return next();
  });
  app.get("/ok", () => json({ ok: true }));
  app.get("/ready", () => readiness(backend));
  if (!settings.disable?.includes("meta"))
    app.get("/", async (context) =>
      context.html(await viewerPage(), 200, { "content-security-policy": "frame-ancestors 'self'" }),
    );

  app.use(checkCredentials(settings));
  if (settings.app !== undefined) app.route("/", settings.app as Hono);
  for (const entry of routesOf(backend)) {
    const refused = settings.readOnly && entry.method !== "GET" && !entry.reads;
    const event = settings.langGraphAuth && eventOf(entry);
    const handle = async (call: Call): Promise<unknown> => {
      if (event !== undefined) await authorize(backend, event, call);
      return entry.handle(call);
    };
    const guarded = event === undefined ? entry : { ...entry, handle };
    app.on(entry.method, entry.path.replace(/\{(\w+)\}/g, ":$1"), (context) => {
      if (refused)
        throw new RequestError(403, "READ_ONLY", "This server only shows its database, and changes nothing.");
      return answer(guarded, context, settings.limits);
    });
  }
  return app;
}
