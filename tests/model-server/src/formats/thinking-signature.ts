import { createHash } from "node:crypto";
import { type Json, REASONING_SEAL } from "../script.ts";

/** The Claude models that bind a thinking block to what came before it, and that cannot be forced to call a tool. */
export const BINDING_MODELS = /claude-(fable-5-[12]|(opus|sonnet)-5-5)/;

/** Anthropic takes text as a short form of one text block. */
export const blocksOf = (content: Json = []): Json[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;

/** Anthropic joins the messages of one role that follow each other. */
export function turnsOf(messages: Json[]): { role: string; content: Json[] }[] {
  const turns: { role: string; content: Json[] }[] = [];
  for (const { role, content } of messages) {
    const last = turns.at(-1);
    if (last?.role === role) last?.content.push(...blocksOf(content));
    else turns.push({ role, content: [...blocksOf(content)] });
  }
  return turns;
}

/** Leaves out what the model does not see: cache marks, transport options and the order of keys. */
function canonical(key: string, value: Json): Json {
  if (key === "cache_control" || key === "eager_input_streaming") return undefined;
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const fields = value.type === "tool_result" ? { ...value, content: blocksOf(value.content) } : value;
  return Object.fromEntries(Object.entries(fields).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The signature of a thinking block that follows `earlier` in a request with this model, system prompt and tools. */
export function thinkingSignature({ model, system, tools = [] }: Json, earlier: Json[]): string {
  if (!BINDING_MODELS.test(model)) return REASONING_SEAL;
  const before = turnsOf(earlier);
  // A reply that continues a paused one is part of the same turn.
  if (before.at(-1)?.role === "assistant") before.pop();
  const prefix = JSON.stringify([blocksOf(system), tools, before], canonical);
  return `${REASONING_SEAL}-${createHash("sha256").update(prefix).digest("hex").slice(0, 16)}`;
}
