// A program that both requires and imports Pawl.
const assert = require("node:assert/strict");
const z = require("zod");

async function main() {
  for (const entry of JSON.parse(process.env.ENTRIES)) {
    assert.deepEqual({ ...require(entry) }, { ...(await import(entry)) }, entry);
  }

  // The program has the CommonJS copy of zod, and Pawl the other.
  const { Annotation, START, StateGraph, task, tool } = require("pawl");
  const { schema } = tool(() => "", { name: "city", schema: z.object({ name: z.string().describe("Its name") }) });
  assert.deepEqual(schema.properties, { name: { type: "string", description: "Its name" } });

  // A second copy, as two installed versions would give, must not run a task as if there were no run.
  const other = require("./node_modules/pawl/dist/index.cjs");
  const graphWith = (effect) =>
    new StateGraph(Annotation.Root({ done: Annotation() }))
      .addNode("only", async () => ({ done: await effect() }))
      .addEdge(START, "only")
      .compile();
  assert.deepEqual(await graphWith(task("own", () => true)).invoke({}), { done: true });
  await assert.rejects(graphWith(other.task("other", () => true)).invoke({}), { code: "TWO_COPIES" });
  const store = new other.InMemoryStore();
  assert.deepEqual(await graphWith(() => store.search(["users"])).invoke({}), { done: [] });
}

main();
