import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { describeError } from "@pawl/graph";
import { STORE_FORMAT } from "@pawl/memory";
import { INBOX_FORMAT, THREAD_FORMAT } from "@pawl/savers";
import { SERVER_FORMAT } from "@pawl/server";
import { type Database, findLangGraphTables, IMPORT_FORMAT, isPostgresUrl, openDatabase } from "@pawl/storage";
import { copyItems, type ItemSource } from "./copy/copy-items.ts";
import { copyThreads, type ThreadSource } from "./copy/copy-threads.ts";
import { type Failure, ImportError, type Report, type Tally } from "./copy/report.ts";
import type { KnownGraphs, LoadGraphs } from "./langgraph/delta-channels.ts";
import { langGraphItems } from "./langgraph/items.ts";
import { LangGraphRows } from "./langgraph/rows.ts";
import { langGraphThreads } from "./langgraph/threads.ts";
import { itemsNotInPawl, threadsNotInPawl } from "./pawl/imported-before.ts";
import { InboxCopier } from "./pawl/inbox.ts";
import { pawlItems } from "./pawl/items.ts";
import { withServerRows } from "./pawl/server-threads.ts";
import { PawlThreads } from "./pawl/threads.ts";

/** A SQLite path or a PostgreSQL URL, with a schema for the latter. */
interface Location {
  readonly address: string;
  readonly schema?: string | undefined;
}

/** What to import, and the callbacks for progress. */
export interface ImportOptions {
  readonly source: Location;
  readonly target: Location;
  /** The name of the model that made the vectors in LangGraph.js's store. */
  readonly embeddingModel?: string | undefined;
  /** Lets the target open without what failed. */
  readonly skipFailed?: boolean | undefined;
  /** Makes the tables of a server in the target, so that it lists the threads. */
  readonly server?: boolean | undefined;
  /** Called once, and only if a thread cannot be read without its graph. */
  loadGraphs(): Promise<KnownGraphs>;
  onProgress(what: "threads" | "items", tally: Readonly<Tally>): void;
  onFailure(failure: Failure): void;
}

/** How an import ended. `notes` say what the user may still have to do. */
export interface ImportResult {
  readonly threads: Tally;
  readonly items: Tally;
  readonly notes: string[];
}

function open({ address, schema }: Location, readOnly: boolean): Database {
  if (schema !== undefined && !isPostgresUrl(address)) {
    throw new ImportError("INVALID_OPTION", "A schema was given for a SQLite file. Only PostgreSQL has schemas.");
  }
  return openDatabase(address, { schema, readOnly, importing: true });
}

const locationKey = ({ address, schema = "" }: Location): string =>
  `${isPostgresUrl(address) ? address : resolve(address)} ${schema}`;

function loadingOnce({ loadGraphs }: ImportOptions): LoadGraphs {
  let loading: Promise<KnownGraphs> | undefined;
  return (reason) => {
    loading ??= loadGraphs();
    return loading.catch((error) => {
      throw new ImportError("GRAPH_NEEDED", `Its graph is needed, as ${reason}. ${describeError(error).message}`);
    });
  };
}

async function findSources(db: Database, target: Database, options: ImportOptions) {
  const tables = await findLangGraphTables(db, options.source.schema);
  const threads: ThreadSource[] = [];
  const items: ItemSource[] = [];
  const notes: string[] = [];
  const [hasThreads, hasItems] = [await db.has(THREAD_FORMAT), await db.has(STORE_FORMAT)];
  if (!(tables.threads || tables.items || hasThreads || hasItems)) {
    const advice = db.dialect.name === "postgres" ? " If they are in another schema, name it with --schema." : "";
    throw new ImportError("NOTHING_TO_IMPORT", `The source has no tables of LangGraph.js or Pawl to read.${advice}`);
  }
  const moves = locationKey(options.source) !== locationKey(options.target);
  if (moves && hasThreads) {
    threads.push(new PawlThreads(db, (await db.has(INBOX_FORMAT)) ? new InboxCopier(db, target) : undefined));
  }
  if (moves && hasItems) items.push(pawlItems(db));
  // If the source was imported into its own database, those copies are newer than LangGraph.js's rows.
  const hasCopies = moves && (await db.has(IMPORT_FORMAT));
  if (tables.threads) {
    const all = langGraphThreads(new LangGraphRows(db, tables), loadingOnce(options));
    threads.push(hasCopies ? threadsNotInPawl(db, all) : all);
  }
  if (tables.items) {
    const all = langGraphItems(db, tables, options.embeddingModel ?? "");
    items.push(hasCopies ? itemsNotInPawl(db, all) : all);
  }
  if (threads.length + items.length === 0) {
    throw new ImportError("NOTHING_TO_IMPORT", "The source is a database of Pawl already. Name another as the target.");
  }
  if (tables.vectors && options.embeddingModel === undefined) {
    notes.push(
      "The vectors have no model's name. If your store's model has one, import again with --embedding-model NAME.",
    );
  }
  const served = moves && (await db.has(SERVER_FORMAT));
  if (served) notes.push("The server's runs, assistants and schedules are not copied.");
  return { threads, items, notes, served };
}

async function reportOn(
  what: "threads" | "items",
  sources: readonly { count(): Promise<number> }[],
  { skipFailed = false, onProgress, onFailure }: ImportOptions,
): Promise<Report> {
  const tally = { total: 0, imported: 0, unchanged: 0, failed: 0 };
  for (const source of sources) tally.total += await source.count();
  const count = (outcome: Exclude<keyof Tally, "total">): void => {
    tally[outcome]++;
    onProgress(what, tally);
  };
  const fail = (failure: Failure): void => {
    onFailure(failure);
    count("failed");
  };
  return { tally, skipFailed, count, fail };
}

async function copyAll(source: Database, target: Database, options: ImportOptions): Promise<ImportResult> {
  const { threads, items, notes, served } = await findSources(source, target, options);
  await target.ensure(IMPORT_FORMAT);
  if (served || options.server) await target.ensure(SERVER_FORMAT);
  const serves = await target.has(SERVER_FORMAT);
  const ofThreads = await reportOn("threads", threads, options);
  for (const one of threads) {
    await copyThreads(serves ? withServerRows(one, served ? source : undefined, target) : one, target, ofThreads);
  }
  const ofItems = await reportOn("items", items, options);
  if (items.length > 0) await target.ensure(STORE_FORMAT);
  for (const one of items) await copyItems(one, target, ofItems);
  return { threads: ofThreads.tally, items: ofItems.tally, notes };
}

/** Copies the threads and store items of a database of LangGraph.js or Pawl into Pawl's tables. */
export async function importDatabase(options: ImportOptions): Promise<ImportResult> {
  const { address } = options.source;
  // These open nothing yet, but refuse a mistyped URL before the next message could show its password.
  const source = open(options.source, true);
  const target = open(options.target, false);
  try {
    if (!isPostgresUrl(address) && !existsSync(address)) {
      throw new ImportError("NOTHING_TO_IMPORT", `There is no database at ${address}.`);
    }
    return await copyAll(source, target, options);
  } finally {
    await source.close();
    await target.close();
  }
}
