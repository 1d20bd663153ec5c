import { describe, expect, test } from "vitest";
import * as z from "zod";
import {
  Annotation,
  Command,
  draftReducer,
  edit,
  Overwrite,
  ReducedValue,
  registry,
  Send,
  START,
  StateGraph,
  StateSchema,
  UntrackedValue,
  withLangGraph,
} from "../index.ts";

const append = (list, more) => [...list, ...more];
const strings = () => z.array(z.string());

/** A graph whose nodes all run in the first step. */
function parallel(state, nodes, options = undefined) {
  const graph = new StateGraph(state).addNode(nodes);
  for (const name of Object.keys(nodes)) graph.addEdge(START, name);
  return graph.compile(options);
}

const forms = {
  StateSchema: new StateSchema({
    log: new ReducedValue(
      strings().default(() => ["first"]),
      { reducer: append },
    ),
    n: z.number().default(7),
  }),
  Annotation: Annotation.Root({
    log: Annotation({ reducer: append, default: () => ["first"] }),
    n: Annotation({ default: () => 7 }),
  }),
  withLangGraph: z.object({
    log: withLangGraph(strings(), { reducer: { fn: append }, default: () => ["first"] }),
    n: z.number().default(7),
  }),
  registry: z.object({
    log: strings().register(registry, { reducer: { fn: append }, default: () => ["first"] }),
    n: z.number().default(7),
  }),
};

describe.each(Object.entries(forms))("state declared by %s", (_, state) => {
  test("starts from its defaults, and folds writes in order of node name", async () => {
    const graph = parallel(state, { b: () => ({ log: ["b"] }), a: async () => ({ log: ["a"] }) });
    expect(await graph.invoke({ log: ["in"] })).toEqual({ log: ["first", "in", "a", "b"], n: 7 });
  });

  test("lets an Overwrite, or its JSON form, replace the step's other writes", async () => {
    for (const log of [new Overwrite(["only"]), { __overwrite__: ["only"] }]) {
      const graph = parallel(state, { a: () => ({ log: ["a"] }), b: () => ({ log }), c: () => ({ log: ["c"] }) });
      expect((await graph.invoke({})).log).toEqual(["only"]);
    }
  });

  test("refuses two Overwrites, and two writes to a plain key, naming the nodes", async () => {
    for (const update of [{ log: new Overwrite([]) }, { n: 1 }]) {
      await expect(parallel(state, { a: () => update, b: () => update }).invoke({})).rejects.toMatchObject({
        name: "InvalidUpdateError",
        code: "INVALID_CONCURRENT_GRAPH_UPDATE",
        key: Object.keys(update)[0],
        nodes: ["a", "b"],
      });
    }
  });
});

const Plain = Annotation.Root({ log: Annotation, list: Annotation, client: Annotation });

test("a reducer with no default takes its first write as it is", async () => {
  const state = Annotation.Root({ n: Annotation({ reducer: (a, b) => a * 10 + b }) });
  expect(await parallel(state, { a: () => ({ n: 1 }), b: () => ({ n: 2 }) }).invoke({})).toEqual({ n: 12 });
});

test("the updates that one node lists apply in order", async () => {
  const graph = parallel(Plain, { a: () => [new Command({ update: { log: 1 } }), { log: 2 }] });
  expect(await graph.invoke({})).toEqual({ log: 2 });
});

test("an unknown key is an error that names it and the nearest key, unless such keys are ignored", async () => {
  const nodes = { a: () => ({ lgo: 1, list: [] }) };
  await expect(parallel(Plain, nodes).invoke({})).rejects.toThrow(/Node "a" wrote "lgo".*Did you mean "log"/);
  expect(await parallel(Plain, nodes, { unknownKeys: "ignore" }).invoke({ stray: 1 })).toEqual({ list: [] });
});

test.each([["text"], [5], [new Map()], [[1]]])("a node that returns %o is told what to return", async (output) => {
  await expect(parallel(Plain, { a: () => output }).invoke({})).rejects.toThrow(
    /Node "a" gave .* object of state keys/,
  );
});

