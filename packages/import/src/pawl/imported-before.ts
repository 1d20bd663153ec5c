import { type Database, toColumn } from "@pawl/storage";
import type { ItemSource } from "../copy/copy-items.ts";
import type { ThreadSource } from "../copy/copy-threads.ts";
import { Ledger } from "../copy/ledger.ts";

async function countOf(all: AsyncIterable<unknown>): Promise<number> {
  let count = 0;
  for await (const one of all) count += Array.isArray(one) ? one.length : 1;
  return count;
}

/** The threads of LangGraph.js, without those that have been imported into the same database as they are now. */
export function threadsNotInPawl(db: Database, all: ThreadSource): ThreadSource {
  const ledger = new Ledger(db, "thread");
  async function* ids(): AsyncGenerator<string> {
    for await (const threadId of all.ids()) {
      const id = toColumn(threadId);
      const noted = (await ledger.read([id])).get(id);
      if (noted === undefined || noted.version !== (await all.versionOf(threadId)).version) yield threadId;
    }
  }
  return { ...all, ids, count: () => countOf(ids()) };
}

/** The same for store items. */
export function itemsNotInPawl(db: Database, all: ItemSource): ItemSource {
  const ledger = new Ledger(db, "item");
  async function* pages(): ReturnType<ItemSource["pages"]> {
    for await (const page of all.pages()) {
      const noted = await ledger.read(page.map(({ id }) => id));
      yield page.filter(({ id, head }) => !noted.get(id)?.version || noted.get(id)?.head !== head);
    }
  }
  return { pages, count: () => countOf(pages()) };
}
