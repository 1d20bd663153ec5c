import { checkPrices, describeIssues, errorText, fieldsOf, type Loose, type PriceTable } from "@pawl/base";
import { type BaseStore, CompiledStateGraph, type ServerInfo } from "@pawl/graph";
import type { StoreOptions } from "@pawl/memory";
import { isPostgresUrl, type StoredClass } from "@pawl/storage";
import * as z from "zod/v4";
import { type ReportError, ServerSetupError, toFailure } from "../protocol/errors.ts";
import { pruneStrategy, ttlMinutes } from "../protocol/fields.ts";
import { authenticateOf, isLangGraphAuth, type LangGraphAuth } from "./langgraph-auth.ts";
import { checkOwnCheckpointer, type GraphFactory, type ServedGraph } from "./served-graph.ts";
import { type WebhookOptions, type WebhookSettings, webhookOptions } from "./webhook-options.ts";

/** Who is calling. Nodes and tools get this object as `serverInfo.user`. */
export type User = NonNullable<ServerInfo["user"]>;

/** Finds out who sent a request. Returning nothing, or throwing, refuses it with 401. */
export type Authenticate = (request: Request) => User | null | undefined | Promise<User | null | undefined>;

/** Gives a saved user as they are now, or nothing if their account is closed. */
export type RefreshUser = (user: User) => ReturnType<Authenticate>;

/** What the server refuses, and how long it keeps trying. */
export interface ServerLimits {
  /** The size of a request's body. 16 MiB by default. */
  maxBodyBytes: number;
  /** How deep a body's arrays and objects may nest. 128 by default. */
  maxDepth: number;
  /** Unfinished runs of one owner, or without `auth` in all. 10,000 by default. */
  maxQueuedRuns: number;
  /** Schedules, counted in the same way. 1,000 by default. */
  maxCrons: number;
  /** The highest `recursion_limit` that a request may ask for. 10,000 by default. */
  maxRecursionLimit: number;
  /** Unfinished runs of one thread. 100 by default. */
  maxQueuedRunsPerThread: number;
  /** How many times a run is started before it is assumed to be crashing its process. 5 by default. */
  maxAttempts: number;
  /** How long a run's events are kept after it ends. A day by default. */
  eventTtlMs: number;
  /** Assistants of one owner, or without `auth` in all. 1,000 by default. */
  maxAssistants: number;
  /** How many of an assistant's latest versions are kept. 100 by default. */
  maxAssistantVersions: number;
  /** The keys of a thread's metadata, at any depth. Each is indexed. 1,000 by default. */
  maxMetadataKeys: number;
  /** The threads that a search by `values` reads, or that go with an assistant. 10,000 by default. */
  maxThreadsPerRequest: number;
}

/** When threads expire. */
export interface ThreadTtlOptions {
  /** How many minutes after its last change a new thread expires, unless it has a `ttl` of its own. Never by default. */
  defaultTtl?: number | undefined;
  /** Whether such a thread is then deleted, which is the default, or keeps only its latest state. */
  strategy?: "delete" | "keep_latest" | undefined;
  /** How often expired threads are looked for. Every minute by default. */
  sweepIntervalMinutes?: number | undefined;
}

/** Takes structured logs. A pino logger fits. */
export interface Logger {
  info(fields: object, message: string): void;
  error(fields: object, message: string): void;
}

/** What pages of the allowed origins may send and read. */
export interface CorsOptions {
  allowMethods?: string[] | undefined;
  allowHeaders?: string[] | undefined;
  /** Besides those that the SDK needs. */
  exposeHeaders?: string[] | undefined;
  credentials?: boolean | undefined;
  /** In seconds. */
  maxAge?: number | undefined;
}

/** The groups of routes. "meta" is the viewer, `/info` and `/openapi.json`. */
export const ROUTE_GROUPS = ["assistants", "threads", "runs", "store", "meta"] as const;
export type RouteGroup = (typeof ROUTE_GROUPS)[number];

