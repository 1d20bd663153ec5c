import { type GraphTable, internalsOf } from "@pawl/graph";
import { Codec, keepFormats, type StoredClass } from "@pawl/storage";
import { loadEnv } from "../config.ts";
import { Loader } from "../loader.ts";
import { Progress } from "../progress.ts";
import { isFileReference } from "../references.ts";
import { type DatabaseFlags, type Project, projectOf, withThreads } from "../saved-project.ts";
import { type CheckOptions, checkDatabase } from "./check-database.ts";
import { describeReport } from "./describe-report.ts";

/** The options of `check`. */
export interface CheckFlags extends DatabaseFlags {
  json?: boolean;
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
  const progress = new Progress();
  try {
    const hasConfig = !isFileReference(target);
    const report = await withThreads(project, flags, async (db) =>
      checkDatabase(db, {
        ...(await load(project)),
        hasConfig,
        only: hasConfig ? target : undefined,
        onProgress: (done, total) => progress.show("Threads", done, total),
      }),
    );
    const text = flags.json ? `${JSON.stringify(report, null, 2)}\n` : describeReport(report);
    return { text, code: report.stranded.length > 0 ? 1 : 0 };
  } finally {
    progress.clear();
  }
}
