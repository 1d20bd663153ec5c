import { existsSync } from "node:fs";
import { openStorage } from "./open.ts";
import { LONG_TEXT, on, PROFILE, program } from "./program.ts";

// Fills a new SQLite file or an empty PostgreSQL database in today's format. README.md has the steps.
const [db] = process.argv.slice(2);
if (db === undefined || existsSync(db)) throw new Error("Name a new file. That of an older format never changes.");

const { saver, store } = openStorage(db);
const { chat, support } = program(saver);
await chat.invoke({ messages: [{ role: "user", content: LONG_TEXT }] }, on("chat"));
const firstTurn = await chat.getState(on("chat"));
for (const content of ["Two", "Three", "Four", "Five"]) {
  await chat.invoke({ messages: [{ role: "user", content }] }, on("chat"));
}
await chat.invoke({ messages: [{ role: "user", content: "Forked" }] }, firstTurn.config);
await support.invoke({ messages: [{ role: "user", content: "Refund me" }] }, on("paused"));

await store.put(["users", "ada"], "profile", PROFILE);
await store.put(["users", "ada"], "note", { text: "likes ratchets" });
await store.stop();
await saver.close();
