import { Annotation, START, StateGraph } from "pawl";
import { expect, it } from "vitest";
import { traced } from "../fixtures/traced.ts";
import { lossesIn } from "./specials.ts";

async function lossesOf(value: unknown): Promise<string[]> {
  const graph = new StateGraph(Annotation.Root({ key: Annotation<unknown> }))
    .addNode("write", () => ({ key: value }))
    .addEdge(START, "write")
    .compile();
  const { config, view } = traced(graph);
  await graph.invoke({}, config);
  return lossesIn("key", view().last?.values.key);
}

it("names each part of a value that JSON cannot hold", async () => {
  expect(await lossesOf({ at: new Date(0), rows: [{ $pawl: 1, tags: new Map() }, 10n] })).toEqual([
    "key.at (Date)",
    "key.rows[0].tags (Map)",
    "key.rows[1] (10n)",
  ]);
});

it("finds none in plain data, however long its text", async () => {
  expect(await lossesOf({ text: "x".repeat(300_000), missing: undefined, $pawl: "date" })).toEqual([]);
});
