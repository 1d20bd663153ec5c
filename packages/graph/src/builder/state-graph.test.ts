import { expect, test } from "vitest";
import { Annotation, END, START, StateGraph } from "../index.ts";

const State = Annotation.Root({ log: Annotation({ reducer: (a, b) => [...a, ...b], default: () => [] }) });
const say = (word) => () => ({ log: [word] });
const withNodes = (...names) => new StateGraph(State).addNode(names.map((name) => [name, say(name)]));

test.each([
  ["an edge's target", (g) => g.addEdge("fetch", "prase")],
  ["an edge's source", (g) => g.addEdge("prase", END)],
  ["a join", (g) => g.addEdge(["fetch", "prase"], "parse")],
  ["a router's paths", (g) => g.addConditionalEdges("fetch", () => END, { go: "prase" })],
  ["ends", (g) => g.addNode("x", say("x"), { ends: ["prase"] })],
])("compile names an unknown node in %s, and the nearest match", (_, mistake) => {
  const graph = withNodes("fetch", "parse").addEdge(START, "fetch").addEdge("fetch", "parse");
  expect(() => mistake(graph).compile()).toThrow(/"prase".*Did you mean "parse"/);
});

test("compile lists every unreachable node, also those that only reach each other", () => {
  const graph = withNodes("a", "b", "c").addEdge(START, "a").addEdge("b", "c").addEdge("c", "b");
  expect(() => graph.compile()).toThrow(expect.objectContaining({ name: "UnreachableNodeError", nodes: ["b", "c"] }));
  expect(() => graph.addConditionalEdges("a", () => END).compile()).not.toThrow();
});

test.each([
  [/already a node named "a"/, () => withNodes("a", "a")],
  [/cannot be named __end__/, () => withNodes(END)],
  [/Was compile\(\) left out/, () => withNodes().addNode("sub", withNodes("a"))],
  [/cannot leave END/, () => withNodes("a").addEdge(END, "a")],
  [/no option "retry"/, () => withNodes().addNode("a", say("a"), { retry: {} })],
  [/no option "caching"/, () => withNodes().compile({ caching: {} })],
  [/timeout must be/, () => withNodes().addNode("a", say("a"), { timeout: 0 })],
  [
    /interruptBefore names "b"/,
    () =>
      withNodes("a")
        .addEdge(START, "a")
        .compile({ interruptBefore: ["b"] }),
  ],
  [/State must be declared/, () => new StateGraph({ channels: {} })],
])("a builder refuses a mistake: %s", (message, mistake) => {
  expect(mistake).toThrow(message);
});

test("any string names a node, a state key's name too", async () => {
  const names = ["log", "a:b|c", "", "__proto__", "constructor", "end", "名前"];
  const graph = new StateGraph(State)
    .addSequence(names.map((name) => [name, say(name)]))
    .setEntryPoint("log")
    .compile();
  expect(await graph.invoke({})).toEqual({ log: names });
  const updates = await graph.invoke({}, { streamMode: "updates" });
  expect(updates.map((update) => Object.keys(update)[0])).toEqual(names);
});

test("changes to a builder do not reach a graph that it has compiled", async () => {
  const builder = withNodes("a").addEdge(START, "a");
  const graph = builder.compile();
  builder.addNode("b", say("b")).addEdge("a", "b");
  expect(await graph.invoke({})).toEqual({ log: ["a"] });
  expect(await builder.compile().invoke({})).toEqual({ log: ["a", "b"] });
});

test("a router's answer is looked up in its paths, booleans too", async () => {
  const graph = withNodes("yes", "no").addConditionalEdges(START, (s) => s.log.length > 0, {
    true: "yes",
    false: "no",
  });
  expect(await graph.compile().invoke({})).toEqual({ log: ["no"] });
});
