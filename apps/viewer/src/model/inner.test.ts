import { threadTrace } from "@pawl/trace";
import {
  Annotation,
  Command,
  createReactAgent,
  createSupervisor,
  edit,
  interrupt,
  MemorySaver,
  START,
  StateGraph,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, it } from "vitest";
import { ledger, planner, tour } from "../fixtures/nested.ts";
import { traced } from "../fixtures/traced.ts";
import { diagramOf } from "./diagram.ts";
import { fold, foldAll, settle } from "./fold.ts";
import { calledBy, drawingOf, labelOf, observedDrawing, threadOf } from "./inner.ts";
import { forkTree, interruptsOf, locate, statusOf, titleOf } from "./steps.ts";
import { emptyThread } from "./thread.ts";
import { authorsOf, writersOf } from "./writers.ts";

const State = Annotation.Root({
  n: Annotation<number>,
  log: Annotation<string[]>({ reducer: (a, b) => [...a, ...b], default: () => [] }),
});
const chain = (nodes, state = State) => new StateGraph(state).addSequence(nodes).addEdge(START, Object.keys(nodes)[0]);

const branchOf = (thread) => locate(thread, {}).branch;
const titles = (thread) => branchOf(thread).map(titleOf);
const told = (step, key) => writersOf(step, key).map(({ path, value }) => [path.join("/"), value]);
const insides = (thread) => [...thread.inners.values()].map((inner) => threadOf(thread, inner));

describe.each(["as it ran", "from its saved log"])("a thread read %s", (source) => {
  async function run(builder, ...inputs) {
    const checkpointer = new MemorySaver();
    const graph = builder.compile?.({ checkpointer }) ?? Object.assign(builder, { checkpointer });
    const { config, events } = traced(graph);
    for (const input of inputs.length > 0 ? inputs : [{}]) await graph.invoke(input, config);
    const trace = source === "as it ran" ? events : (await threadTrace(checkpointer, "t")).events;
    const thread = foldAll(JSON.parse(JSON.stringify(trace)));
    return { thread, branch: branchOf(thread), drawing: graph.getGraph({ xray: true }).toJSON() };
  }

  it("names the innermost writers of a key, with what each wrote", async () => {
    const { branch } = await run(ledger());
    expect(told(branch[2], "total").sort()).toEqual([
      ["books/count/fees", -999],
      ["books/count/sales", 5],
      ["books/count/tips", 2],
    ]);
    expect(told(branch[2], "note")).toEqual([["books/close", "Closed at -892"]]);
    expect(authorsOf(branch[2], "total", writersOf(branch[2], "total"))).toBe("count › fees, sales, tips");
  });

  it("names a node that changes its subgraph's result as the writer", async () => {
    const child = chain({ guess: () => ({ n: 2 }) }).compile();
    const { branch } = await run(chain({ double: async (state) => ({ n: (await child.invoke(state)).n * 2 }) }));
    const writers = writersOf(branch[1], "n");
    expect(writers).toMatchObject([{ value: 2, indirect: true }, { value: 4 }]);
    expect(authorsOf(branch[1], "n", writers)).toBe("double");
  });

  it("names tools as writers, and not the agent that one of them ran", async () => {
    const { branch } = await run(planner(), { messages: "Go" });
    expect(told(branch[2], "todos")).toEqual([["tools/write_todos", ["Look it up", "Answer"]]]);
    expect(told(branch[2], "messages")).toMatchObject([
      ["tools/write_todos", [{ content: "Noted" }]],
      ["tools/researcher", [{ content: "Found: A pawl stops a ratchet." }]],
    ]);
  });

  it("names the node that wrote through a Command for its parent, whose graph has then finished", async () => {
    const child = chain({ leave: () => new Command({ graph: Command.PARENT, update: { log: ["bye"] } }) }).compile();
    const { thread, branch } = await run(chain({ child }));
    expect(told(branch[1], "log")).toEqual([["child/leave", ["bye"]]]);
    expect(insides(thread).map((inner) => statusOf(inner, inner.head))).toEqual(["done"]);
  });

  it("gives back each kind of write, also in a step that has not finished", async () => {
    const long = "word ".repeat(30);
    const Kinds = Annotation.Root({
      text: Annotation({ reducer: (a, b) => a + b, default: () => "> " }),
      items: Annotation({ reducer: (a, b) => [...a, b], default: () => [0] }),
      files: Annotation({ reducer: (a, b) => ({ ...a, ...b }), default: () => ({ old: 1 }) }),
      whole: Annotation({ reducer: (_, b) => b, default: () => ["a"] }),
    });
    const update = { text: long, items: { id: 1 }, files: { a: long }, whole: ["a", "b"] };
    const builder = chain({ first: () => update, patch: () => ({ files: edit((files) => (files.old = 2)) }) }, Kinds)
      .addNode({ again: () => ({ ...update, whole: ["a", "b", "c"] }), ask: () => interrupt("?") })
      .addConditionalEdges("patch", () => ["again", "ask"]);
    const { branch } = await run(builder);
    const written = (at, node) => branch[at].tasks.find(({ name }) => name === node).writes;
    const asUpdate = (writes) => Object.fromEntries(writes.map(({ key, value }) => [key, value]));
    expect(asUpdate(written(1, "first"))).toEqual(update);
    expect(written(2, "patch")).toEqual([
      { key: "files", op: "patch", value: [{ op: "replace", path: ["old"], value: 2 }] },
    ]);
    expect(asUpdate(written(3, "again"))).toEqual({ ...update, whole: ["a", "b", "c"] });
  });

  it("has the steps, states and drawing of a subgraph at any depth", async () => {
    const { thread, drawing } = await run(ledger());
    const [books, count] = insides(thread);
    expect(titles(books)).toEqual(["Input", "count", "close"]);
    expect(branchOf(count).map(({ values }) => values.total)).toEqual([100, -892]);
    expect(insides(books).map(titles)).toEqual([titles(count)]);
    const { nodes } = diagramOf(drawingOf(drawing, [...thread.inners.values()][0]), books.seen);
    expect([...nodes.keys()]).toEqual(expect.arrayContaining(["count", "count:fees", "close"]));
    expect(nodes.has("open")).toBe(false);
  });

  it("keeps apart each Send, each call in one node, and each call of a subgraph that remembers", async () => {
    const ends = ({ thread }, key) => insides(thread).map(({ head }) => head.values[key]);
    expect(ends(await run(tour(["Oslo", "Rome"])), "hotel").sort()).toEqual(["Hotel Oslo", "Hotel Rome"]);
    const add = { add: ({ n = 0 }) => ({ n: n + 1 }) };
    const child = chain(add).compile();
    const twice = await run(chain({ twice: async () => child.invoke(await child.invoke({ n: 10 })) }));
    expect(ends(twice, "n")).toEqual([11, 12]);
    expect(calledBy(twice.branch[1].tasks[0])).toHaveLength(2);
    expect(ends(await run(chain({ kept: chain(add).compile({ checkpointer: true }) }), {}, {}), "n")).toEqual([1, 2]);
  });

  it("keeps a subgraph's steps before and after a pause together, and closes an interrupt that is dropped", async () => {
    const builder = () =>
      chain({ child: chain({ a: () => ({ log: ["a"] }), b: () => ({ log: [interrupt("?")] }) }).compile() });
    const resumed = await run(builder(), {}, new Command({ resume: "b" }));
    expect(insides(resumed.thread).map(titles)).toEqual([["Input", "a", "b"]]);
    expect(insides(resumed.thread)[0].head.answers).toEqual(["b"]);
    expect(told(resumed.branch[1], "log")).toEqual([
      ["child/a", ["a"]],
      ["child/b", ["b"]],
    ]);
    const dropped = await run(builder(), {}, { n: 1 });
    expect(insides(dropped.thread).map(({ head }) => interruptsOf(head).length)).toEqual([0, 1]);
  });

  it("draws an agent that is a tool from the steps that it took", async () => {
    const { thread, drawing } = await run(planner(), { messages: "Go" });
    const [inner] = thread.inners.values();
    const agent = threadOf(thread, inner);
    expect([labelOf(inner), titles(agent), drawingOf(drawing, inner)]).toEqual([
      "researcher",
      ["Input", "agent", "tools", "agent"],
      undefined,
    ]);
    const { edges } = diagramOf(observedDrawing(agent), agent.seen);
    expect(edges.map(({ id }) => id).sort()).toEqual([
      "__start__|agent",
      "agent|__end__",
      "agent|tools",
      "tools|agent",
    ]);
  });

  it("has each turn of a supervisor and its worker", async () => {
    const worker = createReactAgent({ name: "worker", tools: [], model: scriptedModel(["Worked"]) });
    const model = scriptedModel([{ tool_calls: [{ name: "transfer_to_worker", args: {} }] }, "Done"]);
    const { thread, branch } = await run(createSupervisor({ agents: [worker], model }), { messages: "Go" });
    expect(insides(thread).map((inner) => [titles(inner).join(), statusOf(inner, inner.head)])).toEqual([
      ["Input,agent,tools", "done"],
      ["Input,agent", "done"],
      ["Input,agent", "done"],
    ]);
    const authors = (step) => authorsOf(step, "messages", writersOf(step, "messages"));
    expect(branch.map(authors)).toEqual([
      "input",
      "supervisor › agent, tools › transfer_to_worker",
      "worker › agent, worker",
      "supervisor › agent",
    ]);
  });
});

