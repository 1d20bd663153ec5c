import { type BaseMessage, isAIMessage, isHumanMessage, isToolMessage, type ToolMessage } from "pawl";
import type { ScriptedReply } from "pawl/testing";
import type { Order } from "./shop.ts";
import type { Refund, Resolution } from "./tools.ts";

const HINT = 'I am a scripted model. Try "Refund 1041 and 1042" or "Remember that I prefer email".';

const call = (name: string, args: Record<string, unknown> = {}) => ({ tool_calls: [{ name, args }] });
const dollars = (cents: number): string => `$${(cents / 100).toFixed(2)}`;

/** The customer's latest message, and what has happened since. */
function turnOf(messages: BaseMessage[]) {
  const turn = messages.slice(messages.findLastIndex(isHumanMessage));
  const text = turn[0]?.text ?? "";
  return {
    text,
    numbers: [...new Set(text.match(/\b\d{4}\b/g))].map(Number),
    calls: turn.filter(isAIMessage).flatMap(({ tool_calls }) => tool_calls ?? []),
    results: (tool: string): ToolMessage[] => turn.filter(isToolMessage).filter(({ name }) => name === tool),
  };
}

const noteIn = (text: string): string | undefined => text.match(/^remember (?:that )?(.+)/is)?.[1];
const wantsRefund = (text: string): boolean => !noteIn(text) && /refund/i.test(text) && /\b\d{4}\b/.test(text);

const describe = ({ id, item, status, paid, refunded }: Order): string =>
  `${id}: ${item}, ${dollars(paid)}, ${status}${refunded ? `, ${dollars(refunded)} refunded` : ""}`;

/** The script that stands in for the front desk's model. Each reply is worked out from the tool results so far. */
export function frontDeskScript(messages: BaseMessage[]): ScriptedReply {
  const { text, results } = turnOf(messages);
  if (wantsRefund(text)) return call("transfer_to_refunds");

  const note = noteIn(text);
  if (note) {
    const [saved] = results("save_memory");
    if (!saved) return call("save_memory", { text: note });
    return saved.status === "error" ? `I could not save that. ${saved.text}` : `Noted: ${note}`;
  }

  const [listed] = results("list_orders");
  const [recalled] = results("search_memories");
  if (!listed || !recalled)
    return { tool_calls: ["list_orders", "search_memories"].map((name) => ({ name, args: {} })) };
  const failed = [listed, recalled].find(({ status }) => status === "error");
  if (failed) return `I could not answer, because ${failed.name} failed. ${failed.text}`;
  const orders: Order[] = JSON.parse(listed.text);
  const memories: { text: string }[] = JSON.parse(recalled.text);
  return [
    orders.length > 0 ? ["Your orders:", ...orders.map(describe)].join("\n") : "You have no orders.",
    ...new Set(memories.map((memory) => `You told me: ${memory.text}`)),
    HINT,
  ].join("\n\n");
}

/** The script that stands in for the refund agent's model. It asks for all that is left of each order named. */
export function refundsScript(messages: BaseMessage[]): ScriptedReply {
  const { text, numbers, calls, results } = turnOf(messages);
  if (!wantsRefund(text)) return call("transfer_to_front_desk");
  const [listed] = results("list_orders");
  if (!listed) return call("list_orders");
  if (listed.status === "error") {
    const declined = numbers.map((order) => ({ order, reason: `The orders could not be read. ${listed.text}` }));
    return call("Resolution", { refunded: [], declined } satisfies Resolution);
  }

  const orders: Order[] = JSON.parse(listed.text);
  const due: Refund[] = orders
    .filter(({ id, paid, refunded }) => numbers.includes(id) && refunded < paid)
    .map(({ id, paid, refunded }) => ({ order: id, cents: paid - refunded }));
  const outcomes = results("refund");
  if (due.length > 0 && outcomes.length === 0) return { tool_calls: due.map((args) => ({ name: "refund", args })) };

  const refunded: Refund[] = outcomes.filter(({ status }) => status !== "error").map(({ text }) => JSON.parse(text));
  const reasonFor = (order: number): string => {
    const asked = calls.find(({ name, args }) => name === "refund" && args.order === order);
    const outcome = outcomes.find(({ tool_call_id }) => tool_call_id === asked?.id);
    if (outcome) return outcome.text;
    if (due.some((refund) => refund.order === order)) return "The reviewer changed the call to another order.";
    return "This customer has no such order with anything left to refund.";
  };
  const declined = numbers
    .filter((order) => !refunded.some((refund) => refund.order === order))
    .map((order) => ({ order, reason: reasonFor(order) }));
  return call("Resolution", { refunded, declined } satisfies Resolution);
}
