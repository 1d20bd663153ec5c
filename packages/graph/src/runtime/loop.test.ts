import { getEventListeners } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  Annotation,
  Command,
  END,
  getConfig,
  getCurrentTaskInput,
  getStore,
  RunControl,
  Send,
  START,
  StateGraph,
  task,
} from "../index.ts";

const State = Annotation.Root({ log: Annotation({ reducer: (a, b) => [...a, ...b], default: () => [] }) });
const say = (word) => () => ({ log: [word] });
const withNodes = (...names) => new StateGraph(State).addNode(names.map((name) => [name, say(name)]));
const single = (node, options = undefined) =>
  new StateGraph(State).addNode("a", node, options).addEdge(START, "a").compile();
const logOf = async (graph, config = undefined) => (await graph.compile().invoke({}, config)).log;
const never = () => new Promise(() => {});

describe("scheduling", () => {
  test("writes apply by node name and then by Send, whichever finishes first", async () => {
    const graph = withNodes("z")
      .addNode("a", () => delay(5, { log: ["a"] }))
      .addNode("sent", (ms) => delay(ms, { log: [ms] }))
      .addConditionalEdges(START, () => [new Send("sent", 9), "z", new Send("sent", 1), "a"]);
    expect(await logOf(graph)).toEqual(["a", "z", 9, 1]);
  });

  test("a router sees its own task's writes and not its sibling's", async () => {
    const seen = vi.fn(() => END);
    await logOf(withNodes("a", "b").addEdge(START, "a").addEdge(START, "b").addConditionalEdges("b", seen));
    expect(seen.mock.calls[0][0]).toEqual({ log: ["b"] });
  });

  test("goto adds to a node's static edges", async () => {
    const graph = withNodes("b", "c").addNode("a", () => new Command({ goto: "c" }), { ends: ["c"] });
    expect(await logOf(graph.addEdge(START, "a").addEdge("a", "b"))).toEqual(["b", "c"]);
  });

  test("a join remembers arrivals across steps", async () => {
    const graph = withNodes("a", "b", "b2", "j").addEdge(START, "a").addEdge(START, "b").addEdge("b", "b2");
    expect(await logOf(graph.addEdge(["a", "b2"], "j"))).toEqual(["a", "b", "b2", "j"]);
  });

  test("a join fires again after its target was once reached by an edge in the same step", async () => {
    const graph = withNodes("a", "b", "j")
      .addConditionalEdges(START, () => ["a", "b"])
      .addEdge(["a", "b"], "j")
      .addConditionalEdges("a", ({ log }) => (log.length < 3 ? "j" : END))
      .addConditionalEdges("j", ({ log }) => (log.length < 4 ? ["a", "b"] : END));
    expect(await logOf(graph)).toEqual(["a", "b", "j", "a", "b", "j"]);
  });

  test("a deferred node waits for edges, and not for Sends", async () => {
    const graph = withNodes("a", "b", "sent")
      .addNode("last", say("last"), { defer: true })
      .addEdge(START, "last")
      .addEdge(START, "a")
      .addEdge("a", "b")
      .addConditionalEdges("b", () => new Send("sent", {}));
    expect(await logOf(graph)).toEqual(["a", "b", "last", "sent"]);
  });

  test.each([
    ["a goto", () => new Command({ goto: "nowhere" }), () => END],
    ["a Send", () => new Send("nowhere", {}), () => END],
    ["a route", () => ({}), () => "nowhere"],
  ])("%s to an unknown node is an error that names it", async (what, node, router) => {
    const graph = withNodes("somewhere").addNode("a", node).addEdge(START, "a").addConditionalEdges("a", router);
    await expect(logOf(graph)).rejects.toThrow(
      `Node "a" gave ${what} that names "nowhere", which is unknown. Did you mean "somewhere"?`,
    );
  });

  test("a router that returns nothing is told so, and a far-off name gets a list", async () => {
    const routed = (choice) => logOf(withNodes("draft", "send").addConditionalEdges(START, () => choice));
    await expect(routed(undefined)).rejects.toThrow(/returned undefined. Return a node's name/);
    await expect(routed("publish")).rejects.toThrow(/one of .*"draft"/);
  });

  test.each([1, 2])("maxConcurrency %i runs every Send, so many at a time", async (maxConcurrency) => {
    let [running, most] = [0, 0];
    const work = async (n) => {
      most = Math.max(most, ++running);
      await delay(1);
      running--;
      return { log: [n] };
    };
    const graph = new StateGraph(State)
      .addNode("w", work)
      .addConditionalEdges(START, () => [1, 2, 3].map((n) => new Send("w", n)));
    expect(await logOf(graph, { maxConcurrency })).toEqual([1, 2, 3]);
    expect(most).toBe(maxConcurrency);
  });
});

describe("recursionLimit", () => {
  const chain = () => withNodes("a", "b", "c").addEdge(START, "a").addEdge("a", "b").addEdge("b", "c");

  test("allows exactly that many steps", async () => {
    expect(await logOf(chain(), { recursionLimit: 3 })).toEqual(["a", "b", "c"]);
    await expect(logOf(chain(), { recursionLimit: 2 })).rejects.toMatchObject({
      state: { log: ["a", "b"] },
      nodes: [],
    });
  });

  test("is 25 by default, and its error has the state and the nodes that looped", async () => {
    const error = await logOf(chain().addEdge("c", "b")).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: "GraphRecursionError", code: "GRAPH_RECURSION_LIMIT", nodes: ["b", "c"] });
    expect(error.state.log).toHaveLength(25);
  });

  test.each([{ recursionLimit: 0 }, { maxConcurrency: 0 }, { maxConcurrency: Number.NaN }])(
    "%o is refused",
    async (config) => {
      await expect(logOf(chain(), config)).rejects.toThrow(/must be a whole number/);
    },
  );
});

