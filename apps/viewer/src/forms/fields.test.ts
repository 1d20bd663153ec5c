import { expect, it } from "vitest";
import { draftOf, fieldsOf, readDraft } from "./fields.ts";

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
