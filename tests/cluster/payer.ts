// The agent of the chaos run, as `pawl serve` and `pawl worker` load it. Its model is scripted.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { Annotation, createReactAgent, type Loose, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import { destination, pino } from "pino";
import * as z from "zod";
import { AT_ONCE, answerTo, INVOICES, invoiceOf, isHeld } from "./orders.ts";

/** Its lines go between the process's own, which tell what attempt they belong to. */
const log = pino(destination({ fd: 2, sync: true }));

/** A held call is let go by a file: in every process, or in one. */
const released = (invoice: string): boolean =>
  [invoice, `${invoice}-in-${process.pid}`].some((name) => existsSync(join(process.env.RELEASES ?? "", name)));

const pay = tool(
  async ({ invoice }, { idempotencyKey: key, configurable }) => {
    const receipt = `receipt ${invoice} ${crypto.randomUUID()}`;
    log.info({ run_id: configurable?.run_id, invoice, key, receipt }, "call started");
    await delay(20 + 60 * Number(invoice.at(-1)));
    while (isHeld(invoice) && !released(invoice)) await delay(20);
    return receipt;
  },
  { name: "pay", schema: z.object({ invoice: z.string() }) },
);

const model = scriptedModel(
  async (messages) => {
    const asked = messages.findLastIndex(({ type }) => type === "human");
    const order = messages[asked]?.text ?? "";
    const paid = messages.slice(asked).filter(({ type }) => type === "tool").length;
    await delay(50);
    if (paid >= INVOICES) return answerTo(order, asked);
    const invoices = Array.from({ length: AT_ONCE }, (_, nth) => invoiceOf(order, paid + nth));
    return { tool_calls: invoices.map((invoice) => ({ id: invoice, name: "pay", args: { invoice } })) };
  },
  { record: false },
);

/** The second version has a key that counts how often its thread was migrated. */
const version2 = {
  stateSchema: Annotation.Root({ migrated: Annotation<number> }),
  version: 2,
  migrations: { 2: { state: (old: Loose) => ({ ...old, migrated: (old.migrated ?? 0) + 1 }) } },
};

export const payer = createReactAgent({ model, tools: [pay], ...(process.env.VERSION === "2" && version2) });
