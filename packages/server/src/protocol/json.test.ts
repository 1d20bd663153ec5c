import { AIMessage } from "@pawl/messages";
import { expect, test } from "vitest";
import { toJson } from "./json.ts";

test("clients get bytes as base64, and only the name and message of an error", () => {
  const error = Object.assign(new RangeError("far"), { token: "private" });
  const bytes = [Buffer.from("xhi").subarray(1), Uint8Array.of(255).buffer, Int16Array.of(-1)];
  expect(toJson([...bytes, error])).toBe('["aGk=","/w==",[-1],{"name":"RangeError","message":"far"}]');
  expect(toJson(undefined)).toBe("null");
});

test("a value gives the same text whether or not it takes the quick way", () => {
  const parts = [undefined, null, -0, "é\n", [undefined, Symbol.iterator], { a: undefined }, new AIMessage("Hi")];
  for (const part of parts) expect(toJson([part, 1n])).toBe(`[${toJson(part)},"1"]`);
  expect(toJson([Number.NaN, () => 1, new Date(0)])).toBe('["NaN",null,"1970-01-01T00:00:00.000Z"]');
});
