import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { closedAfterTest, postgresUrl } from "../threads/databases.ts";
import { Ledger } from "./ledger.ts";
import { openSaver, payInvoices } from "./programs.ts";

/** A loopback proxy in front of the test's database. `cutAfter(n)` drops every connection at the nth piece of data. */
async function startProxy(lost: "request" | "reply") {
  const url = new URL(await postgresUrl());
  const target = { host: url.hostname, port: Number(url.port || 5432), noDelay: true };
  const sockets = new Set<Socket>();
  let left = 0;
  function cut(): void {
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  }
  function forward(from: Socket, to: Socket, counts: boolean): void {
    sockets.add(from);
    from.on("data", (data) => (counts && --left === 0 ? cut() : to.write(data)));
    from.on("error", () => to.destroy()).on("close", () => to.destroy());
  }
  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect(target);
    forward(client, upstream, lost === "request");
    forward(upstream, client, lost === "reply");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    cut();
  });
  url.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url: url.href, cutAfter: (pieces: number) => (left = pieces), hasCut: () => left <= 0 };
}

test.each(["request", "reply"] as const)(
  "a connection that drops at any %s gives a clear error, and the run continues without repeating a saved call",
  async (lost) => {
    const proxy = await startProxy(lost);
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
