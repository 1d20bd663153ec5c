import assert from "node:assert/strict";
import type { BaseMessage, Checkpointer } from "pawl";
import { AT_ONCE, INVOICES, type Report } from "./programs.ts";

const invoiceOf = (receipt: string): number => Number(receipt.split(" ")[1]);

/** What the world has seen of one `payInvoices` thread, over all its attempts. It throws at a broken guarantee. */
export class Ledger {
  /** Calls that had started, were not saved, and started again. */
  repeats = 0;
  readonly #keys = new Map<number, string>();
  readonly #issued = new Set<string>();
  readonly #shown = new Set<string>();
  /** Receipts by invoice. */
  readonly saved = new Map<number, string>();

  note(report: Report): void {
    assert.notEqual(report.kind, "failed", JSON.stringify(report));
    if (report.kind === "ended") this.#issued.add(report.receipt);
    if (report.kind === "shown") this.#shown.add(report.text);
    if (report.kind !== "started") return;
    const { invoice, key } = report;
    assert(!this.saved.has(invoice), `The saved call for invoice ${invoice} ran again.`);
    if (this.#keys.has(invoice)) this.repeats++;
    else this.#keys.set(invoice, key);
    assert.equal(key, this.#keys.get(invoice), `Invoice ${invoice} was paid under two idempotency keys.`);
  }

  /** Notes the receipts in the thread's last checkpoint and in the log of its unfinished step. */
  async readBack(saver: Checkpointer, thread: string): Promise<void> {
    const found = new Set(JSON.stringify([await saver.get(thread, "")]).match(/receipt \d+ [\w-]+/g));
    for (const receipt of [...this.#shown, ...this.saved.values()]) assert(found.has(receipt), `Lost: ${receipt}`);
    for (const receipt of found) this.saved.set(invoiceOf(receipt), receipt);
  }

  /** Checks the messages of the finished thread. */
  settle(messages: BaseMessage[]): void {
    const round = ["ai", ...Array(AT_ONCE).fill("tool")];
    const types = ["human", ...Array(INVOICES / AT_ONCE).fill(round), "ai"].flat();
    assert.deepEqual(
      messages.map(({ type }) => type),
      types,
    );
    assert.equal(messages.at(-1)?.text, `Paid ${INVOICES}.`);
    for (const [invoice, { text }] of messages.filter(({ type }) => type === "tool").entries()) {
      assert(invoiceOf(text) === invoice && this.#issued.has(text), `Invoice ${invoice} has the result "${text}".`);
      assert.equal(text, this.saved.get(invoice) ?? text);
    }
    assert.equal(new Set(this.#keys.values()).size, INVOICES, "Two invoices share an idempotency key.");
  }
}
