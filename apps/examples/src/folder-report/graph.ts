import { draftReducer, END, ReducedValue, Send, START, StateGraph, StateSchema } from "pawl";
import * as z from "zod";
import { listFolder, orSkipped, readLines } from "../folder/folder.ts";
import { Measure, writeReport } from "./report.ts";

/** A list that parallel tasks add to. Unlike `concat`, a draft is copied once for all of a step's writes. */
function collected<Item>(item: z.ZodType<Item>): ReducedValue<Item[]> {
  return new ReducedValue(z.array(item).default([]), {
    reducer: draftReducer<Item[]>((list, more) => {
      for (const each of more) (list as Item[]).push(each);
    }),
  });
}

const Input = z.object({ folder: z.string() });
const FileTask = Input.extend({ path: z.string() });

const State = new StateSchema({
  ...Input.shape,
  files: z.array(z.string()).default([]),
  truncated: z.boolean().default(false),
  measures: collected(Measure),
  skipped: collected(z.object({ path: z.string(), reason: z.string() })),
  report: z.array(z.string()).default([]),
});

async function measure({ folder, path }: z.infer<typeof FileTask>): Promise<typeof State.Update> {
  const lines = await orSkipped(readLines(folder, path));
  if ("reason" in lines) return { skipped: [lines] };
  const words = lines.reduce((total, line) => total + (line.match(/\S+/g)?.length ?? 0), 0);
  return { measures: [{ path, lines: lines.length, words }] };
}

function fanOut({ folder, files }: typeof State.State): Send[] | "summarize" {
  return files.length === 0 ? "summarize" : files.map((path) => new Send("measure", { folder, path }));
}

/** A workflow with no model: one task for each file of a folder, reduced to a report. */
export const folderReport = new StateGraph({ state: State, input: Input })
  .addNode("list", ({ folder }) => listFolder(folder))
  .addNode("measure", measure, { input: FileTask })
  .addNode("summarize", (state) => ({ report: writeReport(state) }))
  .addEdge(START, "list")
  .addConditionalEdges("list", fanOut, ["measure", "summarize"])
  .addEdge("measure", "summarize")
  .addEdge("summarize", END)
  .compile({
    name: "folder-report",
    description: "Counts the lines and words in a folder, with one task for each file. Give it a path, such as docs.",
  })
  // Keeps the number of open files well under the system's limit.
  .withConfig({ maxConcurrency: 16 });
