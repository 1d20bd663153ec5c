import { resolve } from "node:path";
import { defined, isPlainObject, type Loose, quote } from "@pawl/base";
import { type CompiledStateGraph, internalsOf, type RunConfig } from "@pawl/graph";
import {
  type FixtureOptions,
  groupDifferences,
  type ReplayOptions,
  type ReplayReport,
  replay,
  replayLatest,
  saveFixture,
  type ThreadsReport,
} from "@pawl/replay";
import { SqlSaver } from "@pawl/savers";
import { compiledGraphOf, type GraphFactory, SERVER_FORMAT, savedRunConfig } from "@pawl/server";
import { type Database, keepFormats, type StoredClass } from "@pawl/storage";
import { graphsLike } from "../check/match-graph.ts";
import { loadEnv } from "../config.ts";
import { CliError } from "../errors.ts";
import { Loader } from "../loader.ts";
import { Progress } from "../progress.ts";
import { isFileReference, unknownGraph } from "../references.ts";
import { type DatabaseFlags, type Project, projectOf, withThreads } from "../saved-project.ts";
import { describeReplay } from "./describe-replay.ts";

/** The options of `replay`. */
export interface ReplayFlags extends DatabaseFlags {
  thread?: string;
  last?: number;
  fixture?: string;
  save?: string;
  redact?: string;
  run?: string[];
  context?: string;
  live?: string | true;
  options?: string;
  json?: boolean;
}

/** A project's code, and the options that the flags stand for. */
interface Code {
  readonly graphs: Map<string, { graph: CompiledStateGraph; factory: GraphFactory | undefined }>;
  readonly classes: StoredClass[] | undefined;
  readonly options: ReplayOptions & Pick<FixtureOptions, "redact">;
}

const invalid = (message: string): CliError => new CliError("INVALID_OPTION", message);

function parseContext(json: string): Loose {
  try {
    const context: unknown = JSON.parse(json);
    if (isPlainObject(context)) return context;
  } catch {
    // The parser's message would repeat the text, which may hold a secret.
  }
  throw invalid(`--context takes a JSON object, such as '{"userId":"ada"}'.`);
}

async function load({ graphs: references, folder, classes }: Project, flags: ReplayFlags): Promise<Code> {
  // A graph's file may set up its saver on the database that is being read.
  keepFormats();
  const [redact, options] = [flags.redact, flags.options].map((given) => given && resolve(given));
  const named = [...Object.values(references), classes, redact, options].filter((one) => one !== undefined);
  const loader = await Loader.open(folder, named);
  const exportOf = async <Value>(reference: string | undefined): Promise<Value | undefined> =>
    reference === undefined ? undefined : ((await loader.value(reference)) as Value);
  const graphs: Code["graphs"] = new Map();
  for (const [name, reference] of Object.entries(references)) {
    const served = await loader.served(reference);
    const isFactory = typeof served === "function";
    graphs.set(name, {
      graph: isFactory ? await loader.graph(reference) : served,
      factory: isFactory ? served : undefined,
    });
  }
  const own = (await exportOf<Code["options"]>(options)) ?? {};
  if (!isPlainObject(own)) throw invalid(`${flags.options} is not an object of replay's options.`);
  const flagged = defined({
    run: flags.run?.includes("*") ? "*" : flags.run,
    context: flags.context === undefined ? undefined : parseContext(flags.context),
    model: flags.live,
    redact: await exportOf(redact),
  });
  const code = {
    graphs,
    classes: await exportOf<StoredClass[]>(classes),
    options: { ...own, ...flagged } as Code["options"],
  };
  await loader.finish();
  return code;
}

/** Finds each thread's graph, and the config with which a server ran it. */
class Threads {
  readonly saver: SqlSaver;
  readonly #db: Database;
  readonly #code: Code;
  readonly #target: string | undefined;

  constructor(db: Database, code: Code, target: string | undefined) {
    this.saver = new SqlSaver(db, code.classes && { classes: code.classes });
    this.#db = db;
    this.#code = code;
    this.#target = target;
  }

  async #configOf(runId: string): Promise<RunConfig | undefined> {
    return (await this.#db.has(SERVER_FORMAT)) ? savedRunConfig(this.#db, runId) : undefined;
  }

