import { expect, test } from "vitest";
import { BaseStore } from "./base-store.ts";

test("a store of LangGraph.js's kind refuses a condition that it would not obey", async () => {
  const written: unknown[] = [];
  class Own extends BaseStore {
    batch = async (operations: unknown[]) => [written.push(...operations)];
  }
  const refusal = { code: "INVALID_STORE_ARGUMENT" };
  await expect(new Own().put(["n"], "k", {}, undefined, { ifVersion: null })).rejects.toMatchObject(refusal);
  await expect(new Own().delete(["n"], "k", { ifVersion: "0" })).rejects.toMatchObject(refusal);
  expect(written).toEqual([]);
});
