import { expect, test } from "vitest";
import { InMemoryStore } from "../in-memory/in-memory-store.ts";

test.each([
  ["Straße", "STRASSE"],
  ["İstanbul", "istanbul"],
  ["ΟΔΟΣΤΡΩΜΑ", "ΟΔΟΣ"],
])("nameContains finds the key %s by %s", async (key, nameContains) => {
  const store = new InMemoryStore();
  await store.batch([key, "other"].map((each) => ({ namespace: ["places"], key: each, value: 1 })));
  expect(await store.search([], { nameContains })).toMatchObject([{ key }]);
});
