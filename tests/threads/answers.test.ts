import { getIdempotencyKey, interrupt, MemorySaver, START, StateGraph, task } from "pawl";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { chain, fan, historyOf, resume, SAVERS, State, say, thread } from "./graphs.ts";

describe.each(SAVERS)("on %s", (_, saver) => {
  const compile = async (builder) => builder.compile({ checkpointer: await saver() });

  test.each(["one node", "two nodes"])(
    "of two bare answers at once, the second does not reach the next interrupt of %s",
    async (shape) => {
      const ask = (amount) => `${amount}: ${interrupt(`pay ${amount}?`)}`;
      const nodes =
        shape === "one node"
          ? { both: () => ({ log: [ask(5), ask(5000)] }) }
          : { small: () => ({ log: [ask(5)] }), large: () => ({ log: [ask(5000)] }) };
      const graph = await compile(chain(nodes));
      await graph.invoke({}, thread);
      const [first, second] = await Promise.allSettled([1, 2].map(() => graph.invoke(resume("yes"), thread)));
      expect([first.status, second.reason?.code]).toEqual(["fulfilled", "NOTHING_TO_RESUME"]);
      expect((await graph.getState(thread)).interrupts).toMatchObject([{ value: "pay 5000?" }]);
    },
  );

  test("an answer does not reach an interrupt with another value, and waits for its own", async () => {
    let names = ["test-db"];
    const graph = await compile(
      chain({ drop: () => ({ log: names.map((name) => `${name}: ${interrupt(`Drop ${name}?`)}`) }) }),
    );
    const [asked] = (await graph.invoke({}, thread)).__interrupt__;
    names = ["prod-db", "test-db"];
    const [next] = (await graph.invoke(resume({ [asked.id]: "yes" }), thread)).__interrupt__;
    expect(next.value).toBe("Drop prod-db?");
    await expect(graph.invoke(resume({ [asked.id]: "yes" }), thread)).rejects.toMatchObject({
      code: "UNKNOWN_INTERRUPT",
    });
    expect((await graph.invoke(resume("no"), thread)).log).toEqual(["prod-db: no", "test-db: yes"]);
  });

  describe("a branch that was left while it waited", () => {
    async function forked(nodes) {
      const graph = await compile(nodes);
      const { __interrupt__: open } = await graph.invoke({}, thread);
      const { config } = await graph.getState(thread);
      await graph.invoke({ log: ["other"] }, (await historyOf(graph)).at(-1).config);
      return { graph, open, config };
    }

    test("goes on with its own keys when it is answered, and is then closed", async () => {
      const keys = [];
      const pay = task("pay", () => {
        keys.push(getIdempotencyKey());
        return interrupt("Pay?");
      });
      const { graph, config } = await forked(
        chain({ inner: chain({ pay: async () => ({ log: [await pay()] }) }).compile() }),
      );
      expect((await graph.invoke(resume("yes"), config)).log).toEqual(["yes"]);
      expect(keys[2]).toBe(keys[0]);
      expect((await graph.getState(thread)).values.log).toEqual(["yes"]);
      await expect(graph.invoke(resume("yes"), config)).rejects.toMatchObject({ code: "ALREADY_ANSWERED" });
      const history = await historyOf(graph);
      const parents = new Set(history.map(({ parentConfig }) => parentConfig?.configurable.checkpoint_id));
      expect(history.filter((state) => !parents.has(state.config.configurable.checkpoint_id))).toHaveLength(2);
    });

    test("takes its answers one at a time under the same checkpoint id", async () => {
      const ask = (name) => () => ({ log: [`${name} ${interrupt(name)}`] });
      const { graph, open, config } = await forked(fan({ a: ask("a"), b: ask("b") }));
      for (const { id } of open) await graph.invoke(resume({ [id]: "yes" }), config);
      expect(await graph.getState(thread)).toMatchObject({ values: { log: ["a yes", "b yes"] }, next: [] });
    });

    test("forks once for another answer, however often that is sent", async () => {
      const { graph, config } = await forked(chain({ ask: () => ({ log: [interrupt("?")] }) }));
      await graph.invoke(resume("yes"), config);
      expect((await graph.invoke(resume("no"), config)).log).toEqual(["no"]);
      await expect(graph.invoke(resume("no"), config)).rejects.toMatchObject({ code: "ALREADY_ANSWERED" });
    });
  });

  test("continuing without a key of the stopped run's context is refused, whatever its default", async () => {
    const context = z.object({ customer: z.string().default("guest"), tone: z.string().default("dry") });
    const node = (_, runtime) => ({ log: [interrupt("?"), runtime.context.customer] });
    const checkpointer = await saver();
    const graph = new StateGraph({ state: State, context })
      .addNode("node", node)
      .addEdge(START, "node")
      .compile({ checkpointer });
    const ada = { ...thread, context: { customer: "ada" } };
    await graph.invoke({}, ada);
    await graph.updateState(thread, { data: 1 });
    const before = await checkpointer.get("t", "");
    for (const input of [resume("yes"), null]) {
      await expect(graph.invoke(input, thread)).rejects.toMatchObject({
        code: "MISSING_CONTEXT",
        message: expect.stringContaining('"customer"'),
      });
    }
    expect(await checkpointer.get("t", "")).toEqual(before);
    expect(JSON.stringify(before)).not.toContain('ada"');
    expect((await graph.invoke(resume("yes"), ada)).log).toEqual(["yes", "ada"]);
    expect((await graph.invoke({}, thread)).__interrupt__).toHaveLength(1);
  });
});

describe("an interrupt whose value changes on each restart", () => {
  const stamped = (checkpointer, options) => {
    let time = 0;
    return chain({ first: say("first"), ask: () => ({ log: [interrupt({ at: ++time }, options)] }) }).compile({
      checkpointer,
    });
  };

  test("is asked once more, and then fails with the ways out", async () => {
    const checkpointer = new MemorySaver();
    const graph = stamped(checkpointer);
    await graph.invoke({}, thread);
    expect((await graph.invoke(resume("yes"), thread)).__interrupt__).toMatchObject([{ value: { at: 2 } }]);
    await expect(graph.invoke(resume("yes"), thread)).rejects.toMatchObject({
      code: "UNSTABLE_INTERRUPT",
      message: expect.stringMatching(/key.*task\(\)/),
    });
    const mended = stamped(checkpointer, { key: "go" });
    await mended.invoke(null, thread);
    expect((await mended.invoke(resume("yes"), thread)).log).toEqual(["first", "yes"]);
  });

  test("keeps its id and gets its answer if it has a key", async () => {
    const graph = stamped(new MemorySaver(), { key: "go" });
    const [{ id }] = (await graph.invoke({}, thread)).__interrupt__;
    expect((await graph.invoke(null, thread)).__interrupt__).toEqual([{ id, value: { at: 2 } }]);
    expect((await graph.invoke(resume({ [id]: "yes" }), thread)).log).toEqual(["first", "yes"]);
  });
});
