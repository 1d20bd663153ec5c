import { existsSync } from "node:fs";
import { join } from "node:path";
import { type GraphTable, internalsOf } from "@pawl/graph";
import { THREAD_FORMAT } from "@pawl/savers";
import { Codec, isPostgresUrl, keepFormats, openDatabase, type StoredClass } from "@pawl/storage";
import { type Config, findConfig, loadEnv, readConfig } from "../config.ts";
import { CliError } from "../errors.ts";
import { Loader } from "../loader.ts";
import { Progress } from "../progress.ts";
import { isFileReference, unknownGraph } from "../references.ts";
import { type CheckOptions, checkDatabase } from "./check-database.ts";
import { describeReport } from "./describe-report.ts";

/** The options of `check`. */
export interface CheckFlags {
  config?: string;
  db?: string;
  schema?: string;
  json?: boolean;
}

type Project = Pick<Config, "graphs" | "folder" | "env" | "classes">;

function projectOf(target: string | undefined, flags: CheckFlags): Project {
  if (!isFileReference(target)) {
    const config = readConfig(findConfig(flags.config));
    if (target === undefined || Object.hasOwn(config.graphs, target)) return config;
    throw unknownGraph(`There is no graph named ${JSON.stringify(target)}`, config.graphs);
  }
  if (flags.config === undefined) return { graphs: { [target]: target }, folder: process.cwd(), env: ".env" };
  throw new CliError("INVALID_OPTION", "Give either a graph's file or --config, not both.");
}

async function load({ graphs: references, folder, classes }: Project): Promise<Pick<CheckOptions, "graphs" | "codec">> {
  // A graph's file may set up its saver on the database that is being checked.
  keepFormats();
  const loader = await Loader.open(folder, [...Object.values(references), ...(classes ? [classes] : [])]);
  const graphs = new Map<string, GraphTable>();
  for (const [name, reference] of Object.entries(references)) {
    graphs.set(name, internalsOf(await loader.graph(reference)).table);
  }
  const codec = new Codec(classes === undefined ? undefined : ((await loader.value(classes)) as StoredClass[]));
  await loader.finish();
  return { graphs, codec };
}

/** `pawl check`. Gives the text to print, and the exit code. */
export async function runCheck(target: string | undefined, flags: CheckFlags): Promise<{ text: string; code: number }> {
  const project = projectOf(target, flags);
  loadEnv(project);
  const address = flags.db ?? (process.env.PAWL_DB || join(project.folder, ".pawl", "server.db"));
  // This opens nothing yet, but refuses a mistyped URL before a message could show its password.
  const db = openDatabase(address, { schema: flags.schema, readOnly: true });
  const progress = new Progress();
  try {
    if (!isPostgresUrl(address)) {
      if (flags.schema !== undefined) throw new CliError("INVALID_OPTION", "--schema is only for PostgreSQL.");
      if (!existsSync(address))
        throw new CliError("NO_THREADS", `There is no database at ${address}. Name one with --db.`);
    }
    // A wrong address must not pass for a deploy that strands nothing.
    if (!(await db.has(THREAD_FORMAT))) throw new CliError("NO_THREADS", "The database has no tables of Pawl's saver.");
    const hasConfig = !isFileReference(target);
    const report = await checkDatabase(db, {
      ...(await load(project)),
      hasConfig,
      only: hasConfig ? target : undefined,
      onProgress: (done, total) => progress.show("Threads", done, total),
    });
    const text = flags.json ? `${JSON.stringify(report, null, 2)}\n` : describeReport(report);
    return { text, code: report.stranded.length > 0 ? 1 : 0 };
  } finally {
    progress.clear();
    await db.close();
  }
}
