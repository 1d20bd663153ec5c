import { describe, expect, onTestFinished, test } from "vitest";
import { serverForTest } from "../server/harness.ts";
import { copyOf } from "./copy.ts";
import { openStorage } from "./open.ts";

const LABELS = ["user-", "user-[object Object]", "user-undefined"];

describe.each(["labels-1.db", "labels-1.sql"])("the items that %s has under labels with a missing value", (file) => {
  test("can be listed, read and deleted by a program", async () => {
    const { store } = openStorage(await copyOf(file));
    onTestFinished(() => store.stop());
    expect((await store.listNamespaces()).flat()).toEqual(LABELS);
    for (const label of LABELS) {
      expect(await store.listNamespaces({ prefix: [label] })).toEqual([[label]]);
      expect(await store.search([label])).toMatchObject([{ key: "note" }]);
      expect((await store.get([label], "note"))?.value).toEqual({ text: label });
      await store.delete([label], "note");
    }
    expect(await store.listNamespaces()).toEqual([]);
  });

  test("can be read and deleted through a server, which adds no more", async () => {
    const { store } = (await serverForTest({ db: await copyOf(file) })).client;
    expect((await store.getItem(["user-undefined"], "note"))?.value).toEqual({ text: "user-undefined" });
    await expect(store.putItem(["user-undefined"], "more", {})).rejects.toThrow("INVALID_NAMESPACE");
    await store.deleteItem(["user-undefined"], "note");
    expect((await store.listNamespaces()).namespaces.flat()).toEqual(LABELS.slice(0, 2));
  });
});
