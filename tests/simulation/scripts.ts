import { type BaseMessage, isToolMessage, type ToolCall } from "pawl";
import { type ScriptedModel, type ScriptedReply, scriptedModel } from "pawl/testing";
import type { Conversation } from "./program.ts";
import type { World } from "./world.ts";

export type Role = "lead" | "helper";

const REQUEST = /^Input (\d+): do job (\d+)\./;
const WORK = /job\d+\.(?:lead|helper)\.\d\.\d/g;

export const request = (nth: number, job: number): string => `Input ${nth}: do job ${job}.`;

/** What a tool answers when it has done a piece of work. */
export const receipt = (work: string): string => `done:${work};`;

export function latestRequest(messages: readonly BaseMessage[]): { nth: number; job: number } | undefined {
  const match = messages.findLast(({ type }) => type === "human")?.text.match(REQUEST);
  return match ? { nth: Number(match[1]), job: Number(match[2]) } : undefined;
}

export const signOff = (role: Role, nth: number): string => `The ${role} has finished input ${nth}.`;

/** The receipts in a history. The answer to a cancelled call of an agent names the work that the agent had finished. */
function receiptsIn(messages: readonly BaseMessage[]): Set<string> {
  return new Set(
    messages.flatMap((message) => {
      const fromAgent = isToolMessage(message) && message.tool_call_id.startsWith("helper@");
      return fromAgent ? (message.text.match(WORK)?.map(receipt) ?? []) : (message.text.match(/done:[^;]+;/g) ?? []);
    }),
  );
}

/** Makes each planned call that has no receipt, once for each input, and then turns to the other agent. */
function reply(program: Conversation, role: Role, messages: readonly BaseMessage[]): ScriptedReply {
  const { nth, job } = latestRequest(messages) ?? { nth: 0, job: 0 };
  const receipts = receiptsIn(messages);
  const answered = new Set(messages.filter(isToolMessage).map((message) => message.tool_call_id));
  const known = [...receipts].join(" ");

  function nextCalls(of: Role): ToolCall[] | undefined {
    const rounds = program[of].map((calls, round) =>
      calls.flatMap(({ tool, amount }, index) => {
        const work = `job${job}.${of}.${round}.${index}`;
        const id = `${work}@${nth}`;
        const settled = receipts.has(receipt(work)) || answered.has(id) || (tool === "forget" && nth > 1);
        return settled ? [] : [{ id, name: tool, args: { work, amount } }];
      }),
    );
    return rounds.find((calls) => calls.length > 0);
  }

  const own = nextCalls(role);
  if (own !== undefined) return { tool_calls: own };
  const other = role === "lead" ? "helper" : "lead";
  const handoff = { tool_calls: [{ id: `to-${other}@${nth}`, name: `transfer_to_${other}`, args: {} }] };
  if (program.shape === "swarm" && nextCalls(other) !== undefined) return handoff;
  if (program.shape === "supervisor" && role === "lead") {
    if (!messages.some(({ text }) => text.startsWith(signOff("helper", nth)))) return handoff;
  }
  if (program.shape === "agent-as-tool" && role === "lead" && !answered.has(`helper@${nth}`)) {
    return { tool_calls: [{ id: `helper@${nth}`, name: "helper", args: { task: `${request(nth, job)} ${known}` } }] };
  }
  return `${signOff(role, nth)} ${known}`;
}

/** A scripted model whose reply depends on its history alone. */
export function modelFor(world: World, program: Conversation, role: Role): ScriptedModel {
  async function script(messages: BaseMessage[]): Promise<ScriptedReply> {
    for (const { tool_call_id: id, text } of messages.filter(isToolMessage)) {
      if (!text.startsWith("done:")) continue;
      world.record.check("own-result", text === receipt(id.split("@")[0] as string), () => `${id} got ${text}`);
    }
    await world.scheduler.delay(`model ${role}`);
    return reply(program, role, messages);
  }
  return scriptedModel(script, { record: false });
}
