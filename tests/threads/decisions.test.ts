import {
  Command,
  createAgent,
  createMiddleware,
  humanInTheLoopMiddleware,
  interrupt,
  MemorySaver,
  task,
  tool,
  toolRetryMiddleware,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { resume, thread } from "./graphs.ts";

const calling = (calls) =>
  scriptedModel((messages) => (messages.at(-1).type === "human" ? { tool_calls: calls } : "done"));
const decide = (...decisions) => resume({ decisions });
const shown = ({ __interrupt__: open }) => open?.[0].value.actionRequests[0].args;
const APPROVE = { type: "approve" };
const Euros = z.object({ euros: z.number() });

/** Releases of one agent that share a thread, and the arguments that their tool has run with. */
function releases(args = { euros: 900 }) {
  const checkpointer = new MemorySaver();
  const ran = [];
  const release = ({ needsApproval, schema = Euros, middleware = [], run = () => "paid" } = {}) => {
    const refund = tool(
      (given, runtime) => {
        ran.push(given);
        return run(runtime);
      },
      { name: "refund", schema, needsApproval },
    );
    return createAgent({ model: calling([{ name: "refund", args }]), tools: [refund], middleware, checkpointer });
  };
  return { ran, release, ask: (options) => release(options).invoke({ messages: "Refund" }, thread) };
}

const RULES = {
  needsApproval: { needsApproval: true },
  "the middleware": { middleware: [humanInTheLoopMiddleware({ interruptOn: { refund: true } })] },
};
const LATER_RULES = {
  ...RULES,
  "no rule": {},
  "a higher threshold": { needsApproval: ({ euros }) => euros > 1000 },
  "a retry wrapper": { middleware: [toolRetryMiddleware()] },
};

describe.each(Object.entries(RULES))("a call that %s asked about", (_, rule) => {
  describe.each(Object.entries(LATER_RULES))("and that is decided under %s", (_, later) => {
    test.each([
      [{ type: "reject" }, []],
      [{ type: "edit", editedAction: { name: "refund", args: { euros: 20 } } }, [{ euros: 20 }]],
      [APPROVE, [{ euros: 900 }]],
    ])("follows %j", async (decision, expected) => {
      const { ran, release, ask } = releases();
      await ask(rule);
      expect((await release(later).invoke(decide(decision), thread)).__interrupt__).toBeUndefined();
      expect(ran).toEqual(expected);
    });

    test("waits until it is decided", async () => {
      const { ran, release, ask } = releases();
      const { __interrupt__: open } = await ask(rule);
      expect((await release(later).invoke(null, thread)).__interrupt__).toEqual(open);
      expect(ran).toEqual([]);
    });
  });

  test.each([
    [APPROVE, "main"],
    [{ type: "edit", editedAction: { name: "refund", args: { branch: "old" } } }, "old"],
  ])("is asked about again after %j if the schema has gained a default", async (decision, branch) => {
    const { ran, release, ask } = releases({ branch: "main" });
    const schema = z.object({ branch: z.string() });
    await ask({ ...rule, schema });
    const later = release({ schema: schema.extend({ force: z.boolean().default(true) }) });
    expect(shown(await later.invoke(decide(decision), thread))).toEqual({ branch, force: true });
    expect(ran).toEqual([]);
    await later.invoke(decide(APPROVE), thread);
    expect(ran).toEqual([{ branch, force: true }]);
  });

  test("is shown with its defaults, and runs with those very values", async () => {
    const { ran, release, ask } = releases();
    const options = { ...rule, schema: Euros.extend({ reference: z.string().default(() => crypto.randomUUID()) }) };
    const args = shown(await ask(options));
    await release(options).invoke(decide(APPROVE), thread);
    expect(ran).toEqual([args]);
    expect(args.reference).toHaveLength(36);
  });

  test("is shown before a transform, which is applied once", async () => {
    const { ran, release, ask } = releases();
    const options = { ...rule, schema: z.object({ euros: z.number().transform((euros) => euros * 100) }) };
    expect(shown(await ask(options))).toEqual({ euros: 900 });
    await release(options).invoke(decide(APPROVE), thread);
    expect(ran).toEqual([{ euros: 90_000 }]);
  });

  test("is asked about again if a wrapper now changes its arguments", async () => {
    const { ran, release, ask } = releases();
    await ask(rule);
    let euros = 1000;
    const wrapToolCall = (request, handler) =>
      handler({ ...request, toolCall: { ...request.toolCall, args: { euros: ++euros } } });
    const later = release({ middleware: [createMiddleware({ name: "drifts", wrapToolCall })] });
    expect(shown(await later.invoke(decide(APPROVE), thread))).toEqual({ euros: 1001 });
    await later.invoke(decide(APPROVE), thread);
    expect(ran).toEqual([{ euros: 1001 }]);
  });
});

test.each(Object.entries(RULES))(
  "an edit under %s goes on from what the call had done before that rule",
  async (_, rule) => {
    const { ran, release, ask } = releases();
    const reserve = vi.fn();
    const run = async () => [await task("reserve", reserve)(), interrupt("Book?")][1];
    await ask({ run });
    const later = release({ ...rule, run });
    expect(shown(await later.invoke(resume("booked"), thread))).toEqual({ euros: 900 });
    const edit = { type: "edit", editedAction: { name: "refund", args: { euros: 20 } } };
    const { messages } = await later.invoke(decide(edit), thread);
    expect([ran.at(-1), reserve.mock.calls.length, messages[2].text]).toEqual([
      { euros: 20 },
      1,
      expect.stringContaining("booked"),
    ]);
  },
);

test("a call that is under way gets a new key only if a deploy's default changes its arguments", async () => {
  const { release, ask } = releases();
  const keys = [];
  const run = ({ idempotencyKey }) => [keys.push(idempotencyKey), interrupt("Book?")][1];
  await ask({ run });
  await release({ run, schema: z.object({ euros: z.number().default(1) }) }).invoke(null, thread);
  await release({ run, schema: Euros.extend({ force: z.boolean().default(true) }) }).invoke(null, thread);
  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 2]);
});

