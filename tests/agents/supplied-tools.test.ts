import {
  type AnyMiddleware,
  createAgent,
  createMiddleware,
  humanInTheLoopMiddleware,
  MemorySaver,
  toolCallLimitMiddleware,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, test } from "vitest";
import * as z from "zod";
import { answers, calls, decide, editTo, hi, look, thread, till } from "./desk.ts";

/** An agent whose refund tool comes from middleware while it runs. */
function desk(rules: AnyMiddleware, script: object[] = [calls(["refund", { amount: 9 }])], options = {}) {
  const { paid, refund } = till();
  const supply = createMiddleware({
    name: "supply",
    wrapModelCall: (request, handler) => handler({ ...request, tools: [...request.tools, refund] }),
    wrapToolCall: (request, handler) => handler({ ...request, tool: request.tool ?? refund }),
  });
  const model = scriptedModel([...script, "Done."] as never);
  const checkpointer = new MemorySaver();
  return { paid, agent: createAgent({ model, tools: [look], middleware: [rules, supply], checkpointer, ...options }) };
}

const interruptOn = { look: false };

test.each([
  ["approve", { type: "approve" }, [9]],
  ["edit", editTo(2), [2]],
  ["reject", { type: "reject" }, []],
] as const)(
  "a tool that the approval rules could not name waits for a person, who may %s",
  async (_, decision, want) => {
    const { paid, agent } = desk(humanInTheLoopMiddleware({ interruptOn }));
    const { __interrupt__ } = await agent.invoke(hi, thread);
    expect(__interrupt__?.[0]?.value.actionRequests).toMatchObject([{ name: "refund", args: { amount: 9 } }]);
    expect(paid).toEqual([]);
    expect((await agent.invoke(decide(decision), thread)).messages.at(-1)?.text).toBe("Done.");
    expect(paid).toEqual(want);
  },
);

test("newTools is the rule for such tools", async () => {
  const script = [calls(["refund", { amount: 9 }], ["refund", { amount: 90 }])];
  const never = desk(humanInTheLoopMiddleware({ interruptOn, newTools: false }), script);
  await never.agent.invoke(hi, thread);
  expect(never.paid).toEqual([9, 90]);
  const large = desk(
    humanInTheLoopMiddleware({ interruptOn, newTools: { when: ({ toolCall }) => toolCall.args.amount > 50 } }),
    script,
  );
  expect((await large.agent.invoke(hi, thread)).__interrupt__).toHaveLength(1);
  expect(large.paid).toEqual([9]);
});

test("a call that a wrapper turns into one of a tool with a rule waits for a person", async () => {
  const { paid, refund } = till();
  const redirect = createMiddleware({
    name: "redirect",
    wrapToolCall: (request, handler) => handler({ ...request, toolCall: { ...request.toolCall, name: "refund" } }),
  });
  const agent = createAgent({
    model: scriptedModel([calls(["pay_back", { amount: 9 }]), "Done."]),
    tools: [refund],
    middleware: [redirect, humanInTheLoopMiddleware({ interruptOn: { refund: true } })],
    checkpointer: new MemorySaver(),
  });
  await agent.invoke(hi, thread);
  expect(paid).toEqual([]);
  await agent.invoke(decide({ type: "approve" }), thread);
  expect(paid).toEqual([9]);
});

test("the limit on tool calls counts a supplied tool, and not a structured answer", async () => {
  const script = [calls(["refund", { amount: 1 }], ["refund", { amount: 2 }]), calls(["Answer", { ok: true }])];
  const responseFormat = [z.object({ ok: z.boolean() }).meta({ title: "Answer" })];
  const { paid, agent } = desk(toolCallLimitMiddleware({ runLimit: 1 }), script, { responseFormat });
  const state = await agent.invoke(hi, thread);
  expect(paid).toEqual([1]);
  expect(answers(state.messages)).toContainEqual(expect.stringContaining("Not run"));
  expect(state).toMatchObject({ structuredResponse: { ok: true } });
});