test("input and updates are checked against their schemas, asynchronous ones too", async () => {
  const state = new StateSchema({
    user: z.object({ age: z.number() }),
    name: z.string().refine(async (s) => s !== "x"),
  });
  const graph = parallel(state, { a: () => ({ name: "x" }) });
  await expect(graph.invoke({ user: { age: "9" } })).rejects.toThrow(/The input .* "user": age: .*expected number/);
  await expect(graph.invoke({ name: "fine" })).rejects.toThrow(/Node "a" has an invalid value for "name"/);
});

test("a ReducedValue checks writes by its input schema, and an Overwrite by its value's", async () => {
  const log = new ReducedValue(strings().default([]), {
    inputSchema: z.string(),
    reducer: (all, one) => [...all, one],
  });
  const graph = parallel(new StateSchema({ log }), { a: () => ({ log: "a" }) });
  expect(await graph.invoke({ log: new Overwrite(["x"]) })).toEqual({ log: ["x", "a"] });
  await expect(graph.invoke({ log: ["x"] })).rejects.toThrow(/expected string/);
});

test("a value that a node hands back unchanged is not transformed again", async () => {
  const state = new StateSchema({ cents: z.number().transform((n) => n * 100) });
  expect(await parallel(state, { a: (s) => s }).invoke({ cents: 2 })).toEqual({ cents: 200 });
});

test.each([
  (state) => state.list.push(2),
  (state) => state.list.sort(),
  (state) => Object.assign(state, { log: 1 }),
  (state) => delete state.log.a,
])("changing state in place fails with the node's name and the fix: %s", async (mutate) => {
  const input = { list: [2, 1], log: { a: 1 } };
  await expect(parallel(Plain, { sloppy: (s) => void mutate(s) }).invoke(input)).rejects.toMatchObject({
    name: "StateMutationError",
    node: "sloppy",
    message: expect.stringMatching(/"sloppy".*Return an update instead/),
  });
  expect(input).toEqual({ list: [2, 1], log: { a: 1 } });
});

test("a reducer that changes its arguments is pointed to draftReducer", async () => {
  const state = Annotation.Root({ log: Annotation({ reducer: (a, b) => (a.push(b) ? a : a), default: () => [] }) });
  await expect(parallel(state, { a: () => ({ log: 1 }) }).invoke({})).rejects.toThrow(/reducer of "log".*draftReducer/);
});

test("input, what nodes return, and the result's top level all stay their owners' to change", async () => {
  const [input, returned, client] = [[1], [2], new (class Client {})()];
  const result = await parallel(Plain, { a: () => ({ log: returned }) }).invoke({ list: input, client });
  for (const list of [input, returned, result.list, result.log]) list.push(0);
  result.extra = true;
  expect(result).toEqual({ list: [1, 0], log: [2, 0], client, extra: true });
  expect(result.client).toBe(client);
});

test("an untracked value passes by reference, and with guard off the last write wins", async () => {
  const state = new StateSchema({
    cache: new UntrackedValue(),
    last: new UntrackedValue(z.string(), { guard: false }),
  });
  const cache = { hits: 0 };
  const node = (last) => (s) => ++s.cache.hits && { last };
  expect(await parallel(state, { a: node("a"), b: node("b") }).invoke({ cache })).toEqual({
    cache: { hits: 2 },
    last: "b",
  });
});

