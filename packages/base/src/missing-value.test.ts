import { expect, test } from "vitest";
import { showsMissingValue } from "./missing-value.ts";

test.each([
  ...[undefined, null, Number.NaN, {}, Promise.resolve(), ""].flatMap((id) => [
    `user-${id}`,
    `user:${id}`,
    `user_${id}`,
  ]),
  ...["undefined", "null", "NaN", "userundefined", "org-undefined-user-7", "undefined:notes", "org:7:user-"],
])("%s shows a missing value", (label) => {
  expect(showsMissingValue(label)).toBe(true);
});

test.each([
  ...["user-ada", "default", "undefined-behaviour", "null-safety", "the null hypothesis", "annull", "user-nullable"],
  ...["V1StGXR8_Z5jdHi6B-my-", "V1StGXR8_Z5jdHi6B-my_", "user-ada_", "ada_", "docs/", "https://example.com/", "user-0"],
])("%s does not", (label) => {
  expect(showsMissingValue(label)).toBe(false);
});