/** Options of `createServer`. */
export interface ServerOptions {
  /** The graphs to serve, by name. A function is called with the config of each run. */
  graphs?: Record<string, ServedGraph | GraphFactory> | undefined;
  /** A SQLite path, `":memory:"` or a `postgres://` URL. `".pawl/server.db"` by default. */
  db?: string | undefined;
  /** Shows the threads and store of an existing database, and changes nothing. It takes no graphs. */
  readOnly?: boolean | undefined;
  /** Requires this key, as `x-api-key` or as a bearer token. */
  apiKey?: string | undefined;
  /** Gives threads, runs, assistants and store items an owner, who alone can reach them. */
  auth?: Authenticate | LangGraphAuth | undefined;
  /**
   * Called before a run that a cron, a delay or a wake starts. Without it, the user of such a run has no permissions.
   */
  refreshUser?: RefreshUser | undefined;
  /** Host names to answer to, besides loopback. Any, by default, when there is an `apiKey` or `auth`. */
  allowedHosts?: readonly string[] | undefined;
  /** Other sites whose pages may call the server, such as `"https://app.example.com"`, a pattern, or `"*"`. */
  allowedOrigins?: readonly (string | RegExp)[] | undefined;
  /** Further rules for those pages. By default they may use any method and header, and send credentials. */
  cors?: CorsOptions | undefined;
  /** A Hono app whose routes and middleware come before the server's own, and after `apiKey` and `auth`. */
  app?: { routes: readonly object[] } | undefined;
  /** Groups of routes that answer 404. */
  disable?: readonly RouteGroup[] | undefined;
  /** The store of the store routes and of graphs that have none, or options for the one that is kept in `db`. */
  store?: BaseStore | StoreOptions | undefined;
  /** Classes whose instances may be kept in threads and in the store. */
  classes?: readonly StoredClass[] | undefined;
  /** Whether runs record timings, tokens and calls for the viewer. `true` by default. */
  trace?: boolean | undefined;
  /** What models cost, for the usage routes. */
  prices?: PriceTable | undefined;
  /** The most runs that execute at once. 500 by default. */
  concurrency?: number | undefined;
  /** Whether this server executes runs as well as accepting them. `false` needs PostgreSQL, and workers. */
  execute?: boolean | undefined;
  /** How long runs get to reach the end of their step when the process is stopped. 10 seconds by default. */
  graceMs?: number | undefined;
  /** A port of its own for `/metrics` and `/ready`; 0 for any free one. There is none by default. */
  metricsPort?: number | undefined;
  /** The address of that port, which asks for no key. `"127.0.0.1"` by default. */
  metricsHost?: string | undefined;
  /** Logs the start and end of every attempt of a run. */
  logger?: Logger | undefined;
  threadTtl?: ThreadTtlOptions | undefined;
  /** Lets runs name a `webhook`. Without this, none may. */
  webhooks?: WebhookOptions | undefined;
  limits?: Partial<ServerLimits> | undefined;
  /** Called with faults of the server and its database. By default they go to `logger`, or else to `console.error`. */
  onError?: ReportError | undefined;
}

/** The options with their defaults. */
export interface Settings extends Omit<ServerOptions, "auth" | "graphs"> {
  graphs: ReadonlyMap<string, ServedGraph | GraphFactory>;
  auth?: Authenticate | undefined;
  /** Set if `auth` was given as an `Auth` object. */
  langGraphAuth: LangGraphAuth | undefined;
  db: string;
  readOnly: boolean;
  allowedOrigins: readonly (string | RegExp)[];
  trace: boolean;
  concurrency: number;
  execute: boolean;
  graceMs: number;
  metricsHost: string;
  threadTtl: z.output<typeof threadTtl>;
  webhooks?: WebhookSettings | undefined;
  limits: ServerLimits;
  onError: ReportError;
}

const count = (fallback: number): z.ZodDefault<z.ZodInt> => z.int().min(1).default(fallback);

const callback = z.custom<Loose[string]>((value) => typeof value === "function", "must be a function");

const graph = z.custom<ServedGraph | GraphFactory>(
  (value) => value instanceof CompiledStateGraph || typeof value === "function",
  "must be a graph that Pawl's compile() returned, or a function that gives one",
);

const texts = z.array(z.string()).optional();

const origin = z.custom<string | RegExp>(
  (given) =>
    given === "*" || given instanceof RegExp || (typeof given === "string" && URL.parse(given)?.origin === given),
  'must be an origin such as "https://app.example.com"',
);

const threadTtl = z.strictObject({
  defaultTtl: ttlMinutes.optional(),
  strategy: pruneStrategy,
  sweepIntervalMinutes: z.number().positive().max(10_080).default(1),
});

const prices = z.custom<PriceTable>().superRefine((table, context) => {
  try {
    checkPrices(table);
  } catch (error) {
    context.addIssue(errorText(error));
  }
});

