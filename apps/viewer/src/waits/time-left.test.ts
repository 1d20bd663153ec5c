import { expect, it } from "vitest";
import { timeLeft } from "./time-left.tsx";

it.each([
  [400, "1 s left"],
  [90_000, "1 min 30 s left"],
  [3_599_000, "59 min left"],
  [3_600_000, "1 h left"],
  [183_600_000, "2 d 3 h left"],
  [0, "due now"],
  [-7_200_000, "due 2 h ago"],
])("says of a time %i ms off: %s", (ms, text) => {
  expect(timeLeft(new Date(ms).toISOString(), 0)).toBe(text);
});
