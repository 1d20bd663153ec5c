import fc from "fast-check";
import { expect, test } from "vitest";
import * as nodeBytes from "../bytes.ts";
import * as nodeHash from "../hash.ts";
import * as nodeHost from "../host.ts";
import { decodeBase64, encodeBase64 } from "./bytes.ts";
import { sha256 } from "./hash.ts";
import { isDeepStrictEqual } from "./host.ts";

const SEEDED = { seed: 12, numRuns: 300 };

/** Any UTF-16 code units, lone surrogates included. */
const anyText = fc.uint16Array({ maxLength: 300 }).map((units) => String.fromCharCode(...units));

test("text and bytes have the hash that they have on Node", () => {
  const same = (data: string | Uint8Array): boolean => sha256(data) === nodeHash.sha256(data);
  fc.assert(fc.property(fc.oneof(anyText, fc.uint8Array({ maxLength: 300 })), same), SEEDED);
  expect(same("\ud800 \udfff")).toBe(true);
});

test("bytes have the base64 that they have on Node, and come back from it", () => {
  const property = fc.property(fc.uint8Array({ maxLength: 20_000, size: "max" }), (bytes) => {
    const text = encodeBase64(bytes);
    return text === nodeBytes.encodeBase64(bytes) && nodeBytes.sameBytes(decodeBase64(text), bytes);
  });
  fc.assert(property, { ...SEEDED, numRuns: 20 });
});

test.each(["aGk", "aG\nk=", "-_-_", "aGkhI", "a!G k", ""])("the untidy base64 %j is read as on Node", (text) => {
  expect([...decodeBase64(text)]).toEqual([...nodeBytes.decodeBase64(text)]);
});

test.each<[unknown, unknown]>([
  [Object.freeze({ a: [1] }), { a: [1] }],
  [{ a: undefined }, {}],
  [[1], ["1"]],
  [Number.NaN, Number.NaN],
  [new Date(1), new Date(1)],
  [new Date(1), new Date(2)],
  [new Map([[{}, new Set([1])]]), new Map([[{}, new Set([1])]])],
  [new Set([1]), new Set([2])],
  [new Uint8Array([1]), new Uint8Array([1])],
  [new Uint8Array([1]), new Int8Array([1])],
  [new (class Point {})(), {}],
])("%o and %o are equal just if they are on Node", (a, b) => {
  expect(isDeepStrictEqual(a, b)).toBe(nodeHost.isDeepStrictEqual(a, b));
});
