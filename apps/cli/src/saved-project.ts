import { existsSync } from "node:fs";
import { join } from "node:path";
import { THREAD_FORMAT } from "@pawl/savers";
import { type Database, isPostgresUrl, openDatabase } from "@pawl/storage";
import { type Config, findConfig, readConfig } from "./config.ts";
import { CliError } from "./errors.ts";
import { isFileReference, unknownGraph } from "./references.ts";

/** The options of a command that checks a project's code against its saved threads. */
export interface DatabaseFlags {
  config?: string;
  db?: string;
  schema?: string;
}

export type Project = Pick<Config, "graphs" | "folder" | "env" | "classes">;

/** The project of a config, or that of one graph's file. */
export function projectOf(target: string | undefined, flags: DatabaseFlags): Project {
  if (!isFileReference(target)) {
    const config = readConfig(findConfig(flags.config));
    if (target === undefined || Object.hasOwn(config.graphs, target)) return config;
    throw unknownGraph(`There is no graph named ${JSON.stringify(target)}`, config.graphs);
  }
  if (flags.config === undefined) return { graphs: { [target]: target }, folder: process.cwd(), env: ".env" };
  throw new CliError("INVALID_OPTION", "Give either a graph's file or --config, not both.");
}

/** Opens a project's database read-only for as long as `work` takes. Its environment must have been loaded. */
export async function withThreads<Result>(
  project: Project,
  flags: DatabaseFlags,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  const address = flags.db ?? (process.env.PAWL_DB || join(project.folder, ".pawl", "server.db"));
  // This opens nothing yet, but refuses a mistyped URL before a message could show its password.
  const db = openDatabase(address, { schema: flags.schema, readOnly: true });
  try {
    if (!isPostgresUrl(address)) {
      if (flags.schema !== undefined) throw new CliError("INVALID_OPTION", "--schema is only for PostgreSQL.");
      if (!existsSync(address))
        throw new CliError("NO_THREADS", `There is no database at ${address}. Name one with --db.`);
    }
    // A wrong database address must not look like a deploy that breaks no threads.
    if (!(await db.has(THREAD_FORMAT))) throw new CliError("NO_THREADS", "The database has no tables of Pawl's saver.");
    return await work(db);
  } finally {
    await db.close();
  }
}