describe("stopping", () => {
  test("a signal rejects the run with its reason, even if the node ignores it", async () => {
    const controller = new AbortController();
    const reason = new Error("enough");
    const run = single(() => controller.abort(reason) ?? never()).invoke({}, { signal: controller.signal });
    await expect(run).rejects.toBe(reason);
  });

  test("a signal that has already aborted runs nothing", async () => {
    const node = vi.fn();
    await expect(single(node).invoke({}, { signal: AbortSignal.abort() })).rejects.toMatchObject({
      name: "AbortError",
    });
    expect(node).not.toHaveBeenCalled();
  });

  test("a loop that never waits can still be stopped by a timer", async () => {
    const graph = new StateGraph(State)
      .addNode("a", () => undefined)
      .addEdge(START, "a")
      .addEdge("a", "a");
    const config = { recursionLimit: Number.POSITIVE_INFINITY, signal: AbortSignal.timeout(20) };
    await expect(logOf(graph, config)).rejects.toMatchObject({ name: "TimeoutError" });
  });

  test("a failure reaches the caller as it is, aborts its siblings, and starts no more", async () => {
    const error = new RangeError("no");
    const [signals, late] = [[], vi.fn()];
    const graph = new StateGraph(State)
      .addNode({ a: (_, { signal }) => signals.push(signal) && never(), b: () => Promise.reject(error), c: late })
      .addConditionalEdges(START, () => ["a", "b", "c"]);
    await expect(logOf(graph, { maxConcurrency: 2 })).rejects.toBe(error);
    expect(signals[0].reason).toMatchObject({ name: "AbortError", cause: error });
    expect(late).not.toHaveBeenCalled();
  });

  test("a drain stops the run between steps", async () => {
    const [control, next] = [new RunControl(), vi.fn()];
    const graph = new StateGraph(State)
      .addSequence({ a: () => control.requestDrain("deploy"), next })
      .addEdge(START, "a");
    await expect(logOf(graph, { control })).rejects.toMatchObject({ name: "GraphDrained", reason: "deploy" });
    expect(next).not.toHaveBeenCalled();
  });

  test("runs leave no listener or timer behind, and share a signal without a warning", async () => {
    const { signal } = new AbortController();
    const warn = vi.spyOn(process, "emitWarning");
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const graph = single(
      single((_, runtime) => delay(1, {}, { signal: runtime.signal })),
      { timeout: 60_000 },
    );
    await graph.batch(Array(30).fill({}), { signal });
    await graph.invoke({}, { signal, streamMode: ["values", "debug"], subgraphs: true });
    await single(() => Promise.reject(new Error("x")), { timeout: 60_000 })
      .invoke({}, { signal })
      .catch(() => {});
    expect([getEventListeners(signal, "abort").length, vi.getTimerCount(), warn.mock.calls.length]).toEqual([0, 0, 0]);
  });
});

