import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { root, typeCheck } from "../type-check.ts";

const NODES = 100;

/** Every fifth node returns a Command and every tenth has a router, so that all of the builder's types grow. */
function chainedGraph(): string {
  const indexes = Array.from({ length: NODES }, (_, index) => index);
  const update = "{ count: state.count + 1, log: [state.topic] }";
  const nodes = indexes.map((index) =>
    index % 5 === 4
      ? `.addNode("n${index}", (state) => new Command({ update: ${update}, goto: "n${index - 1}" }))`
      : `.addNode("n${index}", async (state) => (${update}))`,
  );
  const edges = indexes
    .slice(1)
    .map((index) =>
      index % 10 === 0
        ? `.addConditionalEdges("n${index - 1}", (state) => (state.count > 9 ? END : "n${index}"))`
        : `.addEdge("n${index - 1}", "n${index}")`,
    );
  return `
    import { Command, END, ReducedValue, START, StateGraph, StateSchema } from "pawl";
    import * as z from "zod";
    const log = new ReducedValue(z.array(z.string()), { reducer: (all, more) => [...all, ...more] });
    const builder = new StateGraph(new StateSchema({ topic: z.string(), count: z.number(), log }))
      ${[...nodes, '.addEdge(START, "n0")', ...edges].join("\n")};
    export const count: number = (await builder.compile().invoke({ topic: "a", count: 0 })).count;
    // @ts-expect-error: node names are still checked
    builder.addEdge("n0", "n${NODES}");
    // @ts-expect-error: so are keys
    builder.addNode("last", () => ({ count: 1, cuont: 1 }));
  `;
}

mkdirSync(join(root, "tests/.tmp"), { recursive: true });
const scratch = mkdtempSync(join(root, "tests/.tmp/large-graph-"));
afterAll(() => rmSync(scratch, { recursive: true }));
const file = join(scratch, "graph.ts");
writeFileSync(file, chainedGraph());
const errorsOf = typeCheck([file]);

test(`a chained graph of ${NODES} nodes type-checks, and keeps its types`, () => {
  expect(errorsOf(file)).toBe("");
});
