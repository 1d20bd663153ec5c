import assert from "node:assert/strict";
import { runInNewContext } from "node:vm";
import * as langchain from "@langchain/core/messages";
import { freezeValue } from "@pawl/graph";
import { AIMessage, AIMessageChunk, HumanMessage, RemoveMessage, SystemMessage, ToolMessage } from "@pawl/messages";
import fc from "fast-check";
import { expect, test } from "vitest";
import { awkwardValues } from "../conformance/awkward-values.ts";
import { Codec } from "./codec.ts";
import { UnstorableValueError } from "./errors.ts";

const codec = new Codec();
const roundTrip = (value: unknown): unknown => codec.decode(codec.encode(value));

test("gives back arbitrary values, through text that any column holds", () => {
  const text = fc.oneof(
    fc.constantFrom("$plain", "$Date", "$blob", "$:X", "$", "__proto__"),
    fc.array(fc.constantFrom(0, 34, 36, 92, 123, 0xd83d, 0xde00)).map((units) => String.fromCharCode(...units)),
  );
  const values = fc.anything({
    key: text,
    values: [text, fc.double(), fc.bigInt(), fc.date({ noInvalidDate: true }), fc.constantFrom(null, undefined, true)],
    withMap: true,
    withSet: true,
    withTypedArray: true,
    withNullPrototype: true,
    maxDepth: 4,
  });
  fc.assert(
    fc.property(values, (value) => {
      const encoded = codec.encode(value);
      expect(encoded).not.toContain("\0");
      assert.deepEqual(codec.decode(Buffer.from(encoded).toString()), value);
    }),
    { seed: 7, numRuns: 1500 },
  );
});

test("gives back awkward values, frozen into state or not", () => {
  const value = awkwardValues();
  assert.deepEqual(roundTrip(value), value);
  assert.deepEqual(roundTrip(freezeValue(value)), value);
});

test("keeps an error's stack, an invalid date, and only the window of a view", () => {
  const error = new AggregateError([new TypeError("inner")], "outer");
  const view = new Uint16Array([1, 2, 3]).subarray(1);
  const [back, date, window] = roundTrip([error, new Date(Number.NaN), view]) as [AggregateError, Date, Uint16Array];
  expect([back.stack, back.errors, Object.keys(back)]).toEqual([error.stack, error.errors, []]);
  expect([date.getTime(), [...window], window.buffer.byteLength]).toEqual([Number.NaN, [2, 3], 4]);
});

test("writes plain JSON as it is, and a message with little around it", () => {
  expect(codec.encode({ a: [1, "x", null], $b: true })).toBe('{"a":[1,"x",null],"$b":true}');
  expect(codec.encode(new AIMessage({ content: "hi", id: "1" }))).toBe('{"$ai":["hi","1"]}');
});

test("gives back every kind of message", () => {
  const messages = [
    new SystemMessage("s"),
    new RemoveMessage({ id: "1" }),
    new ToolMessage("ok", "c", "pay"),
    new AIMessageChunk({ content: "", tool_call_chunks: [{ index: 0, name: "pay", args: '{"a":1}' }] }),
  ];
  const back = roundTrip(messages) as object[];
  expect(back).toEqual(messages);
  expect(back.map((message) => message.constructor)).toEqual(messages.map((message) => message.constructor));
});

test("stores a LangChain message as a Pawl message", () => {
  const fields = { content: "", id: "1", tool_calls: [{ id: "c", name: "pay", args: {} }] };
  assert.deepEqual(roundTrip({ last: new langchain.AIMessage({ ...fields }) }), { last: new AIMessage(fields) });
});

test("takes objects and arrays from another realm", () => {
  assert.deepEqual(roundTrip(runInNewContext("({ list: [1, {}] })")), { list: [1, {}] });
});

class Client {}
class Special extends HumanMessage {}
class Failure extends Error {}

