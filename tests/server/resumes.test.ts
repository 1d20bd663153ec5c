import { interrupt, START, StateGraph, task } from "pawl";
import { describe, expect, test } from "vitest";
import { graphs, Log, oneNode } from "./graphs.ts";
import { DATABASES, databaseForTest, serverForTest } from "./harness.ts";

/** Logs its context in its second step. */
const steps = new StateGraph(Log)
  .addNode("first", () => ({}))
  .addNode("second", (_, { context }) => ({ log: [{ ...context }] }))
  .addEdge(START, "first")
  .addEdge("first", "second")
  .compile();

const served = {
  ...graphs,
  pay: oneNode(() => ({ log: [interrupt("Pay 5?"), interrupt("Pay 5000?")] })),
  both: new StateGraph(Log)
    .addNode("a", () => ({ log: [interrupt("A?")] }))
    .addNode("b", () => ({ log: [interrupt("B?")] }))
    .addEdge(START, "a")
    .addEdge(START, "b")
    .compile(),
  picky: oneNode(() => {
    if (interrupt("Password?") !== "right") throw new Error("Wrong.");
    return { log: ["in"] };
  }),
  drifts: oneNode(async () => ({ log: [await task("charge", (at) => at)(Math.random()), interrupt("Go on?")] })),
  /** Asks twice, and then logs its context. */
  whoami: oneNode((_, { context }) => {
    interrupt("Go on?");
    interrupt("Sure?");
    return { log: [{ ...context }] };
  }),
  steps,
  within: new StateGraph(Log).addNode("inner", steps).addEdge(START, "inner").compile(),
};

const yes = { command: { resume: "yes" } };

