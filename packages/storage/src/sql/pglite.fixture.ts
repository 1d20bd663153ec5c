import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { PGlite } from "@electric-sql/pglite";

/** Cuts a client's bytes into requests: the start-up packet, then messages up to a Query or a Sync. */
async function* requestsOf(socket: Socket): AsyncGenerator<Buffer> {
  let bytes = Buffer.alloc(0);
  let end = 0;
  let tagLength = 0;
  for await (const chunk of socket) {
    bytes = Buffer.concat([bytes, chunk]);
    while (bytes.length >= end + tagLength + 4) {
      const next = end + tagLength + bytes.readInt32BE(end + tagLength);
      if (bytes.length < next) break;
      const tag = tagLength === 0 ? "S" : bytes.toString("latin1", end, end + 1);
      if (tag === "X") return;
      end = next;
      tagLength = 1;
      if (tag !== "S" && tag !== "Q") continue;
      yield bytes.subarray(0, end);
      bytes = bytes.subarray(end);
      end = 0;
    }
  }
}

/**
 * Serves PGlite on loopback. It has one session, which clients get a transaction at a time, as from a pooler.
 * (`@electric-sql/pglite-socket` mixes up the messages of clients that send at once.)
 */
export async function servePglite(): Promise<{ url: string; close(): Promise<void> }> {
  const db = await PGlite.create();
  const clients = new Map<Socket, Promise<void>>();
  let lastTurn = Promise.resolve();
  const takeTurn = (): Promise<() => void> =>
    new Promise((granted) => {
      lastTurn = lastTurn.then(() => new Promise((finished) => granted(finished)));
    });

  async function serve(socket: Socket): Promise<void> {
    let endTurn: (() => void) | undefined;
    try {
      for await (const request of requestsOf(socket)) {
        endTurn ??= await takeTurn();
        const reply = Buffer.from(await db.execProtocolRaw(request));
        socket.write(reply);
        if (reply.toString("latin1", reply.length - 1) !== "I") continue;
        endTurn();
        endTurn = undefined;
      }
    } catch {
      socket.destroy();
    }
    if (endTurn !== undefined) await db.exec("rollback").finally(endTurn);
    clients.delete(socket);
  }

  const server = createServer({ noDelay: true }, (socket) => clients.set(socket, serve(socket)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  async function close(): Promise<void> {
    server.close();
    for (const socket of clients.keys()) socket.destroy();
    await Promise.all(clients.values());
    await db.close();
  }
  return { url: `postgres://postgres@127.0.0.1:${(server.address() as AddressInfo).port}/postgres`, close };
}
