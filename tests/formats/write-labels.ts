import { existsSync } from "node:fs";
import { openStorage } from "./open.ts";

// As write.ts, for items under labels that a store no longer accepts. It runs only in a release that wrote format 1.
const [db] = process.argv.slice(2);
if (db === undefined || existsSync(db)) throw new Error("Name a new file. That of an older format never changes.");

const { store } = openStorage(db);
for (const id of [undefined, "", {}]) await store.put([`user-${id}`], "note", { text: `user-${id}` });
await store.stop();
