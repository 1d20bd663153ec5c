import { expect, it } from "vitest";
import { applyDraft, draftOf, fieldsOf, NULL_TEXT, readDraft, type Schema, schemaFor } from "./fields.ts";

const schema = {
  properties: {
    name: { type: "string" },
    size: { type: "number" },
    urgent: { type: "boolean" },
    tier: { enum: ["a", 2] },
    tags: { type: "array" },
    free: {},
  },
  required: ["name"],
};

const read = (typed: Record<string, string>): unknown => readDraft(schema, new Map(Object.entries(typed)));

it("reads back the value that a draft was made from", () => {
  const value = { name: "007", size: 0, urgent: false, tier: 2, tags: ["x"], free: "12" };
  expect(readDraft(schema, draftOf(schema, value))).toEqual(value);
  expect(readDraft({ type: "integer" }, draftOf({ type: "integer" }, 3))).toBe(3);
});

it("leaves out empty fields, and takes text where any value will do", () => {
  expect(read({ name: "Ada", size: " ", free: "plain words" })).toStrictEqual({ name: "Ada", free: "plain words" });
});

it.each([
  [{}, "name is required"],
  [{ name: "a", size: "big" }, "size must be a number"],
  [{ name: "a", tags: "x" }, "tags is not valid JSON"],
  [{ name: "a", free: "{oops" }, "free is not valid JSON"],
])("names the field that is wrong in %j", (typed, message) => {
  expect(() => read(typed)).toThrow(message);
});

it("gives a named or recursive field the input of the schema that it refers to", () => {
  const order = {
    properties: {
      code: { $ref: "#/$defs/Postal%20code" },
      size: { description: "Of the box", allOf: [{ $ref: "#/$defs/Size" }] },
      next: { $ref: "#" },
      loop: { $ref: "#/properties/loop" },
    },
    required: ["code"],
  };
  const $defs = { "Postal code": { type: "string" }, Size: { enum: ["S", "L"] }, Order: order };
  const named = { type: "object", $ref: "#/$defs/Order", $defs };
  expect(fieldsOf(named)).toMatchObject([
    { name: "code", kind: "text", required: true },
    { name: "size", kind: "choice", choices: ["S", "L"], schema: { description: "Of the box" } },
    { name: "next", kind: "json" },
    { name: "loop", kind: "any" },
  ]);
  expect(readDraft(named, new Map([["code", "10115"]]))).toEqual({ code: "10115" });
});

const nullable = { anyOf: [{ type: "string" }, { type: "null" }] };
const union = { type: ["string", "number"] };
const readOne = (field: Schema, text: string): unknown =>
  readDraft({ properties: { it: field }, required: ["it"] }, new Map([["it", text]]));

it.each<[Schema, string, unknown]>([
  [nullable, "call me", "call me"],
  [nullable, "90210", "90210"],
  [nullable, "null", "null"],
  [nullable, "", null],
  [{ type: "string", nullable: true }, NULL_TEXT, null],
  [{ type: "string", default: "-" }, " ", " "],
  [{ anyOf: [{ enum: ["a"] }, { type: "string" }] }, "12", "12"],
  [{ anyOf: [{ const: "1" }, { const: 1 }] }, '"1"', "1"],
  [{}, "1.10", "1.10"],
  [{}, "9007199254740993", "9007199254740993"],
  [{}, "1e999", "1e999"],
  [{}, "“hi”", "“hi”"],
  [{}, "1.5", 1.5],
  [{}, '"12"', "12"],
  [union, "true", "true"],
  [union, "[urgent] call", "[urgent] call"],
  [union, "12", 12],
  [{ type: ["number", "null"] }, " 1.10 ", 1.1],
])("reads a field of %j in which %j is typed as %j", (field, text, value) => {
  expect(readOne(field, text)).toStrictEqual({ it: value });
});

it.each<[Schema, string, string]>([
  [{ type: "number" }, "9007199254740993", "would be rounded to 9007199254740992"],
  [{ type: "number" }, "1e999", "too large"],
  [{ type: "number" }, "1,5", "with a point for decimals"],
  [{ type: "number" }, "0x10", "it must be a number"],
  [{ type: "integer" }, "1.5", "it must be a whole number"],
  [{}, '{"a": 1, "a": 2}', 'has the key "a" twice'],
])("refuses, in a field of %j, %j", (field, text, message) => {
  expect(() => readOne(field, text)).toThrow(message);
});

it("changes only the fields that were touched", () => {
  const args = { memo: "", to: null, rush: false, lines: "a\r\nb", odd: 3, size: 1, unlisted: [0] };
  const text = { type: "string" };
  const listed = {
    properties: { size: { type: "number" }, memo: text, to: nullable, rush: {}, lines: text, odd: text },
  };
  for (const each of [listed, schemaFor(args)]) {
    const draft = new Map(draftOf(each, args)).set("size", "2");
    expect(JSON.stringify(applyDraft(each, draft, args))).toBe(JSON.stringify({ ...args, size: 2 }));
  }
});

it("ends at a union that includes itself", () => {
  const tree = { anyOf: [{ type: "string" }, { $ref: "#" }] };
  expect(readDraft(tree, new Map([["Value", "12"]]))).toBe("12");
});