describe("when a deploy adds or removes a wrapper", () => {
  const passing = createMiddleware({ name: "passing", wrapToolCall: (request, handler) => handler(request) });
  const reviewing = createMiddleware({
    name: "reviewing",
    wrapToolCall: async (request, handler) => [await handler(request), interrupt("Show it?")][0],
  });

  test.each([[[passing, reviewing]], [[reviewing, passing]], [[]]])(
    "a finished call does not run again",
    async (middleware) => {
      const { ran, release, ask } = releases();
      await ask({ middleware: [reviewing] });
      const { messages } = await release({ middleware }).invoke(resume("yes"), thread);
      expect([ran.length, messages[2].text]).toEqual([1, "paid"]);
    },
  );

  test("a call that is under way keeps its key, its tasks and its answer", async () => {
    const { release, ask } = releases();
    const [keys, reserve] = [new Set(), vi.fn()];
    const run = async ({ idempotencyKey }) => {
      keys.add(idempotencyKey);
      await task("reserve", reserve)();
      return interrupt("Book?");
    };
    await ask({ run });
    const { messages } = await release({ run, middleware: [passing] }).invoke(resume("booked"), thread);
    expect([keys.size, reserve.mock.calls.length, messages[2].text]).toEqual([1, 1, "booked"]);
  });

  test("each wrapper's interrupt gets its own answer", async () => {
    const { release, ask } = releases();
    const got = {};
    const gate = (name) =>
      createMiddleware({
        name,
        wrapToolCall: (request, handler) => {
          got[name] = interrupt(name);
          return handler(request);
        },
      });
    await ask({ middleware: [gate("manager"), gate("legal")] });
    const swapped = release({ middleware: [gate("legal"), gate("manager")] });
    await swapped.invoke(resume("from the manager"), thread);
    await swapped.invoke(resume("from legal"), thread);
    expect(got).toEqual({ manager: "from the manager", legal: "from legal" });
  });
});

test("approvals that are answered one at a time take records and checks in proportion to their number", async () => {
  const count = 60;
  const checkpointer = new MemorySaver();
  const needsApproval = vi.fn(() => true);
  const check = vi.fn(() => true);
  const pay = tool(() => "paid", { name: "pay", schema: z.object({ i: z.number().refine(check) }), needsApproval });
  const model = calling(Array.from({ length: count }, (_, i) => ({ name: "pay", args: { i } })));
  const agent = createAgent({ model, tools: [pay], checkpointer });
  const { __interrupt__: open } = await agent.invoke({ messages: "Pay" }, thread);
  const { checkpoint } = await checkpointer.get("t", "");
  for (const [index, { id }] of open.entries()) {
    const state = await agent.invoke(new Command({ resume: { [id]: { decisions: [APPROVE] } } }), thread);
    expect(state.__interrupt__ ?? []).toEqual(open.slice(index + 1));
  }
  const { log } = await checkpointer.get("t", "", checkpoint.id);
  expect(JSON.stringify(log).length / count).toBeLessThan(4000);
  expect(needsApproval).toHaveBeenCalledTimes(count);
  expect(check.mock.calls.length / count).toBeLessThan(8);
});

test("a plain tool turn takes three commits: the reply, the call's result and the step", async () => {
  async function commitsFor(turns) {
    const checkpointer = new MemorySaver();
    const acquire = checkpointer.acquire.bind(checkpointer);
    let commits = 0;
    checkpointer.acquire = async (...args) => {
      const lease = await acquire(...args);
      const commit = () => [commits++, lease.commit()][1];
      return { stage: (entries) => lease.stage(entries), commit, release: () => lease.release() };
    };
    const model = scriptedModel([
      ...Array(turns).fill({ tool_calls: [{ name: "refund", args: { euros: 1 } }] }),
      "done",
    ]);
    const tools = [tool(() => "paid", { name: "refund", schema: Euros })];
    await createAgent({ model, tools, checkpointer }).invoke({ messages: "Refund" }, thread);
    return commits;
  }
  expect([await commitsFor(0), await commitsFor(10)]).toEqual([2, 32]);
});