describe("retries and timeouts", () => {
  const retryPolicy = { initialInterval: 1, jitter: false };
  const failing = (times, error = new Error("flaky")) =>
    vi.fn((_, { executionInfo }) => {
      if (executionInfo.nodeAttempt <= times) throw error;
      return { log: [executionInfo.nodeAttempt] };
    });

  test("a node is tried up to maxAttempts times, with growing waits", async () => {
    const waits = [];
    const listeners = [{ onEvent: (event) => event.type === "task:retry" && waits.push(event.delayMs) }];
    expect(await single(failing(2), { retryPolicy }).invoke({}, { listeners })).toEqual({ log: [3] });
    expect(waits).toEqual([1, 2]);
    await expect(single(failing(3), { retryPolicy }).invoke({})).rejects.toThrow("flaky");
  });

  test("a 4xx, or what retryOn declines, is not retried", async () => {
    const [denied, declined] = [failing(1, Object.assign(new Error("no"), { status: 401 })), failing(1)];
    await expect(single(denied, { retryPolicy }).invoke({})).rejects.toThrow("no");
    await expect(single(declined, { retryPolicy: { retryOn: () => false } }).invoke({})).rejects.toThrow("flaky");
    expect([denied.mock.calls.length, declined.mock.calls.length]).toEqual([1, 1]);
  });

  test("a retry does not repeat a finished task()", async () => {
    const effect = vi.fn(() => "paid");
    const [pay, flaky] = [task("pay", effect), failing(1)];
    const graph = single(async (s, runtime) => ({ log: [await pay(), ...flaky(s, runtime).log] }), { retryPolicy });
    expect(await graph.invoke({})).toEqual({ log: ["paid", 2] });
    expect(effect).toHaveBeenCalledOnce();
  });

  test("an abort ends the wait before a retry", async () => {
    const graph = single(failing(1), { retryPolicy: { initialInterval: 600_000 } });
    await expect(graph.invoke({}, { signal: AbortSignal.timeout(5) })).rejects.toMatchObject({ name: "TimeoutError" });
  });

  test("a timeout aborts the attempt's signal, and can be retried", async () => {
    const signals = [];
    const node = (_, { signal }) => (signals.push(signal) === 1 ? never() : { log: ["second"] });
    expect(await single(node, { timeout: 5, retryPolicy }).invoke({})).toEqual({ log: ["second"] });
    expect(signals[0].reason).toMatchObject({ name: "NodeTimeoutError", node: "a", kind: "run", timeout: 5 });
  });

  test("heartbeats and writer calls hold off an idle timeout", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const node = (_, runtime) => {
      for (const progress of [runtime.heartbeat, runtime.writer, runtime.heartbeat]) {
        vi.advanceTimersByTime(60);
        progress();
      }
      const survived = !runtime.signal.aborted;
      if (survived) vi.advanceTimersByTime(100);
      return survived ? never() : Promise.reject(new Error("cut off early"));
    };
    const error = await single(node, { timeout: { idleTimeout: 100 } })
      .invoke({})
      .catch((thrown) => thrown);
    vi.useRealTimers();
    expect(error).toMatchObject({ name: "NodeTimeoutError", kind: "idle" });
  });

  test("node defaults apply to nodes without a policy", async () => {
    const graph = new StateGraph(State).setNodeDefaults({ retryPolicy }).addNode("a", failing(1)).addEdge(START, "a");
    expect(await logOf(graph)).toEqual([2]);
  });
});

test("withConfig gives defaults that a call can add to, and the accessors work at any depth", async () => {
  const store = { supportsVersions: true };
  const graph = single(async () => {
    await delay(1);
    const { configurable, tags, metadata } = getConfig();
    return { log: [configurable, tags, metadata.langgraph_node, getStore() === store, getCurrentTaskInput()] };
  }).withConfig({ configurable: { a: 1, b: 1 }, tags: ["x"], store });
  const { log } = await graph.invoke({}, { configurable: { b: 2 }, tags: ["y"] });
  const ofTask = { checkpoint_ns: expect.stringMatching(/^a:/), __pregel_task_id: expect.any(String) };
  expect(log).toEqual([{ a: 1, b: 2, ...ofTask }, ["x", "y"], "a", true, { log: [] }]);
  expect(getConfig).toThrow(/only inside a node or tool/);
});

test("batch keeps the order of its inputs, and can return errors in place", async () => {
  const graph = single(({ log: [ms] }) => (ms < 0 ? Promise.reject(new Error("negative")) : delay(ms, {})));
  const inputs = [5, -1, 1].map((ms) => ({ log: [ms] }));
  expect(await graph.batch(inputs, {}, { returnExceptions: true })).toEqual([
    inputs[0],
    new Error("negative"),
    inputs[2],
  ]);
  await expect(graph.batch(inputs)).rejects.toThrow("negative");
  expect(await graph.batch([])).toEqual([]);
});

test("a run with no input is refused", async () => {
  await expect(single(say("a")).invoke(null)).rejects.toMatchObject({ name: "EmptyInputError" });
});
