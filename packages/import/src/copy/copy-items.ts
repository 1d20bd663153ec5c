import { type CopiedItem, itemIdOf, lockStoreWrites, presentItems, putCopy } from "@pawl/memory";
import type { Database } from "@pawl/storage";
import { Ledger, type LedgerEntry } from "./ledger.ts";
import { type Report, reasonOf } from "./report.ts";

/** A store item in its source. `read` throws if it cannot be imported. */
export interface SourceItem extends Omit<LedgerEntry, "stamp"> {
  /** As in `"tea" in ["users"]`. */
  readonly name: string;
  read(): CopiedItem;
}

/** The store items of one database, apart from those that have expired. */
export interface ItemSource {
  count(): Promise<number>;
  pages(): AsyncGenerator<SourceItem[]>;
}

const CONFLICT =
  "The target has another item with this key, or it has changed in both databases since it was imported. " +
  "The target's was kept. To take the source's, delete the target's, and import again.";

async function copyPage(page: readonly SourceItem[], target: Database, ledger: Ledger, report: Report): Promise<void> {
  const earlier = await ledger.read(page.map(({ id }) => id));
  const failed: [SourceItem, string][] = [];
  const changed: [SourceItem, CopiedItem][] = [];
  for (const source of page) {
    try {
      if (earlier.get(source.id)?.version === source.version) report.count("unchanged");
      else changed.push([source, source.read()]);
    } catch (error) {
      failed.push([source, reasonOf(error)]);
    }
  }
  const inTarget = await presentItems(
    target,
    changed.map(([, item]) => item),
  );
  const outcomes: ("imported" | "unchanged")[] = [];
  await target.transaction("write", async (sql) => {
    await lockStoreWrites(target, sql);
    for (const [source, item] of changed) {
      const stamp = earlier.get(source.id)?.stamp;
      const present = inTarget.get(itemIdOf(item));
      if (!stamp && present?.updatedAt === item.updatedAt && present.text === item.text) outcomes.push("unchanged");
      else if (await putCopy(target, sql, item, stamp ? Number(stamp) : undefined)) outcomes.push("imported");
      else {
        failed.push([source, CONFLICT]);
        continue;
      }
      await ledger.note(sql, { ...source, stamp: String(item.updatedAt) });
    }
  });
  for (const outcome of outcomes) report.count(outcome);
  for (const [{ id, head, name }, reason] of failed) {
    report.fail({ subject: `item ${name}`, reason });
    if (report.skipFailed) await ledger.skip(id, head);
  }
}

/** Copies store items, a page in each transaction. An item that has been written to in the target is never replaced. */
export async function copyItems(source: ItemSource, target: Database, report: Report): Promise<void> {
  const ledger = new Ledger(target, "item");
  for await (const page of source.pages()) await copyPage(page, target, ledger, report);
}
