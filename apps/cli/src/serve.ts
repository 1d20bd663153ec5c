import { existsSync } from "node:fs";
import { join } from "node:path";
import { checkPrices, PawlError } from "@pawl/base";
import { describeError } from "@pawl/graph";
import { type Embeddings, namedEmbeddingModel } from "@pawl/models";
import { isLangGraphAuth, type ListeningServer, type ServeOptions, serve, startWorker } from "@pawl/server";
import { isPostgresUrl, openDatabase } from "@pawl/storage";
import { destination, pino } from "pino";
import { type Config, findConfig, loadEnv, readConfig } from "./config.ts";
import { CliError, oneLine } from "./errors.ts";
import { Loader } from "./loader.ts";

/** The options that say where to listen. */
export interface AddressFlags {
  port: number;
  host: string;
  apiKey?: string;
}

/** The options of `serve` and `dev`. */
export interface ServeFlags extends AddressFlags {
  config?: string;
  db?: string;
}

/** The options of `serve` and `worker`. */
export interface ServiceFlags extends Pick<ServeOptions, "concurrency" | "execute" | "metricsPort" | "metricsHost"> {
  grace?: number;
  logLevel: string;
}

const addressOf = ({ port, host, apiKey }: AddressFlags): ServeOptions => ({
  port,
  host,
  apiKey: apiKey ?? (process.env.PAWL_API_KEY || undefined),
});

function webhookSecret(): string {
  const secret = process.env.PAWL_WEBHOOK_SECRET;
  if (secret) return secret;
  const message = 'The config has "webhooks". Set PAWL_WEBHOOK_SECRET to a key that `openssl rand -base64 32` prints.';
  throw new CliError("INVALID_CONFIG", message);
}

async function loadAuth(loader: Loader, reference: string): Promise<ServeOptions["auth"]> {
  const auth = await loader.value(reference);
  if (typeof auth === "function" || isLangGraphAuth(auth)) return auth as ServeOptions["auth"];
  const message = `${reference} is not a function. "auth" takes a Request, and returns { identity } or null. It may also be an Auth that has authenticate().`;
  throw new CliError("INVALID_CONFIG", message);
}

/** The reference to a store's own function for embedding, unless a model is named instead. */
function embedderIn(store: Config["store"]): string | undefined {
  const embed = typeof store === "object" ? store.index?.embed : undefined;
  return /\.([cm]?[jt]sx?|py)\s*(:|$)/.test(embed ?? "") ? embed : undefined;
}

async function loadStore(loader: Loader, store: Config["store"]): Promise<ServeOptions["store"]> {
  if (typeof store === "string") return (await loader.value(store)) as ServeOptions["store"];
  if (store?.index === undefined) return store && { ttl: store.ttl };
  const { embed, ...index } = store.index;
  const embeddings = embedderIn(store) ? ((await loader.value(embed)) as Embeddings) : await namedEmbeddingModel(embed);
  return { index: { ...index, embeddings }, ttl: store.ttl };
}

/** Reads the config and its environment, and loads what it names. `onFile` hears of each file that goes into it. */
export async function loadProject(flags: ServeFlags, onFile?: (file: string) => void): Promise<ServeOptions> {
  const {
    graphs: references,
    env,
    folder,
    auth,
    store,
    classes,
    refreshUser,
    webhooks,
    http,
    checkpointer,
    ...settings
  } = readConfig(findConfig(flags.config));
  loadEnv({ env, folder }, onFile);
  const named = [...Object.values(references), auth, refreshUser, store, classes, http?.app, embedderIn(store)].filter(
    (reference) => typeof reference === "string",
  );
  const loader = await Loader.open(folder, named, onFile);
  const graphs = [];
  for (const [name, reference] of Object.entries(references))
    graphs.push([name, await loader.served(reference)] as const);
  const options = {
    ...settings,
    ...addressOf(flags),
    webhooks: webhooks && { ...webhooks, secret: webhookSecret() },
    graphs: Object.fromEntries(graphs),
    db: flags.db ?? (process.env.PAWL_DB || join(folder, ".pawl", "server.db")),
    auth: auth === undefined ? undefined : await loadAuth(loader, auth),
    refreshUser:
      refreshUser === undefined ? undefined : ((await loader.value(refreshUser)) as ServeOptions["refreshUser"]),
    store: await loadStore(loader, store),
    threadTtl: settings.threadTtl ?? checkpointer?.ttl,
    app: http?.app === undefined ? undefined : ((await loader.value(http.app)) as ServeOptions["app"]),
    allowedOrigins: [...(settings.allowedOrigins ?? []), ...(http?.cors?.origins ?? [])],
    cors: http?.cors?.rules,
    disable: http?.disable,
    classes: classes === undefined ? undefined : ((await loader.value(classes)) as ServeOptions["classes"]),
  };
  await loader.finish();
  return options;
}

