import { type BaseMessage, Command, type Decision, type ToolCall, tool } from "pawl";
import * as z from "zod";

export const thread = { configurable: { thread_id: "t" } };
export const hi = { messages: "hi" };

/** A scripted reply that makes these calls. */
export const calls = (...list: [name: string, args?: object][]): { tool_calls: ToolCall[] } => ({
  tool_calls: list.map(([name, args = {}]) => ({ name, args })),
});

export const answers = (messages: readonly BaseMessage[] = []): string[] =>
  messages.filter(({ type }) => type === "tool").map(({ text }) => text);

export const decide = (...decisions: Decision[]) => new Command({ resume: { decisions } });

export const editTo = (amount: unknown): Decision => ({
  type: "edit",
  editedAction: { name: "refund", args: { amount } },
});

export const look = tool(() => "seen", { name: "look" });

/** A refund tool, and what it has paid. It takes nothing over 1,000, by a check that JSON Schema cannot state. */
export function till(needsApproval?: boolean | ((args: { amount: number }) => boolean)) {
  const paid: number[] = [];
  const schema = z.object({ amount: z.number().refine(async (amount) => amount <= 1000, "too much") });
  const pay = ({ amount }: { amount: number }): string => {
    paid.push(amount);
    return `paid ${amount}`;
  };
  return { paid, refund: tool(pay, { name: "refund", schema, needsApproval }) };
}
