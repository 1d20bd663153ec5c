import { expect, it } from "vitest";
import { parseJson } from "./json.ts";

it.each([
  '{"a": {"a": 1}, "b": [{"a": 1}, {"a": 2}], "__proto__": 3}',
  "[0.1, 1.10, 100, 1e21, 1E-7, -0.0, 9007199254740992, 5e-324]",
  '"“curly” and 9007199254740993 within text"',
])("reads %s as JSON does", (text) => {
  expect(parseJson(text, "The input")).toEqual(JSON.parse(text));
});

it.each([
  ['{"ids": [9007199254740993]}', "at ids[0]: 9007199254740993 would be rounded to 9007199254740992"],
  ["0.12345678901234567890", "would be rounded to 0.12345678901234568"],
  ["1e999", "1e999 is too large"],
  ["1e-999", "would be rounded to 0"],
  ['{"to": {"a": 1, "\\u0061": 2}}', 'The input has the key "a" twice at to.'],
  ["{“a”: 1}", "curly quotes must be straight"],
  ['{"price": 1,5}', "decimals need a point"],
  ['{\n  "a": 1\n  "b": 2}', "a comma is missing (line 3, column 3)"],
  ["[1] // one", "comments are not allowed"],
  ["[1,]", "a value is missing"],
  ["", "a value is missing"],
])("refuses %j, and says where and why", (text, message) => {
  expect(() => parseJson(text, "The input")).toThrow(message);
});
