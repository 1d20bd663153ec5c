import { expect, test } from "vitest";
import { closedAfterTest, postgresUrl } from "../threads/databases.ts";
import { Ledger } from "./ledger.ts";
import { openSaver, payInvoices } from "./programs.ts";
import { startProxy } from "./proxy.ts";

test.each(["request", "reply"] as const)(
  "a connection that drops at any %s gives a clear error, and the run continues without repeating a saved call",
  async (lost) => {
    const proxy = await startProxy(await postgresUrl(), lost);
    const saver = closedAfterTest(openSaver(proxy.url));
    await saver.setup();
    const codes = new Set<string>();
    for (let pieces = 1, reached = true; reached; pieces++) {
      const thread = `${lost}-${pieces}`;
      const ledger = new Ledger();
      const run = () => payInvoices(saver, thread, (report) => ledger.note(report));
      proxy.cutAfter(pieces);
      await run().catch((error) => codes.add(error.code));
      reached = proxy.hasCut();
      proxy.cutAfter(0);
      await ledger.readBack(saver, thread);
      ledger.settle(await run());
    }
    expect([...codes]).toEqual(["DATABASE_UNAVAILABLE"]);
  },
);

test("a connection that hangs gives a clear error after query_timeout, and is not used again", async () => {
  const proxy = await startProxy(await postgresUrl());
  const saver = closedAfterTest(openSaver(`${proxy.url}?query_timeout=3000`));
  const threads = await saver.listThreads();
  proxy.hang("open");
  await expect(saver.listThreads()).rejects.toMatchObject({ code: "DATABASE_UNAVAILABLE" });
  expect(await saver.listThreads()).toEqual(threads);
});
