import { randomUUID } from "node:crypto";
import { createMemoryTools, type ToolRuntime, tool } from "pawl";
import * as z from "zod";
import type { Shop } from "./shop.ts";

/** Who is writing. It comes from the caller, so the model cannot reach another customer's orders or memories. */
export const Context = z.object({
  customer: z.string().min(1).default("ada").describe("The signed-in customer. The sample shop has ada and ben."),
});
type Context = z.infer<typeof Context>;
type Runtime = ToolRuntime<unknown, Context>;

export const Refund = z.object({
  order: z.number().int().describe("The order's number"),
  cents: z.number().int().positive().describe("How much to pay back"),
});
export type Refund = z.infer<typeof Refund>;

export const Resolution = z
  .object({ refunded: z.array(Refund), declined: z.array(z.object({ order: z.number().int(), reason: z.string() })) })
  .meta({ title: "Resolution", description: "What came of the customer's request for refunds." });
export type Resolution = z.infer<typeof Resolution>;

export const memoryTools = createMemoryTools<Context>({ namespace: ({ customer }) => ["customers", customer] });

export function shopTools(shop: Shop) {
  const listOrders = tool((_, { context }: Runtime) => shop.orders(context.customer), {
    name: "list_orders",
    description: "Lists the customer's orders. Amounts are in cents.",
    schema: z.object({}),
  });
  const refund = tool(
    ({ order, cents }, { context, idempotencyKey }: Runtime): Refund => {
      // Only a call from outside a graph has no key, and nothing repeats such a call.
      shop.refund(context.customer, order, cents, idempotencyKey ?? randomUUID());
      return { order, cents };
    },
    { name: "refund", description: "Pays back part or all of an order.", schema: Refund, needsApproval: true },
  );
  return { listOrders, refund };
}
