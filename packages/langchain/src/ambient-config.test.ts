import { getContextVariable, setContextVariable } from "@langchain/core/context";
import { ensureConfig, RunnableLambda } from "@langchain/core/runnables";
import type { Loose } from "@pawl/base";
import { Annotation, type Runtime, START, StateGraph, task } from "@pawl/graph";
import { expect, it } from "vitest";
import { withAmbientConfig } from "./config/ambient-config.ts";
import { integrateLangChain } from "./integration.ts";

integrateLangChain();

const graphOf = (node: (runtime: Runtime) => unknown) =>
  new StateGraph(Annotation.Root({ seen: Annotation<Loose[string]>() }))
    .addNode("n", async (_state, runtime) => ({ seen: await node(runtime) }))
    .addEdge(START, "n")
    .compile();

const userSeen = RunnableLambda.from((_: unknown, config) => config.configurable?.user);
const ada = { configurable: { user: "ada" } };

it("gives LangChain its default config, only inside and on top of an outer one", () => {
  const inner = () => withAmbientConfig((outer) => ({ ...outer, maxConcurrency: 3 }), ensureConfig);
  expect(withAmbientConfig(() => ({ tags: ["outer"] }), inner)).toMatchObject({ tags: ["outer"], maxConcurrency: 3 });
  expect(ensureConfig().tags).toEqual([]);
});

it("gives a runnable in a node the node's config, though nobody listens", async () => {
  const store = { supportsVersions: true } as never;
  const config = { configurable: { thread_id: "t", user: "ada" }, tags: ["a"], metadata: { m: 1 }, context: { c: 2 } };
  let seen: Loose = {};
  let given: Runtime | undefined;
  await graphOf(async (runtime) => {
    given = runtime;
    await RunnableLambda.from((_: unknown, inner) => {
      seen = inner;
    }).invoke(0);
  }).invoke({}, { ...config, store });
  expect(seen).toMatchObject({ ...config, metadata: { m: 1, thread_id: "t", langgraph_node: "n", langgraph_step: 1 } });
  expect(seen.configurable.checkpoint_ns).toBe(`n:${given?.executionInfo.taskId}`);
  expect({ ...given }.configurable).toEqual(seen.configurable);
  for (const key of ["signal", "store", "writer"] as const) expect(seen[key]).toBe(given?.[key]);
});

it("keeps the configs of runs apart that go on at once", async () => {
  const graph = graphOf(async () => (await null) ?? userSeen.invoke(0));
  const results = await Promise.all(["a", "b"].map((user) => graph.invoke({}, { configurable: { user } })));
  expect(results).toEqual([{ seen: "a" }, { seen: "b" }]);
});

it("gives a graph the config of the runnable that calls it, unless it names its own thread", async () => {
  const graph = graphOf(() => userSeen.invoke(0));
  expect(await RunnableLambda.from(() => graph.invoke({})).invoke(0, ada)).toEqual({ seen: "ada" });
  const apart = RunnableLambda.from(() => graph.invoke({}, { configurable: { thread_id: "t" } }));
  expect((await apart.invoke(0, ada)).seen).toBeUndefined();
});

it("gives a child's node its own config, and a task what a runnable set around it", async () => {
  const child = graphOf(() => ensureConfig().configurable?.checkpoint_ns);
  const nested = await graphOf(() => RunnableLambda.from(() => child.invoke({})).invoke(0)).invoke({});
  expect(nested.seen.seen).toMatch(/^n:[^|]+\|n:[^|]+$/);

  const inTask = RunnableLambda.from(() => task("read", () => ensureConfig().tags)());
  expect(await graphOf(() => inTask.invoke(0, { tags: ["own"] })).invoke({})).toEqual({ seen: ["own"] });
});

it("keeps the node's config after a context variable is set", async () => {
  const graph = graphOf(async () => {
    setContextVariable("plan", "pro");
    return [getContextVariable("plan"), await userSeen.invoke(0)];
  });
  expect(await graph.invoke({}, ada)).toEqual({ seen: ["pro", "ada"] });
});
