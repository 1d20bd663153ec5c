import { expect, it } from "vitest";
import { draftOf, readDraft } from "./fields.ts";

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
