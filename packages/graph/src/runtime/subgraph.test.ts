import { expect, test } from "vitest";
import { Annotation, Command, Overwrite, Send, START, StateGraph } from "../index.ts";

const log = Annotation({ reducer: (a, b) => [...a, ...b], default: () => [] });
const Parent = Annotation.Root({ log, title: Annotation });
const Child = Annotation.Root({ log, title: Annotation, scratch: Annotation });
const only = (state, name, node, options = undefined) =>
  new StateGraph(state).addNode(name, node, options).addEdge(START, name);
const child = only(Child, "inner", () => ({ log: ["inner"], scratch: 1 })).compile();

test("a subgraph gives the parent's reducers what it added, and drops the keys that the parent lacks", async () => {
  for (const node of [child, (state) => child.invoke(state)]) {
    expect(
      await only(Parent, "sub", node)
        .compile()
        .invoke({ log: ["in"] }),
    ).toEqual({ log: ["in", "inner"] });
  }
});

test('with output: "updates" it passes up only what it wrote', async () => {
  const steps = new StateGraph(Child).addSequence({ a: () => ({ log: ["a"] }), b: () => ({ log: ["b"], scratch: 1 }) });
  const graph = only(Parent, "sub", steps.addEdge(START, "a").compile(), { output: "updates" })
    .addNode("rename", () => ({ title: "new" }))
    .addEdge(START, "rename");
  expect(await graph.compile().invoke({ log: ["in"], title: "old" })).toEqual({ log: ["in", "a", "b"], title: "new" });

  const resets = only(Child, "reset", () => ({ log: new Overwrite(["fresh"]) })).compile();
  const result = await only(Parent, "sub", resets, { output: "updates" })
    .compile()
    .invoke({ log: ["in"] });
  expect(result).toEqual({ log: ["fresh"] });
});

test("every Command that a child's step gives to its parent applies, in order", async () => {
  const handOff = (word) => new Command({ graph: Command.PARENT, update: { log: [word] }, goto: word });
  const sub = new StateGraph(Child)
    .addNode("hand", (words) => words.map(handOff))
    .addConditionalEdges(START, () => [new Send("hand", ["y", "x"]), new Send("hand", ["z"])]);
  const graph = only(Parent, "sub", sub.compile(), { ends: ["x", "y", "z"] });
  for (const name of ["x", "y", "z"]) graph.addNode(name, () => ({ log: [name.toUpperCase()] }));
  expect((await graph.compile().invoke({})).log).toEqual(["y", "x", "z", "X", "Y", "Z"]);
});

test("a Command for a parent that does not exist is an error", async () => {
  const graph = only(Parent, "a", () => new Command({ graph: Command.PARENT })).compile();
  await expect(graph.invoke({})).rejects.toMatchObject({ code: "NO_PARENT_GRAPH" });
});

test("namespaces name each task on the way, and number the further calls of one task", async () => {
  const twice = only(Parent, "a|b", async () => (await child.invoke({})) && child.invoke({})).compile();
  const chunks = await only(Parent, "top", twice).compile().invoke({}, { streamMode: "updates", subgraphs: true });
  expect(chunks.map(([ns]) => ns.map((part) => part.replace(/:[0-9a-f-]{36}$/, ":id")))).toEqual([
    ["top:id", "a%7Cb:id"],
    ["top:id", "a%7Cb:id", "1"],
    ["top:id"],
    [],
  ]);
});

test("a child inherits the context, store, values and signal of its parent", async () => {
  const controller = new AbortController();
  const store = { supportsVersions: true };
  let seen: unknown;
  const probe = only(Child, "probe", (_, runtime) => {
    controller.abort();
    seen = [runtime.context, runtime.configurable, runtime.store === store, runtime.signal.aborted];
  }).compile();
  const config = { context: { user: "ada" }, configurable: { tone: "dry" }, signal: controller.signal };
  await expect(only(Parent, "sub", probe).compile({ store }).invoke({}, config)).rejects.toThrow(/aborted/);
  const ofTask = { checkpoint_ns: expect.stringMatching(/^sub:.+\|probe:/), __pregel_task_id: expect.any(String) };
  expect(seen).toEqual([{ user: "ada" }, { tone: "dry", ...ofTask }, true, true]);
});

test("a graph that calls itself without end is stopped", async () => {
  const graph = only(Parent, "again", () => graph.invoke({})).compile();
  await expect(graph.invoke({})).rejects.toMatchObject({ code: "NESTING_TOO_DEEP" });
});