it("shows an edit within a subgraph as one fork of the thread, before and after it has run", async () => {
  const checkpointer = new MemorySaver();
  const graph = tour(["Oslo"]).compile({ checkpointer });
  const config = { configurable: { thread_id: "t" } };
  const read = async () => settle(foldAll((await threadTrace(checkpointer, "t")).events));
  await graph.invoke({}, config);
  const first = await read();
  const [{ ns }] = first.inners.values();
  const checkpoint_id = branchOf(insides(first)[0])[1].checkpointId;
  await graph.updateState({ configurable: { thread_id: "t", checkpoint_ns: ns, checkpoint_id } }, { hotel: "a tent" });
  const edited = await read();
  expect(statusOf(edited, edited.head)).toBe("waiting");
  expect(insides(edited).map(titles).at(-1)).toEqual(["Forked", "State edited"]);

  await graph.invoke(null, config);
  const thread = await read();
  expect(titles(thread)).toEqual(["Input", "Forked", "visit"]);
  expect(forkTree(thread)).toHaveLength(3);
  expect(insides(thread).map(titles)).toEqual([
    ["Input", "choose", "book"],
    ["Forked", "State edited", "book"],
  ]);
  expect(told(thread.head, "lines")).toEqual([["visit/book", ["Booked a tent"]]]);
});

it("keeps an inner graph up to date as its events arrive", async () => {
  const graph = ledger().compile();
  const { config, events } = traced(graph);
  await graph.invoke({}, config);
  const thread = emptyThread();
  const seen = new Set<string>();
  for (const event of events) {
    fold(thread, event);
    const [books] = insides(thread);
    if (books?.head) seen.add(`${titleOf(books.head)} ${statusOf(books, books.head)}`);
  }
  expect([...seen]).toEqual(["Input running", "count running", "close running", "close done"]);
});
