import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";

/** A loopback proxy in front of the test's database. `lost` is the direction in which `cutAfter` counts. */
export async function startProxy(database: string, lost: "request" | "reply" = "request") {
  const url = new URL(database);
  const target = { host: url.hostname, port: Number(url.port || 5432), noDelay: true };
  const sockets = new Set<Socket>();
  let left = 0;
  let deaf = false;
  function cut(): void {
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  }
  function forward(from: Socket, to: Socket, counts: boolean): void {
    sockets.add(from);
    from.on("data", (data) => (counts && --left === 0 ? cut() : to.write(data)));
    from.on("error", () => to.destroy()).on("close", () => to.destroy());
    if (deaf) from.pause();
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
  return {
    url: url.href,
    /** Drops every connection at the nth piece of data. */
    cutAfter: (pieces: number) => (left = pieces),
    hasCut: () => left <= 0,
    /** Passes nothing more on the connections that are open, or on later ones too, and closes none. */
    hang(which: "open" | "all"): void {
      deaf = which === "all";
      for (const socket of sockets) socket.pause();
    },
  };
}
