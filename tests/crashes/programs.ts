import { setTimeout as delay } from "node:timers/promises";
import { type Checkpointer, createReactAgent, isToolMessage, MessagesAnnotation, START, StateGraph, tool } from "pawl";
import { PostgresSaver } from "pawl/postgres";
import { SqliteSaver } from "pawl/sqlite";
import { scriptedModel } from "pawl/testing";
import * as z from "zod";

/** Takes a PostgreSQL URL or the path of a SQLite file. */
export const openSaver = (database: string) =>
  (database.startsWith("postgres:") ? PostgresSaver : SqliteSaver).fromConnString(database);

export const onThread = (id: string) => ({ configurable: { thread_id: id } });

/** What a program tells the world outside, which a crash does not undo. */
export type Report =
  | { kind: "ready" }
  | { kind: "started"; invoice: number; key: string }
  | { kind: "ended"; receipt: string }
  | { kind: "shown"; text: string }
  | { kind: "failed"; code: string; message: string };

export const INVOICES = 12;
export const AT_ONCE = 3;

/**
 * An agent with a scripted model, which pays the invoices three at a time. Every attempt gives a receipt of its own.
 * The payment of `stuckAt` never ends. Running it again on its thread continues it.
 */
export async function payInvoices(
  checkpointer: Checkpointer,
  thread: string,
  report: (report: Report) => void,
  stuckAt = -1,
) {
  const pay = tool(
    async ({ invoice }, { idempotencyKey }) => {
      report({ kind: "started", invoice, key: idempotencyKey });
      await delay(invoice === stuckAt ? 3_600_000 : (invoice * 5) % 7);
      const receipt = `receipt ${invoice} ${crypto.randomUUID()}`;
      report({ kind: "ended", receipt });
      return receipt;
    },
    { name: "pay", schema: z.object({ invoice: z.number() }) },
  );
  const model = scriptedModel((messages) => {
    const paid = messages.filter(isToolMessage).length;
    if (paid >= INVOICES) return `Paid ${paid}.`;
    return {
      tool_calls: Array.from({ length: AT_ONCE }, (_, nth) => ({ name: "pay", args: { invoice: paid + nth } })),
    };
  });
  const agent = createReactAgent({ model, tools: [pay], checkpointer });
  const config = { ...onThread(thread), idempotencyKey: "the only request", streamMode: "values" as const };
  for await (const { messages } of await agent.stream({ messages: "Pay." }, config)) {
    for (const { text } of messages.slice(-AT_ONCE).filter(isToolMessage)) report({ kind: "shown", text });
  }
  return (await agent.getState(onThread(thread))).values.messages;
}

/** A chat that answers each message with the number of messages that it saw. */
export const counter = (checkpointer: Checkpointer) =>
  new StateGraph(MessagesAnnotation)
    .addNode("count", ({ messages }) => ({ messages: { role: "assistant", content: String(messages.length) } }))
    .addEdge(START, "count")
    .compile({ checkpointer });

/** The texts that `counter` holds after the given messages. */
export const counted = (texts: string[]): string[] => texts.flatMap((text, turn) => [text, String(2 * turn + 1)]);

export async function textsOf(checkpointer: Checkpointer, thread: string): Promise<string[]> {
  const { values } = await counter(checkpointer).getState(onThread(thread));
  return (values.messages ?? []).map(({ text }) => text);
}
