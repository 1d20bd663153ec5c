import { readFileSync, writeFileSync } from "node:fs";
import { PawlError } from "pawl";
import { expect, test } from "vitest";
import { SqliteConnection } from "../../packages/storage/src/sql/sqlite-connection.ts";
import { closedAfterTest, sqlitePath } from "../threads/databases.ts";
import { counted, counter, onThread, openSaver, textsOf } from "./programs.ts";

const PAGE = 4096;
const TURNS = Array.from({ length: 8 }, (_, nth) => `turn ${nth} `.repeat(nth * 150 + 1));

function fileOf(bytes: Uint8Array | string): string {
  const path = sqlitePath();
  writeFileSync(path, bytes);
  return path;
}

async function savedChat(): Promise<Buffer> {
  const path = sqlitePath();
  const saver = openSaver(path);
  for (const messages of TURNS) await counter(saver).invoke({ messages }, onThread("t"));
  await saver.close();
  return readFileSync(path);
}

function changed(bytes: Uint8Array | string, statement: string): Buffer {
  const path = fileOf(bytes);
  const connection = new SqliteConnection(path);
  connection.exec(`${statement}; pragma wal_checkpoint(truncate)`);
  connection.close();
  return readFileSync(path);
}

test.each<[string, string, (chat: Buffer) => Buffer]>([
  ["is not a database", "DATABASE_DAMAGED", () => Buffer.from("name,amount\n".repeat(500))],
  ["is cut short", "DATABASE_DAMAGED", (chat) => chat.subarray(0, chat.length / 2)],
  ["has lost its header", "DATABASE_DAMAGED", (chat) => chat.fill(0, 0, 100)],
  ["is another program's", "DATABASE_FOREIGN", () => changed("", "create table checkpoints (thread_id text)")],
  ["is a later version's", "DATABASE_TOO_NEW", (chat) => changed(chat, "update pawl_formats set version = 999")],
])("a run on a file that %s is refused with its path, and leaves it as it was", async (_, code, spoil) => {
  const bytes = spoil(await savedChat());
  const path = fileOf(bytes);
  const saver = openSaver(path);
  const run = counter(saver).invoke({ messages: "more" }, onThread("t"));
  await expect(run).rejects.toMatchObject({ code, message: expect.stringContaining(path) });
  await saver.close();
  expect(readFileSync(path).equals(bytes)).toBe(true);
});

test.each([0x00, 0xff])(
  "a page that is overwritten with the byte %i gives an error or the right state",
  async (byte) => {
    const chat = await savedChat();
    const codes = new Set<string>();
    for (let start = 0; start < chat.length; start += PAGE) {
      const saver = closedAfterTest(openSaver(fileOf(Buffer.from(chat).fill(byte, start, start + PAGE))));
      const outcome = await textsOf(saver, "t").catch((error) => error);
      if (outcome instanceof PawlError) codes.add(outcome.code);
      else expect(outcome).toEqual(counted(TURNS));
    }
    expect(["DATABASE_DAMAGED", "UNREADABLE_VALUE"]).toEqual(expect.arrayContaining([...codes]));
    expect(codes).toContain("DATABASE_DAMAGED");
  },
);
