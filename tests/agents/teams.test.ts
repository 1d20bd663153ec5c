import { createAgent, createHandoffTool, createSupervisor, createSwarm, MemorySaver } from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import { scriptedModel } from "pawl/testing";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { answers, calls, decide, editTo, hi, look, thread, till } from "./desk.ts";

function billing(...later: string[]) {
  const { paid, refund } = till(true);
  const model = scriptedModel([calls(["refund", { amount: 120 }]), "Refund sent.", ...later]);
  return { paid, model, agent: createAgent({ name: "billing", model, tools: [refund] }) };
}

const toBilling = createHandoffTool({ agentName: "billing" });

describe.each([
  ["MemorySaver", () => new MemorySaver()],
  ["SqliteSaver", () => SqliteSaver.fromConnString(":memory:")],
])("on %s", (_, saver) => {
  test("an agent used as a tool pauses for approval, resumes where it stood, and streams its tokens", async () => {
    const { agent, paid, model } = billing();
    const lead = createAgent({
      model: scriptedModel([calls(["billing", { task: "Refund" }]), "Done."]),
      tools: [agent.asTool()],
      checkpointer: saver(),
    });
    expect((await lead.invoke(hi, thread)).__interrupt__?.[0]?.value.actionRequests[0].name).toBe("refund");
    let nested = "";
    for await (const [path, [chunk]] of await lead.stream(decide(editTo(20)), {
      ...thread,
      streamMode: "messages",
      subgraphs: true,
    })) {
      if (path[0]?.startsWith("tools:") && chunk.type === "ai") nested += chunk.text;
    }
    expect([paid, nested, model.calls.length]).toEqual([[20], "Refund sent.", 2]);
    expect(answers((await lead.getState(thread)).values.messages)).toEqual(["Refund sent."]);
  });

  test("a swarm answers the call beside a handoff, resumes in the new agent, and starts the next turn there", async () => {
    const { agent, paid } = billing("Still billing.");
    const desk = createAgent({
      name: "desk",
      model: scriptedModel([calls(["transfer_to_billing"], ["look"])]),
      tools: [toBilling, look],
    });
    const swarm = createSwarm({ agents: [desk, agent], defaultActiveAgent: "desk" }).compile({ checkpointer: saver() });
    await swarm.invoke(hi, thread);
    await swarm.invoke(decide({ type: "approve" }), thread);
    const { messages, activeAgent } = await swarm.invoke(hi, thread);
    expect(answers(messages)).toEqual(["Transferred to billing.", "seen", "paid 120"]);
    expect([paid, activeAgent, messages.length, messages.at(-1)?.text]).toEqual([
      [120],
      "billing",
      9,
      "Still billing.",
    ]);
  });

  test.each([
    ["last_message", false],
    ["full_history", true],
  ] as const)("a supervisor gets an agent's %s after an approval", async (outputMode, seesTools) => {
    const { agent, paid } = billing();
    const model = scriptedModel([calls(["transfer_to_billing"]), "All done."]);
    const team = createSupervisor({ agents: [agent], model, outputMode }).compile({ checkpointer: saver() });
    await team.invoke(hi, thread);
    const { messages } = await team.invoke(decide({ type: "approve" }), thread);
    expect([paid, messages.at(-1)?.text, answers(messages).includes("paid 120")]).toEqual([
      [120],
      "All done.",
      seesTools,
    ]);
    expect(model.calls[1]?.messages.map(({ text }) => text)).toContain("Refund sent.");
  });
});

test("an agent tool takes its own schema, and returns a structured answer", async () => {
  const model = scriptedModel([calls(["extract-1", { ok: true }])]);
  const checker = createAgent({ model, responseFormat: z.object({ ok: z.boolean() }) }).withConfig({ tags: ["check"] });
  expect(await checker.asTool({ name: "check", schema: z.object({ order: z.number() }) }).invoke({ order: 7 })).toEqual(
    { ok: true },
  );
  expect(model.calls[0]?.messages[0]?.text).toBe('{"order":7}');
});

test("a handoff to an agent that the swarm lacks is refused when it is built", () => {
  const desk = createAgent({ name: "desk", model: scriptedModel([]), tools: [toBilling] });
  expect(() => createSwarm({ agents: [desk], defaultActiveAgent: "desk" })).toThrow('hands over to "billing"');
});

test("agents with names in any script get handoff tools of their own", async () => {
  const worker = (name: string) => createAgent({ name, model: scriptedModel([`From ${name}`]) });
  const model = scriptedModel((messages, { tools }) =>
    messages.length === 1 ? calls([tools[1]?.name as string]) : "Done.",
  );
  const team = createSupervisor({ model, agents: ["退款", "物流", "Café", "Fee Desk"].map(worker) }).compile();
  expect((await team.invoke(hi)).messages.map(({ text }) => text)).toContain("From 物流");
  expect(["Fee Desk", "Fees"].map((name) => worker(name).asTool().name)).toEqual(["fee_desk", "Fees"]);
  expect(model.calls[0]?.tools.map(({ name }) => name).join(" ")).toMatch(
    /^(transfer_to_agent_\w+ ){2}transfer_to_cafe_\w+ transfer_to_fee_desk$/,
  );
});
