import * as peer from "@langchain/langgraph";
import fc from "fast-check";
import * as pawl from "pawl";
import { expect, test } from "vitest";
import { text } from "./observe.ts";

const seed = Number(process.env.PAWL_SEED ?? 20262);
const numRuns = Number(process.env.PAWL_RUNS ?? 100);

/** A function's body as data: tasks that run alone, side by side, within one another or from a cache, and interrupts. */
const { body } = fc.letrec((tie) => ({
  step: fc.oneof(
    { maxDepth: 2 },
    fc.record({ kind: fc.constantFrom("task", "task", "ask", "retried", "previous"), n: fc.nat(3) }),
    fc.record({ kind: fc.constant("parallel"), n: fc.nat(3) }),
    fc.record({ kind: fc.constantFrom("within", "child"), n: fc.nat(3), steps: tie("body") }),
  ),
  body: fc.array(tie("step"), { minLength: 1, maxLength: 3 }),
}));

function build(lib, steps, final: boolean, effects: string[]) {
  const add = lib.task("add", async (sum: number, n: number) => {
    effects.push(`${sum}+${n}`);
    return sum + n + 1;
  });
  const failed = new Set();
  const retry = { maxAttempts: 2, initialInterval: 1, jitter: false, logWarning: false };
  const flaky = lib.task({ name: "flaky", retry }, async (sum: number) => {
    if (failed.delete(sum)) return sum * 2 + 1;
    failed.add(sum);
    throw new Error("Again");
  });
  async function play(list, start: number, isTop: boolean): Promise<number> {
    let sum = start;
    for (const { kind, n, steps: inner } of list) {
      if (kind === "task") sum = await add(sum, n);
      else if (kind === "retried") sum = await flaky(sum);
      else if (kind === "previous") sum += isTop ? (lib.getPreviousState() ?? 7) : 1;
      // LangGraph.js matches answers by position, and mixes them up between a task and the code around it.
      else if (kind === "ask") sum += isTop ? lib.interrupt(`at ${sum}`) : 1;
      else if (kind === "parallel") sum = Math.max(...(await Promise.all([add(sum, n), add(sum, n + 9)])));
      else if (kind === "within") sum = await lib.task("within", (from: number) => play(inner, from, false))(sum);
      else sum = await lib.entrypoint("child", (from: number) => play(inner, from, false)).invoke(sum);
    }
    return sum;
  }
  return lib.entrypoint({ name: "flow", checkpointer: new lib.MemorySaver() }, async ({ start }) => {
    const sum = await play(steps, start, true);
    return final ? lib.entrypoint.final({ value: { sum }, save: sum % 5 }) : sum;
  });
}

async function observe(lib, { steps, final }) {
  const thread = { configurable: { thread_id: "t" } };
  const effects = [];
  const flow = build(lib, steps, final, effects);
  const seen = [];
  for (const start of [1, 1000]) {
    for (let input = { start }; input !== undefined; ) {
      const chunks = [];
      for await (const chunk of await flow.stream(input, thread)) chunks.push(text(chunk));
      // LangGraph.js leaves `next` empty at a second interrupt.
      const { values, tasks } = await flow.getState(thread);
      const next = tasks.map(({ name }) => name);
      seen.push(chunks.sort(), values, next);
      input = next.length > 0 ? new lib.Command({ resume: 3 }) : undefined;
    }
  }
  for await (const { values, tasks, metadata } of flow.getStateHistory(thread)) {
    seen.push([values, tasks.map(({ name }) => name), metadata.step, metadata.source]);
  }
  return { seen, effects: effects.sort() };
}

test("random entrypoints stream, pause, remember and have the same history as in LangGraph.js", async () => {
  let paused = 0;
  const property = fc.asyncProperty(fc.record({ steps: body, final: fc.boolean() }), async (program) => {
    const ours = await observe(pawl, program);
    if (text(ours).includes("__interrupt__")) paused++;
    expect(ours).toEqual(await observe(peer, program));
  });
  await fc.assert(property, { seed, numRuns, endOnFailure: !process.env.PAWL_SHRINK });
  expect(paused).toBeGreaterThan(0);
}, 600_000);
