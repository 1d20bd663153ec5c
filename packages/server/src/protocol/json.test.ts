import { expect, test } from "vitest";
import { toJson } from "./json.ts";

test("clients get bytes as base64, and only the name and message of an error", () => {
  const error = Object.assign(new RangeError("far"), { token: "private" });
  const bytes = [Buffer.from("xhi").subarray(1), Uint8Array.of(255).buffer, Int16Array.of(-1)];
  expect(toJson([...bytes, error])).toBe('["aGk=","/w==",[-1],{"name":"RangeError","message":"far"}]');
  expect(toJson(undefined)).toBe("null");
});
