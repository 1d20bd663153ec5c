import { expect, test } from "vitest";
import { describeReplay } from "./describe-replay.ts";

test("a replay in which every thread failed does not say that there is no difference", () => {
  const failures = [{ threadId: "t", code: "MISSING_CONTEXT", message: "It needs a context." }];
  expect(describeReplay({ reports: [], groups: [], failures })).toBe(
    "Thread t was not replayed: It needs a context.\nNo thread was replayed.\n",
  );
});