describe("edit", () => {
  const Plan = new StateSchema({ plan: z.object({ steps: z.array(z.object({ done: z.boolean() })) }) });
  const input = { plan: { steps: [{ done: false }, { done: false }, { done: false }] } };
  const change = (recipe) => () => ({ plan: edit(recipe) });
  const finish = (i) => change((plan) => Object.assign(plan.steps[i], { done: true }));
  const push = change((plan) => plan.steps.push({ done: false }));

  test("parallel edits to different paths merge", async () => {
    const { plan } = await parallel(Plan, { a: finish(0), b: finish(2), c: push }).invoke(input);
    expect(plan.steps.map(({ done }) => done)).toEqual([true, false, true, false]);
  });

  test.each([
    ["the same path", finish(1), finish(1)],
    ["a path and its parent", finish(1), change((plan) => Object.assign(plan, { steps: [] }))],
    ["the length of one array", push, change((plan) => plan.steps.pop())],
    ["a value that is also replaced", finish(1), () => ({ plan: { steps: [] } })],
  ])("edits of %s conflict", async (_, a, b) => {
    await expect(parallel(Plan, { a, b }).invoke(input)).rejects.toMatchObject({ key: "plan", nodes: ["a", "b"] });
  });

  test("its result must fit the schema, and it needs something to edit", async () => {
    await expect(parallel(Plan, { a: change((plan) => plan.steps.push(1)) }).invoke(input)).rejects.toThrow(/steps\.3/);
    await expect(parallel(Plan, { a: push }).invoke({})).rejects.toMatchObject({ code: "INVALID_EDIT" });
  });

  test("what it leaves alone is shared", async () => {
    const seen = [];
    const look = (state) => void seen.push(state.plan.steps);
    await new StateGraph(Plan)
      .addSequence({ a: look, b: finish(0), c: look })
      .addEdge(START, "a")
      .compile()
      .invoke(input);
    expect(seen[1][1]).toBe(seen[0][1]);
    expect(seen[1][0]).toEqual({ done: true });
  });
});

test("a draftReducer folds many Sends in order", async () => {
  const state = Annotation.Root({
    all: Annotation({ reducer: draftReducer((all, n) => all.push(n)), default: () => [] }),
  });
  const numbers = Array.from({ length: 2000 }, (_, n) => n);
  const graph = new StateGraph(state)
    .addNode("one", (n) => ({ all: n }))
    .addConditionalEdges(START, () => numbers.map((n) => new Send("one", n)));
  expect((await graph.compile().invoke({})).all).toEqual(numbers);
});

test("input, output and node schemas each narrow the keys that pass", async () => {
  const [input, output] = [z.object({ q: z.string() }), z.object({ answer: z.string() })];
  const seen = [];
  const graph = new StateGraph({ state: z.object({ q: z.string(), draft: z.string() }), input, output })
    .addNode("a", (s) => seen.push(s) && { draft: "d", secret: "s" })
    .addNode("b", (s) => seen.push(s) && { answer: s.secret }, { input: z.object({ secret: z.string() }) })
    .addEdge(START, "a")
    .addEdge("a", "b")
    .compile();
  expect(await graph.invoke({ q: "?", draft: "smuggled" })).toEqual({ answer: "s" });
  expect(seen).toEqual([{ q: "?" }, { secret: "s" }]);
  await expect(graph.invoke({})).rejects.toThrow(/lacks "q"/);
  expect(graph.getJsonSchemas().input).toEqual({
    type: "object",
    properties: { q: { type: "string" } },
    required: ["q"],
  });
});

test("context is checked, gets its defaults, and is read-only", async () => {
  const context = z.object({ roles: strings(), tone: z.string().default("dry") });
  const graph = (node) => new StateGraph(Plain, context).addNode("a", node).addEdge(START, "a").compile();
  const read = graph((_, runtime) => ({ log: runtime.context }));
  expect(await read.invoke({}, { context: { roles: [] } })).toEqual({ log: { roles: [], tone: "dry" } });
  await expect(read.invoke({}, { context: {} })).rejects.toThrow(/context is invalid: roles/);
  const write = graph((_, runtime) => void runtime.context.roles.push("admin"));
  await expect(write.invoke({}, { context: { roles: [] } })).rejects.toMatchObject({ name: "StateMutationError" });
});

test("keys named like Object's own properties are ordinary keys", async () => {
  const state = Annotation.Root({ constructor: Annotation({ reducer: (a, b) => a + b }), toString: Annotation });
  expect(await parallel(state, { a: () => ({ constructor: 2 }) }).invoke({ constructor: 1 })).toEqual({
    constructor: 3,
  });
});