test.each<[string, unknown, string]>([
  ["a class instance", { a: [new Client()] }, "value.a[0]: it is an instance of Client"],
  ["a subclass of a message", [new Special("x")], "value[0]: it is an instance of Special"],
  ["a subclass of Error", { e: new Failure() }, "value.e: it is an instance of Failure"],
  ["a function in a Map", { m: new Map([["a b", { f() {} }]]) }, 'value.m["a b"].f: it is a function'],
  [
    "a promise in a message",
    new ToolMessage({ content: "", tool_call_id: "c", artifact: Promise.resolve() }),
    "value.artifact:",
  ],
  ...[new Date(0), new Map(), new Set(), /a/, new URL("http://localhost")].map((value): [string, unknown, string] => [
    `a ${value.constructor.name} with a property of its own`,
    { a: Object.assign(value, { zone: "CET" }) },
    `value.a: it is a ${value.constructor.name} with the added property "zone"`,
  ]),
  ["a symbol key", { a: { [Symbol("s")]: 1 } }, "value.a: it has the symbol key"],
  ["an array with gaps", { a: new Array(1e9) }, "value.a: it is an array with gaps"],
  ["deep nesting", JSON.parse(`${"[".repeat(2000)}${"]".repeat(2000)}`), "nested more than 1000 levels"],
  ["a value that is too large", new Array(300).fill("x".repeat(2 ** 20)), "over 268435456 characters"],
])("refuses %s and says where", (_, value, message) => {
  expect(() => codec.encode(value)).toThrow(message);
});

test("stores a shared part twice, and the deepest value that it allows", () => {
  const shared = { a: 1 };
  expect(roundTrip([shared, shared])).toEqual([shared, shared]);
  const deep = `${'{"a":'.repeat(1000)}{"$bigint":"1"}${"}".repeat(1000)}`;
  expect(codec.encode(codec.decode(deep))).toBe(deep);
});

test("reads a registered class only where it is registered", () => {
  const entry = { name: "Client", class: Client, encode: () => 1, decode: () => new Client() };
  const text = new Codec([entry]).encode(new Client());
  expect(new Codec([entry]).decode(text)).toBeInstanceOf(Client);
  expect(() => codec.decode(text)).toThrow('the class "Client" is not registered');
  expect(() => new Codec([entry, entry])).toThrow("classes[1] repeats");
});

test.each(['{"a":', '{"$constructor":1}', '{"$Map":5}', '{"$blob":"gone"}'])("reports the damaged text %s", (text) => {
  expect(() => codec.decode(text)).toThrow(expect.objectContaining({ code: "UNREADABLE_VALUE" }));
});

test("hands large strings and bytes to a sink, wherever they are", () => {
  const kept: string[] = [];
  const keep = (text: string): string => String(kept.includes(text) ? kept.indexOf(text) : kept.push(text) - 1);
  const long = "\0x".repeat(500);
  const value = { long, message: new HumanMessage(long), bytes: new Uint8Array(1000), short: "x" };
  const text = codec.encode(value, { blobs: { minLength: 100, keep } });
  expect([kept.length, text.length < 150, kept.join("").includes("\0")]).toEqual([2, true, false]);
  assert.deepEqual(codec.decode(text, { loadBlob: (reference) => kept[Number(reference)] }), value);
});

test("check refuses what encode refuses, frozen or not, and nothing else", () => {
  const cycle: Record<string, unknown> = {};
  cycle.self = cycle;
  const huge = "x".repeat(2 ** 28 + 1);
  const refused = [cycle, huge, { [Symbol("key")]: 1 }, { run() {} }, [Symbol("item")], new (class Client {})()];
  for (const value of refused) {
    for (const holder of [[value], new ToolMessage({ content: "", tool_call_id: "1", artifact: value })]) {
      expect(() => codec.check(holder)).toThrow(UnstorableValueError);
      expect(() => codec.check(freezeValue(holder))).toThrow(UnstorableValueError);
    }
  }
  expect(() => codec.check(Object.assign([1], { named: 2 }))).toThrow(UnstorableValueError);
  for (const value of Object.values(awkwardValues())) expect(() => codec.check(value)).not.toThrow();
});