/** Starts the server, and says so. Its refusals are put in terms of the command's options. */
export async function listen(
  options: ServeOptions,
  subject = Object.keys(options.graphs ?? {}).join(", "),
): Promise<ListeningServer> {
  try {
    const server = await serve(options);
    console.log(`Serving ${oneLine(subject)} at ${server.url}`);
    return server;
  } catch (error) {
    const advice: Record<string, string> = {
      ...(options.metricsPort === undefined && {
        PORT_IN_USE: `Port ${options.port} is in use. Stop what is using it, or give another --port.`,
      }),
      UNPROTECTED_HOST: `Other machines can reach --host ${options.host}. Set PAWL_API_KEY, or "auth" in the config.`,
    };
    if (!(error instanceof PawlError && error.code in advice)) throw error;
    throw new CliError(error.code, advice[error.code] as string, { cause: error });
  }
}

async function loadService(flags: ServeFlags & ServiceFlags): Promise<ServeOptions> {
  const logger = pino({ level: flags.logLevel }, destination({ fd: 2, sync: true }));
  // Node would print its warnings, such as the one for node:sqlite, as plain text among the lines of JSON.
  process.removeAllListeners("warning").on("warning", ({ name, message }) => logger.warn({ name, message }, "warning"));
  // A promise that one tool forgot to await would otherwise end every run of the process.
  process.on("unhandledRejection", (reason) =>
    logger.error({ ...describeError(reason), stack: (reason as Error | undefined)?.stack }, "unhandled rejection"),
  );
  const project = await loadProject(flags);
  const { concurrency = project.concurrency, execute, metricsPort, metricsHost, grace } = flags;
  return { ...project, concurrency, execute, metricsPort, metricsHost, graceMs: grace && grace * 1000, logger };
}

function announceMetrics({ metricsUrl }: Pick<ListeningServer, "metricsUrl">): void {
  if (metricsUrl !== undefined) console.log(`Metrics: ${metricsUrl}/metrics`);
}

/** `pawl serve`. */
export async function serveProject(flags: ServeFlags & ServiceFlags): Promise<void> {
  announceMetrics(await listen(await loadService(flags)));
}

/** `pawl worker`. */
export async function workOnProject(flags: ServeFlags & ServiceFlags): Promise<void> {
  const { port: _port, host: _host, db = "", ...options } = await loadService(flags);
  if (!isPostgresUrl(db)) {
    throw new CliError("INVALID_OPTION", "A worker needs --db, or PAWL_DB, to be the postgres:// URL of its servers.");
  }
  const worker = await startWorker({ ...options, db });
  console.log(`Working on ${oneLine(Object.keys(options.graphs ?? {}).join(", "))}`);
  announceMetrics(worker);
}

/** The prices in the config that was named, or else in a pawl.json here, which need not have to do with the database. */
function pricesToView(given: string | undefined): ServeOptions["prices"] {
  if (given === undefined && !existsSync("pawl.json")) return undefined;
  try {
    const { prices } = readConfig(findConfig(given));
    if (prices !== undefined) checkPrices(prices);
    return prices;
  } catch (error) {
    if (given !== undefined) throw error;
    console.error(`warning: No cost is shown. ${oneLine(describeError(error).message)}`);
    return undefined;
  }
}

/** `pawl view`. */
export async function viewDatabase(db: string, flags: Omit<ServeFlags, "db">): Promise<void> {
  const remote = isPostgresUrl(db);
  // This opens nothing yet, but refuses a mistyped URL before the next message could show its password.
  await openDatabase(db).close();
  if (!remote && !existsSync(db)) throw new CliError("UNREADABLE_FILE", `There is no database at ${db}.`);
  const prices = pricesToView(flags.config);
  // A URL may hold a password.
  await listen({ ...addressOf(flags), db, prices, readOnly: true }, `${remote ? "the database" : db}, read-only,`);
}
