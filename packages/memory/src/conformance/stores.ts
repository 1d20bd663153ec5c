import type { BaseStore } from "@pawl/graph";
import type { ConformanceCase } from "@pawl/storage";
import type { StoreFactory } from "./case.ts";
import { expiryCases } from "./store-expiry.ts";
import { itemCases } from "./store-items.ts";
import { namespaceCases } from "./store-namespaces.ts";
import { searchCases } from "./store-search.ts";
import { versionCases } from "./store-versions.ts";

/** The behaviour that every store must have, as named cases for any test runner. */
export function storeConformance(create: StoreFactory): ConformanceCase[] {
  return Object.entries({ ...itemCases, ...namespaceCases, ...searchCases, ...expiryCases, ...versionCases }).map(
    ([name, check]) => ({
      name,
      async run() {
        const opened: BaseStore[] = [];
        try {
          await check(async (options = {}) => {
            const store = await create(options);
            opened.push(store);
            return store;
          });
        } finally {
          for (const store of opened) await store.stop();
        }
      },
    }),
  );
}