  /** Undefined for a thread of another graph, unless it was asked for by its id. */
  async prepare(threadId: string, isAskedFor: boolean): Promise<[CompiledStateGraph, Code["options"]] | undefined> {
    const { graphs, options } = this.#code;
    const target = this.#target;
    const head = (await this.saver.get(threadId, ""))?.checkpoint;
    if (head === undefined) throw new CliError("THREAD_NOT_FOUND", `The database has no thread ${quote(threadId)}.`);
    const tables = new Map([...graphs].map(([name, { graph }]) => [name, internalsOf(graph).table]));
    const graphId = isFileReference(target) ? undefined : head.metadata?.graph_id;
    const alike =
      typeof graphId === "string" ? [graphId] : graphsLike(tables, await this.saver.getThreadGraph(threadId));
    const names = target === undefined ? alike : isAskedFor || alike.includes(target) ? [target] : [];
    const found = names.length === 1 ? graphs.get(names[0] as string) : undefined;
    if (found === undefined) {
      if (target !== undefined) return undefined;
      throw new CliError(
        "UNKNOWN_GRAPH",
        `The graph of thread ${quote(threadId)} is not clear. Name it to pawl replay.`,
      );
    }
    const config = await this.#configOf(head.runId);
    const made = config && found.factory && compiledGraphOf(await found.factory(config as never));
    const { configurable, serverInfo } = config ?? {};
    const graph = config ? (made ?? found.graph).withConfig({ configurable, serverInfo }) : found.graph;
    const context: ReplayOptions["context"] = async ({ runId }) => (await this.#configOf(runId))?.context;
    return [graph, { context, ...options, threadId, checkpointer: this.saver }];
  }
}

const ofOne = (report: ReplayReport): ThreadsReport => ({
  passed: report.passed,
  reports: [report],
  groups: groupDifferences([report]),
  failures: [],
});

async function replayStored(threads: Threads, { classes }: Code, flags: ReplayFlags): Promise<ThreadsReport> {
  const { thread: threadId, save: file, last } = flags;
  if (threadId !== undefined) {
    const [graph, options] = (await threads.prepare(threadId, true)) as [CompiledStateGraph, Code["options"]];
    return ofOne(await (file ? saveFixture(graph, { ...options, threadId, file, classes }) : replay(graph, options)));
  }
  const progress = new Progress();
  let done = 0;
  try {
    return await replayLatest(threads.saver, last, async (id) => {
      const prepared = await threads.prepare(id, false);
      if (prepared !== undefined && last !== undefined) progress.show("Threads", done++, last);
      return prepared && replay(...prepared);
    });
  } finally {
    progress.clear();
  }
}

async function replayFixture(
  { graphs, classes, options }: Code,
  target: string | undefined,
  fixture: string,
): Promise<ThreadsReport> {
  const [only, other] = graphs.keys();
  if (target === undefined && other !== undefined)
    throw unknownGraph("Say which graph the fixture is of", Object.fromEntries(graphs));
  const { graph } = graphs.get(target ?? (only as string)) as { graph: CompiledStateGraph };
  return ofOne(await replay(graph, { ...options, fixture, classes }));
}

/** `pawl replay`. Gives the text to print, and the exit code. */
export async function runReplay(
  target: string | undefined,
  flags: ReplayFlags,
): Promise<{ text: string; code: number }> {
  const { thread, save, redact, fixture } = flags;
  if (save !== undefined && thread === undefined) throw invalid("--save needs the --thread to save.");
  if (redact !== undefined && save === undefined) throw invalid("--redact is for a fixture that --save writes.");
  const project = projectOf(target, flags);
  loadEnv(project);
  const report =
    fixture === undefined
      ? await withThreads(project, flags, async (db) => {
          const code = await load(project, flags);
          return replayStored(new Threads(db, code, target), code, flags);
        })
      : await replayFixture(await load(project, flags), target, fixture);
  const { reports, failures } = report;
  if (reports.length + failures.length === 0)
    throw new CliError("NO_THREADS", "The database has no thread of this code.");
  const failed = reports.length === 0 || failures.some(({ code }) => code !== "NOTHING_TO_REPLAY");
  const saved = save === undefined ? "" : `Saved ${save}.\n`;
  const text = flags.json ? `${JSON.stringify(report, null, 2)}\n` : describeReplay(report) + saved;
  return { text, code: save === undefined && (failed || reports.some(({ passed }) => !passed)) ? 1 : 0 };
}
