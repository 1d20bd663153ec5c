import { AIMessage, HumanMessage, ToolMessage } from "@pawl/messages";
import { awkwardValues } from "@pawl/storage";
import { expect, test } from "vitest";
import { toJson } from "./json.ts";
import { withTypesOf } from "./typed-edit.ts";

function edited(value, change) {
  const json = JSON.parse(toJson(value));
  change(json);
  return withTypesOf(value, json, "order");
}

const day = (n: number) => new Date(Date.UTC(2030, 0, n));

class Money {
  constructor(cents, currency) {
    Object.assign(this, { cents, currency });
  }
}

test("untouched parts are the originals, whatever their type", () => {
  const value = { awkward: awkwardValues(), gone: undefined, text: "x".repeat(300_000), note: "a" };
  const result = edited(value, (json) => Object.assign(json, { note: "b" }));
  expect(result).toStrictEqual({ ...value, note: "b" });
  expect(result.awkward).toBe(value.awkward);
});

test("items keep their types when others are inserted, removed, moved and changed around them", () => {
  const list = [day(1), day(1).toISOString(), 5n, "5", { n: 1, at: day(2) }, { n: 2, at: "soon" }, new Set([1n])];
  expect(edited(list, (json) => json.unshift("new"))).toStrictEqual(["new", ...list]);
  expect(edited(list, (json) => json.splice(1, 2))).toStrictEqual(list.toSpliced(1, 2));
  expect(edited(list, (json) => json.unshift(json.pop()))).toStrictEqual([list.at(-1), ...list.slice(0, -1)]);
  expect(edited(list, (json) => json.unshift({ n: 0 }, { ...json.splice(4, 1)[0], n: 9 }))).toStrictEqual([
    { n: 0 },
    { n: 9, at: day(2) },
    ...list.toSpliced(4, 1),
  ]);
});

test("a part keeps its type under another key or in another list", () => {
  const value = { due: day(1), todo: [{ id: 1, at: day(2) }], done: [] };
  const json = JSON.parse(toJson({ deadline: day(1), todo: [], done: [{ id: 1, at: day(2), by: "ada" }] }));
  expect(withTypesOf(value, json, "order")).toStrictEqual({
    deadline: day(1),
    todo: [],
    done: [{ id: 1, at: day(2), by: "ada" }],
  });
});

test("new text that only looks like a typed part stays text", () => {
  const value = { n: 5n, tags: new Set() };
  expect(edited(value, (json) => Object.assign(json, { note: "5", other: [] }))).toStrictEqual({
    ...value,
    note: "5",
    other: [],
  });
});

test("a new item takes a type only where all the others agree on it", () => {
  const settings = new Map<string, unknown>([
    ["name", "ada"],
    ["count", 5n],
  ]);
  expect(edited(settings, (json) => json.push(["zip", "90210"])).get("zip")).toBe("90210");
  const rows = [
    { code: "a", total: 1n },
    { code: 2n, total: 2n },
  ];
  expect(edited(rows, (json) => json.push({ code: "3", total: "3" })).at(-1)).toStrictEqual({ code: "3", total: 3n });
});

test.each([
  [day(1), "2030-01-02", day(2)],
  [day(1), "2030-01-02T01:00:00+01:00", day(2)],
  [day(1), null, null],
  [1n, "9007199254740993", 9007199254740993n],
  [1n, 7, 7n],
  [Number.NaN, "Infinity", Number.POSITIVE_INFINITY],
  [/a/, "/b+/i", /b+/i],
  [new URL("http://localhost/a"), "http://localhost/b", new URL("http://localhost/b")],
  [Buffer.from("a"), "Yg==", Buffer.from("b")],
  [Uint8Array.of(1), "Ag==", Uint8Array.of(2)],
  [Int16Array.of(1), [1, -2], Int16Array.of(1, -2)],
  [new Set([1n]), ["1", "2"], new Set([1n, 2n])],
  [
    new Map([["a", day(1)]]),
    [
      ["b", "2030-01-03"],
      ["a", "2030-01-02"],
    ],
    new Map([
      ["b", day(3)],
      ["a", day(2)],
    ]),
  ],
  [[{ at: day(1) }], [{ at: day(1).toISOString() }, { at: "2030-01-02" }], [{ at: day(1) }, { at: day(2) }]],
  [new Money(1n, "EUR"), { cents: "2", currency: "EUR" }, new Money(2n, "EUR")],
])("%o edited to %j keeps its type", (old, part, expected) => {
  expect(withTypesOf({ part: old }, { part }, "order")).toStrictEqual({ part: expected });
});

test.each([
  [day(1), "tomorrow", "a Date"],
  [day(1), "2030-02-30", "a Date"],
  [day(1), "2030-01-02T09:00", "a Date"],
  [1n, "1.5", "a bigint"],
  [/a/, "b", "a RegExp"],
  [Uint8Array.of(1), "not base64", "bytes"],
  [Int8Array.of(1), [300], "a typed list (Int8Array)"],
  [new Set([1]), [1, 1], "a Set"],
  [new Map(), { a: 1 }, "a Map"],
  [new Error("a"), { name: "Error", message: "b" }, "an instance of Error"],
  [new HumanMessage("a"), { type: "humn", content: "a" }, "not a valid message"],
])("%o edited to %j is refused by name", (old, part, problem) => {
  expect(() => withTypesOf({ parts: [old] }, { parts: [part] }, "order")).toThrow(`order.parts[0] is ${problem}`);
});

test("messages stay messages with their typed parts, and a new one becomes a message", () => {
  const tool = (content) =>
    new ToolMessage({ id: "t", content, tool_call_id: "c", status: "error", artifact: { at: day(1) } });
  const [question, reply] = [
    new HumanMessage({ id: "h", content: "Hi" }),
    new AIMessage({ id: "a", content: "Hello" }),
  ];
  const result = edited([question, reply, tool("old")], (json) => {
    json[2].content = "new";
    json.unshift({ role: "user", content: "First" });
  });
  expect(result).toStrictEqual([new HumanMessage("First"), question, reply, tool("new")]);
});

test("a key named __proto__ is data", () => {
  const result = withTypesOf({ at: day(1) }, JSON.parse('{"__proto__":{"a":1},"at":"2030-01-01"}'), "order");
  expect(Object.entries(result)).toStrictEqual([
    ["__proto__", { a: 1 }],
    ["at", day(1)],
  ]);
});
