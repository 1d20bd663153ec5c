import { setTimeout as delay } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { Annotation, getWriter, START, StateGraph } from "../index.ts";

const State = Annotation.Root({ n: Annotation });
const chain = (nodes) => new StateGraph(State).addSequence(nodes).addEdge(START, Object.keys(nodes)[0]).compile();
const add = ({ n }) => ({ n: n + 1 });

async function collect(stream) {
  const chunks = [];
  for await (const chunk of await stream) chunks.push(chunk);
  return chunks;
}

test("a stream yields updates by default, and labels its chunks when given several modes", async () => {
  const graph = chain({ a: add, b: () => getWriter()("half") });
  expect(await collect(graph.stream({ n: 0 }))).toEqual([{ a: { n: 1 } }, { b: {} }]);
  expect(await collect(graph.stream({ n: 0 }, { streamMode: ["custom", "values"] }))).toEqual([
    ["values", { n: 0 }],
    ["values", { n: 1 }],
    ["custom", "half"],
  ]);
});

test("a chunk arrives while its node is still running", async () => {
  const release = new AbortController();
  const node = (_, { writer }) => writer("early") ?? delay(60_000, {}, { signal: release.signal }).catch(() => ({}));
  const stream = await chain({ node }).stream({}, { streamMode: "custom" });
  expect(await stream.next()).toEqual({ done: false, value: "early" });
  release.abort();
  expect((await stream.next()).done).toBe(true);
});

test("leaving a stream starts no further node, however slowly it was read", async () => {
  const b = vi.fn();
  for await (const _ of await chain({ a: add, b }).stream({ n: 0 })) {
    await delay(20);
    break;
  }
  await delay(5);
  expect(b).not.toHaveBeenCalled();
});

test("cancelling it as a web stream aborts the node that is running", async () => {
  let signal: AbortSignal;
  const node = (_, runtime) => {
    signal = runtime.signal;
    runtime.writer(1);
    return new Promise(() => {});
  };
  const stream = await chain({ node }).stream({}, { streamMode: "custom" });
  expect(stream).toBeInstanceOf(ReadableStream);
  const reader = stream.getReader();
  expect((await reader.read()).value).toBe(1);
  await reader.cancel();
  expect(signal.reason).toMatchObject({ name: "AbortError" });
});

test("a run whose reader has gone quiet ends by itself, and keeps its chunks", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const b = vi.fn(add);
  const stream = await chain({ a: add, b }).stream({ n: 0 });
  await vi.waitFor(() => vi.advanceTimersByTime(5000) && expect(b).toHaveBeenCalled());
  vi.useRealTimers();
  expect(await collect(stream)).toEqual([{ a: { n: 1 } }, { b: { n: 2 } }]);
});

test("an error comes after the chunks before it", async () => {
  const chunks = [];
  const read = async () => {
    const graph = chain({ a: add, b: () => Promise.reject(new TypeError("broken")) });
    for await (const chunk of await graph.stream({ n: 0 }, { streamMode: "tasks" })) chunks.push(chunk);
  };
  await expect(read()).rejects.toThrow("broken");
  expect(chunks.map(({ name, error }) => [name, error])).toEqual([
    ["a", undefined],
    ["a", null],
    ["b", undefined],
    ["b", { name: "TypeError", message: "broken" }],
  ]);
});

test("an unknown mode is refused with the known ones", async () => {
  await expect(chain({ add }).stream({}, { streamMode: "value" })).rejects.toThrow(/one of values, updates.*not value/);
});

test("a listener gets a run's events in order, and cannot break the run", async () => {
  const types = [];
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const broken = { wants: (type) => type === "step", onEvent: () => JSON.parse("{") };
  const result = await chain({ add }).invoke(
    { n: 0 },
    { listeners: [broken, { onEvent: ({ type }) => types.push(type) }] },
  );
  expect(result).toEqual({ n: 1 });
  expect(types.filter((type) => type !== "position")).toEqual([
    "run:start",
    "values",
    "step",
    "task:start",
    "task:end",
    "values",
    "run:end",
  ]);
  expect(warn).toHaveBeenCalledOnce();
  warn.mockRestore();
});
