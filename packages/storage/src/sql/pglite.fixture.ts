import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { PGlite } from "@electric-sql/pglite";

// The installed path names PGlite's version.
const version = createHash("sha256")
  .update(createRequire(import.meta.url).resolve("@electric-sql/pglite"))
  .digest("hex")
  .slice(0, 16);
const template = fileURLToPath(new URL(`../../../../node_modules/.cache/pglite/${version}.tar`, import.meta.url));

/** Instances that were used and emptied. Starting one takes a second. */
const spare: PGlite[] = [];

/** Starts an instance from a saved copy of an empty database, because initdb takes several seconds. */
async function startPglite(): Promise<PGlite> {
  if (existsSync(template)) return PGlite.create({ loadDataDir: new Blob([await readFile(template)]) });
  const db = await PGlite.create();
  const draft = `${template}.${crypto.randomUUID()}`;
  await mkdir(dirname(template), { recursive: true });
  await writeFile(draft, Buffer.from(await (await db.dumpDataDir("none")).arrayBuffer()));
  await rename(draft, template);
  return db;
}

/** Removes all that clients made, and the state of their session. */
async function empty(db: PGlite): Promise<void> {
  await db.exec("discard all");
  const { rows } = await db.query<{ name: string }>(
    "select quote_ident(nspname) as name from pg_namespace where nspname !~ '^(pg_|information_schema$)'",
  );
  for (const { name } of rows) await db.exec(`drop schema ${name} cascade`);
  await db.exec("create schema public");
}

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
  const db = spare.pop() ?? (await startPglite());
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
    if (!server.listening) return;
    server.close();
    for (const socket of clients.keys()) socket.destroy();
    await Promise.all(clients.values());
    await empty(db);
    spare.push(db);
  }
  return { url: `postgres://postgres@127.0.0.1:${(server.address() as AddressInfo).port}/postgres`, close };
}
