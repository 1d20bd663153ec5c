import { Annotation, Command, END, interrupt, MemorySaver, Send, START, StateGraph } from "pawl";
import { expect, it } from "vitest";
import { traced } from "../fixtures/traced.ts";
import { layOut } from "../graph/layout.ts";
import { foldAll, settle } from "./fold.ts";
import { forkTree, interruptsOf, locate, statusOf, titleOf } from "./steps.ts";
import { timelineOf } from "./timeline.ts";

const State = Annotation.Root({ log: Annotation<string[]>({ reducer: (a, b) => [...a, ...b], default: () => [] }) });
const logs = (text: string) => () => ({ log: [text] });

function asking() {
  const graph = new StateGraph(State)
    .addNode("first", logs("first"))
    .addNode("ask", () => ({ log: [interrupt("Go on?")] }))
    .addEdge(START, "first")
    .addEdge("first", "ask")
    .compile({ checkpointer: new MemorySaver() });
  return { graph, ...traced(graph) };
}

it("makes a step of the input and of each round of tasks, and counts the edges taken up to any step", async () => {
  const graph = new StateGraph(State)
    .addNode("work", logs("w"))
    .addEdge(START, "work")
    .addConditionalEdges("work", ({ log }) => (log.length < 3 ? "again" : "stop"), { again: "work", stop: END })
    .compile();
  const { config, view } = traced(graph);
  await graph.invoke({}, config);
  const { branch, progress } = view();
  expect(branch.map(titleOf)).toEqual(["Input", "work", "work", "work"]);
  expect(branch[2].values).toEqual({ log: ["w", "w"] });
  const counts = (at: number) => Object.fromEntries([...progress(at).edges].map(([id, { count }]) => [id, count]));
  expect(counts(1)).toEqual({ "__start__|work": 1, "work|work": 1 });
  expect(counts(3)).toEqual({ "__start__|work": 1, "work|work": 2, "work|__end__": 1 });
});

it("counts a fan-out as one visit, and shows how far it has got", async () => {
  const graph = new StateGraph(State)
    .addNode("part", logs("p"))
    .addConditionalEdges(START, () => [1, 2, 3].map((n) => new Send("part", { n })), ["part"])
    .compile();
  const { config, view } = traced(graph);
  await graph.invoke({}, { ...config, maxConcurrency: 1 });
  let ends = 0;
  const midway = view(({ type }) => type === "task:end" && ++ends === 2);
  expect(midway.progress().nodes.get("part")).toMatchObject({ status: "running", sends: { done: 1, total: 3 } });
  expect(view().progress().nodes.get("part")).toMatchObject({ status: "done", visits: 1 });
  expect(view().last.tasks.map(({ input }) => input)).toEqual([{ n: 1 }, { n: 2 }, { n: 3 }]);
});

it("puts a child graph's tasks below their caller, and its nodes inside its frame", async () => {
  const child = new StateGraph(State).addNode("a:b", logs("in")).addEdge(START, "a:b").compile();
  const graph = new StateGraph(State).addNode("outer", child).addEdge(START, "outer").compile();
  const { config, view } = traced(graph);
  await graph.invoke({}, config);
  const { last, diagram, progress } = view();
  expect(last.tasks[0].children.map(({ name }) => name)).toEqual(["a:b"]);
  expect([...progress().edges.keys()].sort()).toEqual(diagram.edges.map(({ id }) => id).sort());
  expect(layOut(diagram, new Set()).nodes).toHaveLength(3);
  const { nodes } = layOut(diagram, new Set(["outer"]));
  const [frame, inner] = ["outer", "a:b"].map((name) => nodes.find(({ node }) => node.name === name));
  expect(inner.x).toBeGreaterThan(frame.x);
  expect(inner.y + inner.height).toBeLessThan(frame.y + frame.height);
});

it("draws only the routes taken by a router that may go anywhere, and those of Commands", async () => {
  const builder = new StateGraph(State);
  for (let n = 0; n < 20; n++) builder.addNode(`n${n}`, () => (n === 7 ? new Command({ goto: "n9" }) : {}));
  const graph = builder.addConditionalEdges(START, () => "n7").compile();
  const { config, view } = traced(graph);
  await graph.invoke({}, config);
  const conditional = view().diagram.edges.filter((edge) => edge.conditional);
  expect(conditional.map(({ id }) => id)).toEqual(["__start__|n7", "n7|n9"]);
  expect(view().progress().edges.has("n7|__end__")).toBe(false);
});

it("keeps a pause and its resume in one step, and leaves the wait out of the timeline", async () => {
  const { graph, config, events, view } = asking();
  await graph.invoke({}, config);
  expect(statusOf(view().thread, view().last)).toBe("waiting");
  expect(interruptsOf(view().last)).toMatchObject([{ node: "ask", value: "Go on?" }]);

  const paused = events.length;
  await graph.invoke(new Command({ resume: "yes" }), config);
  const day = 86_400_000;
  for (const event of events.slice(paused)) event.time += day;
  const { thread, branch, last } = view();
  expect(branch.map(titleOf)).toEqual(["Input", "first", "ask"]);
  expect([statusOf(thread, last), interruptsOf(last), last.answers]).toEqual(["done", [], ["yes"]]);
  expect(timelineOf(branch, 0).duration).toBeLessThan(day / 2);
});

it("takes new input on a paused thread as going on, not as a fork", async () => {
  const { graph, config, view } = asking();
  await graph.invoke({}, config);
  await graph.invoke({ log: ["again"] }, config);
  const { thread, branch } = view();
  expect(forkTree(thread)).toHaveLength(1);
  expect(branch.map((step) => statusOf(thread, step))).toEqual(["done", "done", "stopped", "done", "done", "waiting"]);
});

it("makes a fork of a run from an earlier step, and finds the branch of any step", async () => {
  const { graph, config, view } = asking();
  await graph.invoke({}, config);
  await graph.invoke(new Command({ resume: "yes" }), config);
  const original = view().branch;
  await graph.invoke(null, { ...config, configurable: { thread_id: "t", checkpoint_id: original[0].id } });
  const { thread, last } = view();
  expect(forkTree(thread).map(({ from, rails }) => [from, rails])).toEqual([
    [0, []],
    [1, [true]],
    [1, [false]],
  ]);
  expect(statusOf(thread, last)).toBe("waiting");
  expect(locate(thread, { step: original[1].id }).branch.map(({ id }) => id)).toEqual(original.map(({ id }) => id));
});

it("stops the tasks of a run that never ended, and ignores events that it does not know", async () => {
  const { graph, config, events } = asking();
  await graph.invoke({}, config);
  const cut = events.slice(
    0,
    events.findIndex(({ type }) => type === "task:end"),
  );
  const thread = foldAll([...cut, { ...cut[0], type: "from the future" }]);
  expect(statusOf(thread, thread.head)).toBe("running");
  expect(statusOf(settle(thread), thread.head)).toBe("stopped");
});
