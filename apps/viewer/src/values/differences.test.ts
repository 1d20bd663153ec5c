import type { Json } from "@pawl/trace/format";
import { expect, it } from "vitest";
import { differencesOf } from "./differences.ts";

it("finds the smallest parts that changed", () => {
  expect(differencesOf({ a: { b: 1, c: [1] }, gone: null }, { a: { b: 2, c: [1, 5] } })).toEqual([
    { path: ".a.b", before: 1, after: 2 },
    { path: ".a.c[1]", after: 5 },
    { path: ".gone", before: null },
  ]);
});

it("shows an item dropped from the front of a list as one removal", () => {
  expect(differencesOf([{ n: 1 }, { n: 2 }, { n: 3 }], [{ n: 2 }, { n: 3 }])).toEqual([
    { path: "[0]", before: { n: 1 } },
  ]);
});

it("treats a key that objects inherit as data, and a date as one value", () => {
  expect(differencesOf({}, { constructor: 1 })).toEqual([{ path: ".constructor", after: 1 }]);
  const [before, after] = ["2030", "2031"].map((text) => ({ $pawl: "date", text }));
  expect(differencesOf(before, after)).toEqual([{ path: "", before, after }]);
  expect(differencesOf(before, { ...before })).toEqual([]);
});

it("shows a window that slides as one removal and one addition", () => {
  expect(differencesOf([1, 2, 3], [2, 3, 4])).toEqual([
    { path: "[0]", before: 1 },
    { path: "[2]", after: 4 },
  ]);
});

it("looks inside an item that changed while the list grew", () => {
  const text = "x".repeat(100);
  expect(differencesOf([{ text }], [{ text: `${text}y` }, 2])).toEqual([
    { path: "[0].text", before: text, after: `${text}y` },
    { path: "[1]", after: 2 },
  ]);
});

it("shows a Set that changed once, as a whole", () => {
  const [before, after] = [[1], [1, 2]].map((value) => ({ $pawl: "set", text: `Set(${value.length})`, value }));
  expect(differencesOf({ tags: before }, { tags: after })).toEqual([{ path: ".tags", before, after }]);
});

it("shows an item added to the front as one insertion, beside the list's other changes", () => {
  const [a, b, c] = ["a", "b", "c"].map((id) => ({ id, done: false })) as [Json & object, Json, Json];
  expect(differencesOf([a, b, c], ["new", { ...a, done: true }, b])).toEqual([
    { path: "[0]", after: "new" },
    { path: "[1].done", before: false, after: true },
    { path: "[2]", before: c },
  ]);
});

it("keeps a removal and an addition at one index apart", () => {
  const lines = differencesOf([1, 2, 3, 4, 5, 6], [8, 1, 9, 2, 4, 5, 6]);
  expect(lines.map(({ before, after }) => before ?? after)).toEqual([8, 9, 3]);
  expect(new Set(lines.map(({ path }) => path)).size).toBe(3);
});

it("shows an item with another id as a replacement, and one with the same id as an edit", () => {
  const [question, summary] = [
    { id: "a", content: "Hi" },
    { id: "b", content: "So far" },
  ];
  expect(differencesOf([question], [summary])).toEqual([{ path: "[0]", before: question, after: summary }]);
  expect(differencesOf([question], [{ ...summary, id: "a" }])).toEqual([
    { path: "[0].content", before: "Hi", after: "So far" },
  ]);
});