// Strict, because a misspelt `apiKey` would leave the server open.
const schema = z.strictObject({
  graphs: z.record(z.string().min(1), graph).default({}),
  db: z.string().min(1).default(".pawl/server.db"),
  readOnly: z.boolean().default(false),
  apiKey: z.string().min(1).optional(),
  auth: z
    .custom<Authenticate | LangGraphAuth>(
      (value) => typeof value === "function" || isLangGraphAuth(value),
      "must be a function, or an Auth object that has authenticate()",
    )
    .optional(),
  refreshUser: callback.optional(),
  cors: z
    .strictObject({
      allowMethods: texts,
      allowHeaders: texts,
      exposeHeaders: texts,
      credentials: z.boolean().optional(),
      maxAge: z.int().min(0).optional(),
    })
    .optional(),
  app: z
    .custom<{ routes: object[] }>((value) => Array.isArray(fieldsOf(value).routes), "must be a Hono app")
    .optional(),
  disable: z.array(z.enum(ROUTE_GROUPS)).optional(),
  allowedHosts: z.array(z.string().toLowerCase()).optional(),
  allowedOrigins: z.array(origin).default([]),
  store: z.custom<BaseStore | StoreOptions>((value) => typeof value === "object" && value !== null).optional(),
  classes: z.array(z.custom<StoredClass>()).optional(),
  trace: z.boolean().default(true),
  prices: prices.optional(),
  concurrency: count(500),
  execute: z.boolean().default(true),
  graceMs: z.int().min(0).max(86_400_000).default(10_000),
  metricsPort: z.int().min(0).max(65_535).optional(),
  metricsHost: z.string().min(1).default("127.0.0.1"),
  logger: z
    .custom<Logger>((value) => z.object({ info: callback, error: callback }).safeParse(value).success)
    .optional(),
  threadTtl: threadTtl.prefault({}),
  webhooks: webhookOptions.optional(),
  limits: z
    .strictObject({
      maxBodyBytes: count(16 * 2 ** 20),
      maxDepth: count(128),
      maxQueuedRuns: count(10_000),
      maxCrons: count(1000),
      maxRecursionLimit: count(10_000),
      maxQueuedRunsPerThread: count(100),
      maxAttempts: count(5),
      eventTtlMs: count(24 * 3_600_000),
      maxAssistants: count(1000),
      maxAssistantVersions: count(100),
      maxMetadataKeys: count(1000),
      maxThreadsPerRequest: count(10_000),
    })
    .prefault({}),
  onError: callback.optional(),
});

/** Whether the process shares its database's work with any number of others. */
export const isCluster = ({ db, readOnly }: Pick<Settings, "db" | "readOnly">): boolean =>
  !readOnly && isPostgresUrl(db);

function reportTo(logger: Logger | undefined): ReportError {
  // A driver's error may carry its whole connection, so only these fields are logged.
  return (error) => {
    if (logger === undefined) console.error("Pawl server:", error instanceof Error ? error.stack : error);
    else logger.error({ ...toFailure(error), stack: (error as Error | undefined)?.stack }, "server fault");
  };
}

/**
 * Wraps an application's error handler, so that nothing it returns or throws reaches the code that reports the fault.
 */
function contained(onError: (error: unknown) => unknown, fallback: ReportError): ReportError {
  return (error) => void (async () => onError(error))().catch(fallback);
}

/** Checks the options and fills in their defaults. */
export function toSettings(options: ServerOptions): Settings {
  const { data, error } = schema.safeParse(options);
  if (error) throw new ServerSetupError("INVALID_OPTION", `Invalid server options: ${describeIssues(error.issues)}`);
  const graphs = new Map(Object.entries(data.graphs));
  if (data.readOnly && graphs.size > 0) {
    throw new ServerSetupError("INVALID_OPTION", "A read-only server runs nothing. Leave out graphs, or readOnly.");
  }
  if (!data.execute && !isCluster(data)) {
    const message = "A server that executes no runs needs workers, which need a postgres:// URL as db.";
    throw new ServerSetupError("INVALID_OPTION", message);
  }
  for (const [name, graph] of graphs) if (typeof graph !== "function") checkOwnCheckpointer(name, graph, data.db);
  if (data.allowedOrigins.includes("*") && data.apiKey === undefined && data.auth === undefined) {
    const message = 'With the origin "*" any web page could use this server. Name the origins, or set apiKey or auth.';
    throw new ServerSetupError("INVALID_OPTION", message);
  }
  const langGraphAuth = isLangGraphAuth(data.auth) ? data.auth : undefined;
  const auth = langGraphAuth ? authenticateOf(langGraphAuth) : (data.auth as Authenticate | undefined);
  const fallback = reportTo(data.logger);
  return {
    ...data,
    auth,
    langGraphAuth,
    graphs,
    onError: data.onError === undefined ? fallback : contained(data.onError, fallback),
  };
}
