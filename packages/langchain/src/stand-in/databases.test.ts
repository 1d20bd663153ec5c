import { InMemoryStore, type StoreOptions } from "@pawl/memory";
import { expect, test } from "vitest";
import { postgresStore } from "./databases.ts";

/** The translation of options is the same for any store, so this one needs no database. */
class Base extends InMemoryStore {
  constructor(_url: string, options: StoreOptions) {
    super(options);
  }
}
const PostgresStore = postgresStore({ PostgresStore: Base } as never) as new (config: object) => InMemoryStore;
const embed = async (texts: string[]) => texts.map((text) => [+/pizza|hungry/.test(text), 1]);
const open = (index: object) => new PostgresStore({ connectionOptions: "unused", index: { dims: 2, embed, ...index } });

test("PostgresStore takes its model as index.embed", async () => {
  const store = open({ fields: ["text"], distanceMetric: "cosine" });
  await store.put(["ada"], "travel", { text: "Takes the train" });
  await store.put(["ada"], "food", { text: "Likes pizza" });
  expect((await store.search(["ada"], { query: "hungry" }))[0]?.key).toBe("food");
});

test.each([
  ["distanceMetric", "l2"],
  ["indexType", "ivfflat"],
  ["hnsw", { m: 8 }],
])("PostgresStore refuses an index.%s that would have no effect", (option, value) => {
  expect(() => open({ [option]: value })).toThrow(option);
});
