import fc from "fast-check";
import { expect, test } from "vitest";
import { freezeValue, isImmutable, MAX_DEPTH, STATE_DATA, thaw } from "./freeze.ts";

const anything = fc.anything({
  withMap: true,
  withSet: true,
  withDate: true,
  withBigInt: true,
  withNullPrototype: true,
});

test("a frozen value equals its source, whatever it is compared with, and the source stays free", () => {
  const property = fc.property(anything, anything, (value, other) => {
    expect(freezeValue(value, freezeValue(other))).toEqual(value);
    expect(thaw(freezeValue(value))).toEqual(value);
    if (typeof value === "object" && value !== null) expect(Object.isFrozen(value)).toBe(false);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("what was frozen before is shared, and so is what equals the previous value", () => {
  const before = freezeValue({ kept: [{ a: 1 }], changed: { n: 1 } });
  const after = freezeValue({ kept: [{ a: 1 }], changed: { n: 2 }, again: before.changed }, before);
  expect(after.kept).toBe(before.kept);
  expect(after.again).toBe(before.changed);
  expect(after.changed).toEqual({ n: 2 });
  expect(freezeValue({ kept: [{ a: 1 }], changed: { n: 1 } }, before)).toBe(before);
});

test("a value that its owner froze only at the top is still copied", () => {
  const shallow = Object.freeze({ list: [1] });
  expect(() => freezeValue(shallow).list.push(2)).toThrow(TypeError);
  expect(Object.isFrozen(shallow.list)).toBe(false);
});

test("cycles and shared parts keep their shape", () => {
  const shared = { n: 1 };
  const value = { left: shared, right: shared, self: undefined };
  value.self = value;
  const frozen = freezeValue(value);
  expect(frozen.self).toBe(frozen);
  expect(frozen.left).toBe(frozen.right);
  expect(isImmutable(frozen)).toBe(false);
});

test("Maps and Sets are locked, dates are copied, and other instances pass by reference", () => {
  class Client {}
  const given = { map: new Map([["a", [1]]]), set: new Set([1]), date: new Date(5), client: new Client() };
  const frozen = freezeValue(given);
  expect(() => frozen.map.set("b", [])).toThrow(TypeError);
  expect(() => frozen.map.get("a").push(2)).toThrow(TypeError);
  expect(() => frozen.set.add(2)).toThrow(TypeError);
  expect(frozen.date).not.toBe(given.date);
  expect(frozen.client).toBe(given.client);
  expect(Object.isFrozen(given.client)).toBe(false);
  expect([isImmutable(frozen), isImmutable(frozen.map)]).toEqual([false, true]);
});

test("a class that is marked as data is copied with its prototype", () => {
  class Note {
    tags = ["a"];
  }
  Note.prototype[STATE_DATA] = true;
  const frozen = freezeValue(new Note());
  expect(frozen).toBeInstanceOf(Note);
  expect(Object.isFrozen(frozen.tags)).toBe(true);
});

test("a __proto__ key stays a key", () => {
  const frozen = freezeValue(JSON.parse('{"__proto__":{"admin":true}}'));
  expect(Object.keys(frozen)).toEqual(["__proto__"]);
  expect(frozen.admin).toBeUndefined();
});

test("nesting past the limit is refused by name", () => {
  const nest = (depth) => Array.from({ length: depth }).reduce((inner) => [inner], 0);
  expect(freezeValue(nest(MAX_DEPTH))).toHaveLength(1);
  expect(() => freezeValue(nest(100_000))).toThrow(/nested more than 500/);
});
