import { expect, it } from "vitest";
import { diff } from "./diff.ts";

it("finds the smallest parts that changed", () => {
  expect(diff({ a: { b: 1, c: [1] }, gone: null }, { a: { b: 2, c: [1, 5] } })).toEqual([
    { path: ".a.b", before: 1, after: 2 },
    { path: ".a.c[1]", after: 5 },
    { path: ".gone", before: null },
  ]);
});

it("shows an item dropped from the front of a list as one removal", () => {
  expect(diff([{ n: 1 }, { n: 2 }, { n: 3 }], [{ n: 2 }, { n: 3 }])).toEqual([{ path: "[0]", before: { n: 1 } }]);
});

it("treats a key that objects inherit as data, and a date as one value", () => {
  expect(diff({}, { constructor: 1 })).toEqual([{ path: ".constructor", after: 1 }]);
  const [before, after] = ["2030", "2031"].map((text) => ({ $pawl: "date", text }));
  expect(diff(before, after)).toEqual([{ path: "", before, after }]);
  expect(diff(before, { ...before })).toEqual([]);
});
