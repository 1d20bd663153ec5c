import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { checkPrices, PawlError, type PriceTable } from "@pawl/base";
import { type DrawableGraph, describeError, type RunListener } from "@pawl/graph";
import { TRACE_VERSION, type Trace } from "./format.ts";
import { traceListener } from "./listener.ts";
import { embedTrace, viewerPage } from "./page.ts";

/** A recording's file could not be written. */
export class RecordingError extends PawlError {
  override name = "RecordingError";
  readonly file: string;

  constructor(file: string, cause: unknown) {
    const reason = describeError(cause).message;
    super(
      "RECORDING_NOT_WRITTEN",
      `Cannot write the recording to ${file} (${reason}). Give the path of a file that may be written.`,
      { cause },
    );
    this.file = file;
  }
}

/** A compiled graph or an agent. */
export interface Recordable<Graph> {
  readonly name: string | undefined;
  withConfig(config: { listeners: RunListener[] }): Graph;
  getGraph(options: { xray: true }): DrawableGraph;
}

/** How a recording is made. */
export interface RecordOptions {
  /** The page's heading. The graph's name by default. */
  title?: string;
  /** What each model's tokens cost, as for `getUsage`. Without a price the page shows tokens only. */
  prices?: PriceTable;
}

/**
 * Records the runs that `use` makes of the graph that it is given, and writes them to one HTML file that holds the
 * viewer. Returns what `use` returns. The file is written if `use` throws too.
 */
export async function record<Graph, Result>(
  graph: Recordable<Graph>,
  file: string | URL,
  use: (graph: Graph) => Result,
  { title = graph.name, prices }: RecordOptions = {},
): Promise<Awaited<Result>> {
  if (prices !== undefined) checkPrices(prices);
  const path = file instanceof URL ? fileURLToPath(file) : file;
  const page = await viewerPage();
  const trace: Trace = {
    version: TRACE_VERSION,
    title,
    graph: graph.getGraph({ xray: true }).toJSON(),
    prices,
    events: [],
  };
  function write(): void {
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, embedTrace(page, trace));
    } catch (error) {
      throw new RecordingError(path, error);
    }
  }

  let returned = false;
  const listener = traceListener((event) => {
    trace.events.push(event);
    // `use` may have handed back a stream, whose run ends as it is read.
    if (returned && event.type === "run:end" && event.ns === "") write();
  });
  // A path that cannot work is refused before anything runs.
  write();
  try {
    return await use(graph.withConfig({ listeners: [listener] }));
  } finally {
    returned = true;
    write();
  }
}
