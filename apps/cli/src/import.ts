import { internalsOf } from "@pawl/graph";
import { importDatabase, type KnownGraphs, type Tally } from "@pawl/import";
import { allowUnimported } from "@pawl/storage";
import { findConfig, loadEnv, readConfig } from "./config.ts";
import { CliError, oneLine } from "./errors.ts";
import { Loader } from "./loader.ts";

/** The options of `import`. */
export interface ImportFlags {
  config?: string;
  graph?: string;
  schema?: string;
  targetSchema?: string;
  embeddingModel?: string;
  skipFailed?: boolean;
  server?: boolean;
}

const NOUNS = { threads: "Threads", items: "Store items" };

/** How often progress is shown: on one line of a terminal, or as lines of a log. */
const PROGRESS_MS = process.stderr.isTTY ? 100 : 2000;

function graphLoader({ config, graph: name }: ImportFlags): () => Promise<KnownGraphs> {
  const read = (): ReturnType<typeof readConfig> => readConfig(findConfig(config));
  // Few imports need the graphs, but an option that names none is a mistake in any.
  const early = config === undefined && name === undefined ? undefined : read();
  if (early !== undefined && name !== undefined && !Object.hasOwn(early.graphs, name)) {
    const names = Object.keys(early.graphs).join(", ");
    throw new CliError("UNKNOWN_GRAPH", `There is no graph named ${JSON.stringify(name)}. The config has ${names}.`);
  }
  return async () => {
    const project = early ?? read();
    loadEnv(project);
    // A graph's file may set up its saver on the database that is being imported.
    allowUnimported();
    const loader = await Loader.open(project.folder, Object.values(project.graphs));
    const graphs = [];
    for (const [key, reference] of Object.entries(project.graphs)) {
      if (key === (name ?? key)) graphs.push(internalsOf(await loader.graph(reference)).table);
    }
    return { graphs, named: name !== undefined };
  };
}

const summary = (what: keyof typeof NOUNS, { imported, unchanged, failed }: Tally): string =>
  `${NOUNS[what]}: ${imported} imported, ${unchanged} imported before, ${failed} failed.`;

/** `pawl import`. Gives the text to print, and the exit code. */
export async function runImport(
  source: string,
  target: string | undefined,
  flags: ImportFlags,
): Promise<{ text: string; code: number }> {
  const { schema, targetSchema = target === undefined ? schema : undefined, skipFailed } = flags;
  const [erase, end] = process.stderr.isTTY ? ["\r\x1b[K", ""] : ["", "\n"];
  let nextProgress = 0;
  const { threads, items, notes } = await importDatabase({
    ...flags,
    source: { address: source, schema },
    target: { address: target ?? source, schema: targetSchema },
    loadGraphs: graphLoader(flags),
    onProgress(what, { total, imported, unchanged, failed }) {
      const done = imported + unchanged + failed;
      if (Date.now() < nextProgress && done !== total) return;
      nextProgress = Date.now() + PROGRESS_MS;
      process.stderr.write(`${erase}${NOUNS[what]}: ${done} of ${total}${end}`);
    },
    onFailure: ({ subject, reason }) =>
      process.stderr.write(`${erase}${oneLine(`Not imported: ${subject}: ${reason}`)}\n`),
  }).finally(() => process.stderr.write(erase));
  const stuck = threads.failed + items.failed > 0 && !skipFailed;
  if (stuck) notes.push("Fix the causes and import again, or go on without what failed by adding --skip-failed.");
  const lines = [summary("threads", threads), summary("items", items), ...notes];
  return { text: `${lines.join("\n")}\n`, code: stuck ? 1 : 0 };
}
