// One of two processes that write the same items at once, in opposite orders.
import { setTimeout } from "node:timers/promises";
import { PostgresStore, SqliteStore } from "./sql-stores.ts";

const [writer, place, schema] = process.argv.slice(2) as [string, string, string?];
const ttl = { defaultTtl: 60 };
const store = schema
  ? PostgresStore.fromConnString(place, { ttl, schema })
  : SqliteStore.fromConnString(place, { ttl });
const keys = Array.from({ length: 20 }, (_, n) => `${writer === "up" ? n : 19 - n}`);

async function count(): Promise<void> {
  const item = await store.get<number>(["counted"], "rounds");
  const options = { ifVersion: item?.version ?? null };
  await store.put(["counted"], "rounds", (item?.value ?? 0) + 1, undefined, options).catch((error) => {
    if (error.code !== "STORE_CONFLICT") throw error;
    return count();
  });
}

await store.put(["ready"], writer, true);
while ((await store.search(["ready"])).length < 2) await setTimeout(5);

for (let round = 0; round < 40; round++) {
  await store.batch(keys.map((key) => ({ namespace: ["shared"], key, value: `${writer} ${round}` })));
  await store.put(["own", writer], `${round}`, round);
  await count();
  const seen = new Set((await store.search(["shared"], { limit: 20 })).map(({ value }) => value));
  if (seen.size !== 1) throw new Error(`Saw parts of several batches: ${[...seen]}`);
}
await store.close();