describe.each(DATABASES)("on %s", (kind) => {
  async function start() {
    const { client } = await serverForTest({ graphs: served, db: await databaseForTest(kind) });
    const newThread = async (): Promise<string> => (await client.threads.create()).thread_id;
    /** Waits for a run, and gives the code of its failure. */
    async function failureOf({ thread_id, run_id }: { thread_id: string; run_id: string }) {
      const output = (await client.runs.join(thread_id, run_id)) as { __error__?: { code: string } };
      return output.__error__?.code;
    }
    const openOn = async (thread: string) =>
      (await client.threads.getState(thread)).tasks.flatMap(({ interrupts }) => interrupts);
    return { client, newThread, failureOf, openOn };
  }

  test("a call that differs after a resume stops the run, until a request says what to do", async () => {
    const { client, newThread, failureOf } = await start();
    const thread = await newThread();
    await client.runs.wait(thread, "drifts", { input: {} });
    expect(await failureOf(await client.runs.create(thread, "drifts", yes))).toBe("REPLAY_MISMATCH");
    const output = await client.runs.wait(thread, "drifts", { input: null, config: { on_mismatch: "reuse" } });
    expect(output.log).toEqual([expect.any(Number), "yes"]);
  });

  test("an answer without an id reaches only the interrupt that was open when it was accepted", async () => {
    const { client, newThread, failureOf, openOn } = await start();
    const thread = await newThread();
    await client.runs.wait(thread, "pay", { input: {} });
    // The delay keeps both in the queue until both have been accepted.
    const runs = await Promise.all([1, 2].map(() => client.runs.create(thread, "pay", { ...yes, afterSeconds: 1 })));
    expect((await Promise.all(runs.map(failureOf))).sort()).toEqual(["UNKNOWN_INTERRUPT", undefined]);
    expect(await openOn(thread)).toMatchObject([{ value: "Pay 5000?" }]);
    expect(await client.threads.get(thread)).toMatchObject({ status: "interrupted" });
  });

  test("an answer without an id is refused if none or several were open, whatever is open later", async () => {
    const { client, newThread, failureOf, openOn } = await start();
    const [early, vague] = [await newThread(), await newThread()];
    await client.runs.create(early, "pay", { input: {}, afterSeconds: 1 });
    const tooEarly = await client.runs.create(early, "pay", yes);

    await client.runs.wait(vague, "both", { input: {} });
    const resume = { [(await openOn(vague))[0]?.id as string]: "yes" };
    await client.runs.create(vague, "both", { command: { resume }, afterSeconds: 1 });
    const ambiguous = await client.runs.create(vague, "both", yes);

    expect(await failureOf(tooEarly)).toBe("NOTHING_TO_RESUME");
    expect(await openOn(early)).toMatchObject([{ value: "Pay 5?" }]);
    expect(await failureOf(ambiguous)).toBe("AMBIGUOUS_RESUME");
    expect(await openOn(vague)).toMatchObject([{ value: "B?" }]);
  });

  test("an answer without an id replaces one that made its node throw, or forks an answered checkpoint", async () => {
    const { client, newThread } = await start();
    const [picky, forked] = [await newThread(), await newThread()];
    await client.runs.wait(picky, "picky", { input: {} });
    await expect(client.runs.wait(picky, "picky", yes)).rejects.toThrow("Wrong.");
    expect(await client.runs.wait(picky, "picky", { command: { resume: "right" } })).toEqual({ log: ["in"] });

    await client.runs.wait(forked, "nested", { input: {} });
    const { checkpoint } = await client.threads.getState(forked);
    await client.runs.wait(forked, "nested", yes);
    expect(await client.runs.wait(forked, "nested", { command: { resume: "no" }, checkpoint })).toEqual({
      log: ["no"],
    });
  });

  test("a resume gets the context of the run that asked, and not the assistant's default", async () => {
    const { client, newThread } = await start();
    const { assistant_id: id } = await client.assistants.create({ graphId: "whoami", context: { user: "service" } });
    const thread = await newThread();
    await client.runs.wait(thread, id, { input: {}, context: { user: "ada" } });
    await client.runs.wait(thread, id, { ...yes, context: { user: "ada", added: 1 } });
    const copy = await client.threads.copy(thread);
    expect(await client.runs.wait(thread, id, yes)).toEqual({ log: [{ user: "ada", added: 1 }] });
    expect(await client.runs.wait(copy.thread_id, id, { ...yes, context: { added: 1 } })).toEqual({
      log: [{ user: "ada", added: 1 }],
    });
  });

  test("a resume changes a context value only if it names the key, and is not turned down", async () => {
    const { client, newThread, failureOf, openOn } = await start();
    const thread = await newThread();
    const replacing = (replace_context: unknown) => ({ config: { configurable: { replace_context } } });
    await client.runs.wait(thread, "whoami", { input: {}, context: { user: "ada", token: "old" } });

    const asBen = { ...yes, context: { user: "ben", token: "new" } };
    await expect(client.runs.wait(thread, "whoami", { ...asBen, ...replacing(["token"]) })).rejects.toThrow('"user"');
    expect(await failureOf(await client.runs.create(thread, "whoami", asBen))).toBe("CONTEXT_CONFLICT");
    await expect(client.runs.create(thread, "whoami", { ...asBen, ...replacing("user") })).rejects.toThrow("422");
    const stale = {
      command: { resume: { ["0".repeat(32)]: "yes" } },
      context: { user: "ben" },
      ...replacing(["user"]),
    };
    expect(await failureOf(await client.runs.create(thread, "whoami", stale))).toBe("UNKNOWN_INTERRUPT");
    expect(await openOn(thread)).toMatchObject([{ value: "Go on?" }]);
    expect(await client.threads.get(thread)).toMatchObject({ status: "interrupted" });

    await client.runs.wait(thread, "whoami", { ...yes, context: { token: "new" }, ...replacing(["token"]) });
    expect(await client.runs.wait(thread, "whoami", yes)).toEqual({ log: [{ user: "ada", token: "new" }] });
  });

  test("a continuation, and a fork after an update, get the context of their own turn, but new input does not", async () => {
    const { client, newThread } = await start();
    const thread = await newThread();
    const paused = { input: {}, interruptBefore: ["second"] };
    await client.runs.wait(thread, "steps", { ...paused, context: { user: "ada" } });
    const { checkpoint } = await client.threads.getState(thread);
    // Both are accepted while Ada's turn is the one that has stopped.
    await client.runs.create(thread, "steps", { ...paused, context: { user: "ben" }, afterSeconds: 1 });
    expect(await client.runs.wait(thread, "steps")).toEqual({ log: [{ user: "ben" }] });

    expect(await client.runs.wait(thread, "steps", { checkpoint })).toEqual({ log: [{ user: "ada" }] });
    await client.threads.updateState(thread, { values: { log: ["edited"] }, checkpoint });
    expect(await client.runs.wait(thread, "steps")).toEqual({ log: ["edited", { user: "ada" }] });
    expect(await client.runs.wait(thread, "steps", { input: {} })).toEqual({ log: ["edited", { user: "ada" }, {}] });
  });

  test("a fork inside a subgraph gets the context of the turn that it leaves from", async () => {
    const { client, newThread } = await start();
    const thread = await newThread();
    for (const user of ["ada", "ben"]) await client.runs.wait(thread, "within", { input: {}, context: { user } });
    const history = await client.threads.getHistory(thread);
    const [called] = history.findLast(({ next }) => next.includes("inner")).tasks;
    const inside = await client.threads.getHistory(thread, { checkpoint: called.checkpoint });
    const { checkpoint } = inside.find(({ next }) => next.includes("second"));
    const edited = await client.threads.updateState(thread, { values: { log: ["edited"] }, checkpoint });
    const forked = { log: ["edited", { user: "ada" }] };
    expect(await client.runs.wait(thread, "within", { checkpoint: edited.checkpoint })).toEqual(forked);
  });

  test("the assistant's default does not stand in for the context of a deleted run", async () => {
    const { client, newThread, failureOf } = await start();
    const { assistant_id: id } = await client.assistants.create({ graphId: "steps", context: { user: "service" } });
    const thread = await newThread();
    const asked = await client.runs.create(thread, id, {
      input: {},
      context: { user: "ada" },
      interruptBefore: ["second"],
    });
    await failureOf(asked);
    await client.runs.delete(thread, asked.run_id);
    await failureOf(await client.runs.create(thread, id));
    expect((await client.threads.getState(thread)).values).not.toEqual({ log: [{ user: "service" }] });
  });
});
