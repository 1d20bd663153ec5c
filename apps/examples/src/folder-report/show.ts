import type { Terminal } from "../terminal.ts";
import { count } from "../wording.ts";
import type { folderReport } from "./graph.ts";

const TASKS_SHOWN = 5;

/** Runs the workflow and prints its steps as they finish. */
export async function showReport(graph: typeof folderReport, folder: string, terminal: Terminal): Promise<void> {
  terminal.heading(`1. A workflow: report on ${folder}`);
  let tasks = 0;
  for await (const { list, measure, summarize } of await graph.stream({ folder })) {
    if (list) terminal.step("list", `${count(list.files?.length ?? 0, "file")}, one task each`);
    if (measure && ++tasks <= TASKS_SHOWN) {
      for (const { path, lines } of measure.measures ?? [])
        terminal.step("measure", `${path}: ${count(lines, "line")}`);
      for (const { path, reason } of measure.skipped ?? []) terminal.step("measure", `${path}: skipped, ${reason}`);
    }
    if (summarize) {
      if (tasks > TASKS_SHOWN) terminal.step("measure", `and ${count(tasks - TASKS_SHOWN, "more file")}`);
      terminal.step("summarize", ...(summarize.report ?? []));
    }
  }
}
