import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type BaseCheckpointSaver, createReactAgent, interrupt, isToolMessage, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import * as z from "zod";

const Refund = z.object({ order: z.string(), cents: z.number().int().positive() });

export const REQUEST = "Order 1042 arrived broken. Please refund the $49.00.";

/** A scripted model, which knows only REQUEST: it asks for the refund, and then passes on the result. */
const model = scriptedModel((messages) => {
  const last = messages.at(-1);
  return last && isToolMessage(last)
    ? last.text
    : { tool_calls: [{ name: "refund", args: { order: "1042", cents: 4900 } }] };
});

/** An agent that asks before it pays. A file in the folder `payments` stands in for each payment. */
export function refundAgent(checkpointer: BaseCheckpointSaver, payments: string) {
  const refund = tool(
    async ({ order, cents }, { idempotencyKey }) => {
      const amount = `$${(cents / 100).toFixed(2)}`;
      const approved = interrupt(`Refund ${amount} for order ${order}?`, { responseSchema: z.boolean() });
      if (!approved) return `The refund for order ${order} was rejected. Nothing was paid.`;
      // If the process dies here, the call runs again with the same key, so it makes no second payment.
      await mkdir(payments, { recursive: true });
      await writeFile(join(payments, `${idempotencyKey}.json`), JSON.stringify({ order, cents }));
      return `Refunded ${amount} for order ${order}.`;
    },
    { name: "refund", description: "Pays a customer back, once a person has approved it.", schema: Refund },
  );
  return createReactAgent({ model, tools: [refund], checkpointer });
}
