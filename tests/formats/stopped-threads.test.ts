import { Command } from "pawl";
import { beforeAll, describe, expect, test } from "vitest";
import { newCopyOf } from "./copy.ts";
import { openStorage } from "./open.ts";
import { on, textsOf } from "./program.ts";
import { indexWith, stoppedProgram } from "./stopped-program.ts";

const APPROVE = { decisions: [{ type: "approve" }] };
const REFUND_REQUEST = { actionRequests: [{ name: "refund", args: { euros: 20 } }] };

// Each test continues a thread of its own, so one copy of a file serves them all.
describe.each(["stopped-1.db", "stopped-1.sql"])("%s", (file) => {
  const embedded: string[] = [];
  let storage: ReturnType<typeof openStorage>;
  beforeAll(async () => {
    const copy = await newCopyOf(file);
    storage = openStorage(copy.url, { index: indexWith((texts) => embedded.push(...texts)) });
    return async () => {
      await Promise.all([storage.saver.close(), storage.store.stop()]);
      await copy.close();
    };
  });

  /** Checks what an agent's thread asks, answers it, and checks that the run ends. */
  async function resumeAgent(name: keyof ReturnType<typeof stoppedProgram>["agents"], asked: unknown, resume: unknown) {
    const { agents, effects, modelCalls } = stoppedProgram(storage.saver);
    const agent = agents[name];
    expect((await agent.getState(on(name))).interrupts).toMatchObject([{ value: asked }]);
    const state = await agent.invoke(new Command({ resume }), on(name));
    expect(await agent.getState(on(name))).toMatchObject({ next: [], interrupts: [] });
    return { effects, modelCalls, texts: textsOf(state).filter((text) => text !== "") };
  }

  test("a pause in a hook repeats neither the model call nor the hook before it", async () => {
    expect(await resumeAgent("hook", "Send the reply?", "yes")).toEqual({
      effects: ["review yes"],
      modelCalls: [],
      texts: ["Hello", "clerk is done"],
    });
  });

  test.each(["outerWrapper", "innerWrapper"] as const)("a pause in the %s keeps its tool's result", async (name) => {
    expect(await resumeAgent(name, "Keep the result?", "yes")).toEqual({
      effects: ["confirm yes"],
      modelCalls: ["clerk"],
      texts: ["Hello", "charge 5", "clerk is done"],
    });
  });

  test("a pause in a tool keeps the result of its task", async () => {
    expect(await resumeAgent("taskInTool", "Book it?", "yes")).toEqual({
      effects: ["book after reserve 12A: yes"],
      modelCalls: ["clerk"],
      texts: ["Hello", "book after reserve 12A: yes", "clerk is done"],
    });
  });

  test.each(["agentAsTool", "wrappedAgentAsTool"] as const)("the agent of %s does not charge again", async (name) => {
    expect(await resumeAgent(name, REFUND_REQUEST, APPROVE)).toEqual({
      effects: ["refund 20"],
      modelCalls: ["billing", "desk"],
      texts: ["Hello", "billing is done", "desk is done"],
    });
  });

  test("an agent in a hook does not charge again", async () => {
    expect(await resumeAgent("agentInHook", REFUND_REQUEST, APPROVE)).toEqual({
      effects: ["refund 20", "hook got: billing is done"],
      modelCalls: ["billing", "desk"],
      texts: ["Hello", "desk is done"],
    });
  });

  test("an agent in a swarm does not charge again", async () => {
    expect(await resumeAgent("swarm", REFUND_REQUEST, APPROVE)).toEqual({
      effects: ["refund 20"],
      modelCalls: ["billing"],
      texts: ["Hello", expect.stringContaining("billing"), "charge 5", "refund 20", "billing is done"],
    });
  });

  test("an agent under a supervisor does not charge again", async () => {
    expect(await resumeAgent("supervisor", REFUND_REQUEST, APPROVE)).toEqual({
      effects: ["refund 20"],
      modelCalls: ["billing", "supervisor"],
      texts: [
        "Hello",
        expect.stringContaining("billing"),
        "billing is done",
        "Transferred back to supervisor.",
        "supervisor is done",
      ],
    });
  });

  test("a needsApproval call runs once approved, and the finished call beside it does not", async () => {
    expect(await resumeAgent("needsApproval", REFUND_REQUEST, APPROVE)).toEqual({
      effects: ["refund 20"],
      modelCalls: ["clerk"],
      texts: ["Hello", "charge 5", "refund 20", "clerk is done"],
    });
  });

  test("a turn that humanInTheLoopMiddleware held runs once approved, and the turn before does not", async () => {
    const { effects, ...rest } = await resumeAgent("humanInTheLoop", REFUND_REQUEST, APPROVE);
    expect(effects.toSorted()).toEqual(["charge 7", "refund 20"]);
    expect(rest).toEqual({
      modelCalls: ["clerk"],
      texts: ["Hello", "charge 5", "charge 7", "refund 20", "clerk is done"],
    });
  });

  test("a node with two interrupts keeps the answer to the first", async () => {
    const { twoInterrupts } = stoppedProgram(storage.saver);
    expect((await twoInterrupts.getState(on("twoInterrupts"))).interrupts).toMatchObject([{ value: "Town?" }]);
    const state = await twoInterrupts.invoke(new Command({ resume: "London" }), on("twoInterrupts"));
    expect(state).toEqual({ notes: ["Ada", "London"] });
  });

  test("a half-met join fires when its other source has run", async () => {
    const { join, effects } = stoppedProgram(storage.saver);
    const state = await join.invoke(new Command({ resume: "yes" }), on("join"));
    expect(state).toEqual({ notes: ["a", "beforeB", "b yes", "c"] });
    expect(effects).toEqual(["b yes", "c"]);
  });

  test("a subgraph that paused after adding to a sum does not add again", async () => {
    const { sum, effects } = stoppedProgram(storage.saver);
    const state = await sum.invoke(new Command({ resume: "yes" }), on("sum"));
    // The parent had 5 and the child added 1.
    expect(state).toEqual({ sum: 6 });
    expect(effects).toEqual(["ask yes"]);
  });

  test("a child with checkpointer: true remembers its two turns", async () => {
    const { statefulChild, effects } = stoppedProgram(storage.saver);
    expect((await statefulChild.invoke({ item: "three" }, on("statefulChild"))).receipt).toBe("one,two,three");
    expect(effects).toEqual(["diary has 3"]);
  });

  /** The graphs, with the idempotency keys that their cut-off work gets now. */
  function withKeys() {
    const keys: string[] = [];
    return { keys, ...stoppedProgram(storage.saver, (_, key) => void keys.push(key)) };
  }
  const keyOfRelease = async (place: string) => (await storage.store.get<string>(["idempotency-keys"], place))?.value;

  test("a tool call that was cut off runs again under the same idempotency key", async () => {
    const { cutOffTool, effects, modelCalls, keys } = withKeys();
    const state = await cutOffTool.invoke(null, on("cutOffTool"));
    expect(textsOf(state)).toEqual(["Hello", "", "charge 5", "", "ship", "clerk is done"]);
    expect({ effects, modelCalls }).toEqual({ effects: ["ship"], modelCalls: ["clerk"] });
    expect(keys).toEqual([await keyOfRelease("ship")]);
  });

  test("a node that was cut off in its second child graph continues there, under the same key", async () => {
    const { twoChildren, effects, keys } = withKeys();
    expect(await twoChildren.invoke(null, on("twoChildren"))).toEqual({ notes: ["pay pen", "pay ink"] });
    expect(effects).toEqual(["send ink"]);
    expect(keys).toEqual([await keyOfRelease("send")]);
  });

  test("the store is searched by meaning with the vectors that it has", async () => {
    expect(await storage.store.search(["memories"], { query: "I am hungry" })).toMatchObject([
      { key: "food", score: 1 },
      { key: "travel", score: 0 },
    ]);
    expect(embedded).toEqual(["I am hungry"]);
  });
});
