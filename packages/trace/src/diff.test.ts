import fc from "fast-check";
import { expect, test } from "vitest";
import { diff } from "./diff.ts";
import { DETAIL_CAPS, Display, STATE_CAPS } from "./display.ts";
import { stateAt } from "./format.ts";

const show = (value, caps = STATE_CAPS) => new Display(caps).show(value);
const viaJson = (value) => JSON.parse(JSON.stringify(value));

function rebuilt(before, after) {
  const changes = [{ key: "k", by: [], edits: viaJson(diff(before, after)) }];
  return stateAt({ parentId: "p", changes }, () => ({ k: before })).k;
}

test("edits turn any shown value into any other", () => {
  const key = fc.constantFrom("a", "b", "0", "$pawl", "__proto__", "constructor");
  const anything = fc.anything({
    key,
    maxDepth: 3,
    withBigInt: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withTypedArray: true,
    withSparseArray: true,
  });
  const lists = fc.array(fc.oneof(fc.nat(2), fc.record({ a: fc.nat(1) })));
  const long = fc.array(fc.record({ a: fc.nat(9), b: fc.nat(9) }), { maxLength: 120, size: "max" });
  const pairs = fc.oneof(
    { weight: 10, arbitrary: fc.tuple(anything, anything) },
    { weight: 10, arbitrary: fc.tuple(lists, lists) },
    { weight: 1, arbitrary: fc.tuple(long, long) },
  );
  const property = fc.property(pairs, ([a, b]) => {
    expect(viaJson(rebuilt(show(a), show(b)))).toEqual(viaJson(show(b)));
  });
  fc.assert(property, { seed: 4, numRuns: 2000 });
});

test("an edit holds only what is new", () => {
  const text = "x".repeat(100);
  expect(diff([1, 2, 3], [1, 2, 3, 4])).toEqual([{ op: "splice", path: [], index: 3, remove: 0, items: [4] }]);
  expect(diff([1, 2, 3], [2, 3, 4]).flatMap(({ items }) => items)).toEqual([4]);
  expect(diff({ a: [{ b: 1, text }] }, { a: [{ b: 2, text }] })).toEqual([
    { op: "set", path: ["a", 0, "b"], value: 2 },
  ]);
  expect(diff(text, `${text}y`)).toEqual([{ op: "append", path: [], text: "y" }]);
  expect(rebuilt(text, `${text}y`)).toBe(`${text}y`);
});

test("an item added to the front or middle of a long list is one insertion, whatever else changes", () => {
  const list = Array.from({ length: 5000 }, (_, n) => ({ n, text: `row ${n}` }));
  const splice = (index, remove, ...items) => ({ op: "splice", path: [], index, remove, items });
  expect(diff(list, ["new", ...list])).toEqual([splice(0, 0, "new")]);
  expect(diff(list, ["new", ...list.slice(0, -1)])).toEqual([splice(0, 0, "new"), splice(5000, 1)]);
  expect(diff(list, ["a", ...list.toSpliced(2500, 0, "b")])).toEqual([splice(0, 0, "a"), splice(2501, 0, "b")]);
  expect(diff(list, ["new", ...list.with(0, { n: 0, text: "edited" })])).toEqual([
    splice(0, 0, "new"),
    { op: "set", path: [1, "text"], value: "edited" },
  ]);
  const many = Array.from({ length: 300 }, (_, n) => n);
  expect(diff(list, [...many, ...list.slice(0, -300)])).toEqual([splice(0, 0, ...many), splice(5000, 300)]);
  expect(diff(list, [...list.slice(300), ...many])).toEqual([splice(0, 300), splice(4700, 0, ...many)]);
});

test("items that change where they are stay there, also among equal ones", () => {
  expect(diff([1, 0, 0, 0], [0, 0, 0, 0]).map(({ op }) => op)).toEqual(["set"]);
  expect(diff([1, 0, 0, 2], [3, 0, 0, 4]).map(({ op }) => op)).toEqual(["set", "set"]);
});

test("two long lists with nothing in common are compared a bounded number of times", () => {
  let reads = 0;
  const listOf = (length, sign) =>
    Array.from({ length }, (_, n) => ({
      get n() {
        reads++;
        return sign * (n + 1);
      },
    }));
  expect(diff(listOf(10_000, 1), listOf(10_001, -1))).toHaveLength(1);
  expect(reads).toBeLessThan(100_000);
});

test("values that JSON lacks keep their meaning", () => {
  class Point {
    x = 1;
  }
  const loop = { name: "loop" };
  loop.self = loop;
  expect(
    show([10n, Number.NaN, new Date(0), new Map([[1, 2]]), Uint8Array.of(1, 255), new Point(), loop, { $pawl: 1 }]),
  ).toEqual([
    { $pawl: "bigint", text: "10n" },
    { $pawl: "number", text: "NaN" },
    { $pawl: "date", text: "1970-01-01T00:00:00.000Z" },
    { $pawl: "map", text: "Map(1)", value: [[1, 2]] },
    { $pawl: "bytes", text: "Uint8Array(2 bytes)", value: "01ff" },
    { $pawl: "instance", text: "Point", value: { x: 1 } },
    { name: "loop", self: { $pawl: "cycle", text: "circular reference" } },
    { $pawl: "object", text: "Object", value: [["$pawl", 1]] },
  ]);
});

test("showing a value runs none of its getters", () => {
  const value = Object.defineProperty({ a: 1 }, "b", { enumerable: true, get: () => expect.unreachable() });
  expect(show(value)).toEqual({ a: 1 });
});

test("huge, deep and endlessly shared values are cut, and say so", () => {
  expect(show("x".repeat(20_005), DETAIL_CAPS)).toMatchObject({ $pawl: "omitted", text: "5 more characters" });
  expect(show(Array(5000).fill(0), DETAIL_CAPS).at(-1)).toEqual({ $pawl: "omitted", text: "3001 more items" });
  let [deep, shared] = [[], []];
  for (let level = 0; level < 100_000; level++) deep = [deep];
  for (let level = 0; level < 60; level++) shared = [shared, shared];
  expect(JSON.stringify(show(deep))).toContain("nested more than 64 deep");
  expect(JSON.stringify(new Display(DETAIL_CAPS, () => true).show(shared)).length).toBeLessThan(20_000);
});
