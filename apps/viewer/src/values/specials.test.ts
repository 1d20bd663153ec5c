import { Annotation, START, StateGraph } from "pawl";
import { expect, it } from "vitest";
import { traced } from "../fixtures/traced.ts";
import { specialsIn } from "./specials.ts";

async function pathsIn(value: unknown): Promise<string[]> {
  const graph = new StateGraph(Annotation.Root({ key: Annotation<unknown> }))
    .addNode("write", () => ({ key: value }))
    .addEdge(START, "write")
    .compile();
  const { config, view } = traced(graph);
  await graph.invoke({}, config);
  return Array.from(specialsIn(view().last?.values.key, "key"), ([path, { $pawl }]) => `${path} (${$pawl})`);
}

it("names each part of a value that JSON cannot hold", async () => {
  expect(await pathsIn({ at: new Date(0), rows: [{ $pawl: 1, tags: new Map() }, 10n] })).toEqual([
    "key.at (date)",
    "key.rows[0].tags (map)",
    "key.rows[1] (bigint)",
  ]);
});

it("finds none in plain data, whatever its keys", async () => {
  expect(await pathsIn({ text: "x", $pawl: "date" })).toEqual([]);
});
