import { existsSync } from "node:fs";
import { SqliteSaver, SqliteStore } from "pawl/sqlite";
import { LONG_TEXT, on, PROFILE, program } from "./program.ts";

// Writes the file for a new format: tsx tests/formats/write.ts tests/formats/format-N.db
const [path] = process.argv.slice(2);
if (path === undefined || existsSync(path)) throw new Error("Name a new file. That of an older format never changes.");

const saver = SqliteSaver.fromConnString(path);
const { chat, support } = program(saver);
await chat.invoke({ messages: [{ role: "user", content: LONG_TEXT }] }, on("chat"));
const firstTurn = await chat.getState(on("chat"));
for (const content of ["Two", "Three", "Four", "Five"]) {
  await chat.invoke({ messages: [{ role: "user", content }] }, on("chat"));
}
await chat.invoke({ messages: [{ role: "user", content: "Forked" }] }, firstTurn.config);
await support.invoke({ messages: [{ role: "user", content: "Refund me" }] }, on("paused"));

const store = SqliteStore.fromConnString(path);
await store.put(["users", "ada"], "profile", PROFILE);
await store.put(["users", "ada"], "note", { text: "likes ratchets" });
await store.stop();
await saver.close();
