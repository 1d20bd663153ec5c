import { PawlError, quote } from "@pawl/base";
import { checkThread, type GraphTable, type SavedCheckpoint, type ThreadVerdict } from "@pawl/graph";
import { type ScannedThread, scanThreads } from "@pawl/savers";
import { SERVER_FORMAT } from "@pawl/server";
import { type Codec, type Database, DatabaseError, fromColumn, type Sql, toColumn } from "@pawl/storage";
import { CliError } from "../errors.ts";
import { type Graphs, graphsLike } from "./match-graph.ts";

/** What to check a database against. */
export interface CheckOptions {
  graphs: Graphs;
  /** Whether their names are those that a server saves as `graph_id`. */
  hasConfig: boolean;
  /** Checks only this graph's threads, including those that could also belong to another graph. */
  only: string | undefined;
  codec: Codec;
  onProgress(done: number, total: number): void;
}

/** A thread that the current graphs cannot continue. */
export interface Stranded {
  threadId: string;
  graph: string | undefined;
  problems: { code: string; message: string }[];
}

/** What a check found. */
export interface CheckReport {
  threads: number;
  /** Those that have a step to continue: paused, sleeping, failed or running. */
  waiting: number;
  /** Those that will be migrated when they are next used. */
  migrating: number;
  /** Those that wait in a subgraph which no node declares, and which was not checked. */
  inUndeclaredSubgraph: number;
  /** For each key that is no longer declared, how many threads have a value for it. */
  removedKeys: Record<string, number>;
  stranded: Stranded[];
}

type Verdict = Pick<ThreadVerdict, "problems"> & Partial<ThreadVerdict> & { graph?: string };

/** Turns an error that concerns only one thread into its verdict. Any other error ends the check. */
function asProblem(error: unknown): Verdict {
  if (!(error instanceof PawlError) || error instanceof DatabaseError) throw error;
  return { problems: [error] };
}

const refusal = (code: string, message: string): Verdict => ({ problems: [new CliError(code, message)] });

const isWaiting = ({ checkpoint }: SavedCheckpoint): boolean => checkpoint.tasks.length > 0;

/** One pass over a database. */
class Check {
  readonly report: CheckReport = {
    threads: 0,
    waiting: 0,
    migrating: 0,
    inUndeclaredSubgraph: 0,
    removedKeys: Object.create(null),
    stranded: [],
  };
  readonly #db: Database;
  readonly #options: CheckOptions;
  readonly #hasServer: boolean;
  /** The graphs that may have saved a drawing, by its hash. */
  readonly #alike = new Map<string | null, string[]>();

  constructor(db: Database, options: CheckOptions, hasServer: boolean) {
    this.#db = db;
    this.#options = options;
    this.#hasServer = hasServer;
  }

  async visit(threads: readonly ScannedThread[], sql: Sql): Promise<void> {
    for (const { drawing } of threads) {
      if (this.#alike.has(drawing)) continue;
      const [row] = await sql.query<{ body: string }>(`select body from ${this.#db.table("graphs")} where hash = $1`, [
        drawing,
      ]);
      this.#alike.set(drawing, graphsLike(this.#options.graphs, row && JSON.parse(row.body)));
    }
    const served = await this.#servedAs(threads, sql);
    const verdicts = await Promise.all(threads.map((one) => this.#judge(one, served.get(one.id)).catch(asProblem)));
    for (const [place, { id }] of threads.entries()) this.#note(id, verdicts[place]);
  }

  /** The `graph_id` that a server has for each thread. */
  async #servedAs(threads: readonly ScannedThread[], sql: Sql): Promise<Map<string, unknown>> {
    if (!this.#hasServer) return new Map();
    const rows = await sql.query<{ id: string; metadata: string }>(
      `select id, metadata from ${this.#db.table("server_threads")} where id ${this.#db.dialect.among("$1", "text")}`,
      [JSON.stringify(threads.map(({ id }) => toColumn(id)))],
    );
    return new Map(rows.map(({ id, metadata }) => [fromColumn(id), JSON.parse(metadata).graph_id]));
  }

  /** Undefined for a thread that is not to be checked. */
  async #judge(thread: ScannedThread, servedAs: unknown): Promise<Verdict | undefined> {
    const { graphs, hasConfig, only } = this.#options;
    const head = await thread.get(thread.id, "");
    if (head === undefined) return undefined;
    const graphId = hasConfig ? (head.checkpoint.metadata?.graph_id ?? servedAs) : undefined;
    let names = typeof graphId === "string" ? [graphId] : (this.#alike.get(thread.drawing) as string[]);
    // The only graph has none of the thread's nodes. Check against it anyway, as its errors say more than "no matching
    // graph".
    if (names.length === 0 && graphs.size === 1 && isWaiting(head)) names = [...graphs.keys()];
    if (only !== undefined && !names.includes(only)) return undefined;
    names = only === undefined ? names.filter((name) => graphs.has(name)) : [only];
    if (isWaiting(head)) this.report.waiting++;
    if (names.length > 0) return this.#judgeAs(thread, names);
    if (!isWaiting(head)) return { problems: [] };
    const which = typeof graphId === "string" ? `named ${quote(graphId)}` : "with any of the thread's nodes";
    return refusal("UNKNOWN_GRAPH", `The config has no graph ${which}.`);
  }

  async #judgeAs(thread: ScannedThread, names: readonly string[]): Promise<Verdict> {
    const verdicts = await Promise.all(
      names.map(async (graph) => {
        const table = this.#options.graphs.get(graph) as GraphTable;
        return { graph, ...(await checkThread(thread, thread.id, table).catch(asProblem)) };
      }),
    );
    const failed = verdicts.find(({ problems }) => problems.length > 0);
    if (failed === undefined || verdicts.every(({ problems }) => problems.length > 0)) return verdicts[0] as Verdict;
    const message =
      `The thread may be of ${names.map(quote).join(" or ")}, and ${quote(failed.graph)} would strand it. ` +
      "Name its graph to pawl check, or give each graph a name of its own.";
    return { problems: [new CliError("AMBIGUOUS_GRAPH", message), ...failed.problems] };
  }

  #note(threadId: string, verdict: Verdict | undefined): void {
    if (verdict === undefined) return;
    const { report } = this;
    const { graph, problems, removedKeys = [] } = verdict;
    report.threads++;
    if (verdict.hasUndeclared && problems.length === 0) report.inUndeclaredSubgraph++;
    for (const key of removedKeys) report.removedKeys[key] = (report.removedKeys[key] ?? 0) + 1;
    if (problems.length > 0) {
      report.stranded.push({ threadId, graph, problems: problems.map(({ code, message }) => ({ code, message })) });
    } else if (verdict.migrates) report.migrating++;
  }
}

/** Checks each thread of a database against the graph that would continue it. Nothing is written. */
export async function checkDatabase(db: Database, options: CheckOptions): Promise<CheckReport> {
  const check = new Check(db, options, options.hasConfig && (await db.has(SERVER_FORMAT)));
  const [{ total = 0 } = {}] = await db.query<{ total: number }>(
    `select count(*) as total from ${db.table("threads")} where seq > 0`,
  );
  let done = 0;
  await scanThreads(db, options.codec, async (threads, sql) => {
    if (threads.length === 0) return;
    await check.visit(threads, sql);
    done += threads.length;
    options.onProgress(done, Math.max(done, total));
  });
  return check.report;
}
