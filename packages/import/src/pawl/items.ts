import { fingerprint } from "@pawl/base";
import { itemIdOf, readCopies, toLabels } from "@pawl/memory";
import type { Database } from "@pawl/storage";
import type { ItemSource } from "../copy/copy-items.ts";

const PAGE_SIZE = 100;

/** The items of Pawl's store. Their text is copied as it is, so no class needs to be registered. */
export function pawlItems(db: Database): ItemSource {
  return {
    async count() {
      const text = `select count(*) as n from ${db.table("store_items")} where expires_at is null or expires_at > $1`;
      return (await db.query<{ n: number }>(text, [Date.now()]))[0]?.n ?? 0;
    },
    async *pages() {
      for (let page = await readCopies(db, 0, PAGE_SIZE); page.length > 0; ) {
        yield page.map(({ item }) => ({
          id: itemIdOf(item),
          head: "",
          version: fingerprint(`${item.updatedAt} ${item.expiresAt}`, item.text),
          name: `${JSON.stringify(item.key)} in ${JSON.stringify(toLabels(item.path))}`,
          read: () => item,
        }));
        page = await readCopies(db, page.at(-1)?.seq as number, PAGE_SIZE);
      }
    },
  };
}
