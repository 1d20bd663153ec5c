import type { Checkpointer } from "@pawl/graph";
import type { ConformanceCase } from "@pawl/storage";
import { historyCases } from "./checkpointer-history.ts";
import { inboxCases } from "./checkpointer-inbox.ts";
import { leaseCases } from "./checkpointer-leases.ts";
import { valueCases } from "./checkpointer-values.ts";
import type { CheckpointerFactory } from "./checkpoints.ts";

/** The behaviour that every checkpointer must have, as named cases for any test runner. */
export function checkpointerConformance(create: CheckpointerFactory): ConformanceCase[] {
  return Object.entries({ ...historyCases, ...valueCases, ...leaseCases, ...inboxCases }).map(([name, check]) => ({
    name,
    async run() {
      let opened: (Checkpointer & { close?(): unknown }) | undefined;
      try {
        await check(async (options = {}) => {
          opened = await create(options);
          return opened;
        });
      } finally {
        await opened?.close?.();
      }
    },
  }));
}
