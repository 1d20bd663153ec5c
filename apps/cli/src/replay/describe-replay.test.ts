import { expect, test } from "vitest";
import { describeReplay } from "./describe-replay.ts";

test("a replay in which every thread failed does not say that there is no difference", () => {
  const failures = [{ threadId: "t", code: "MISSING_CONTEXT", message: "It needs a context." }];
  expect(describeReplay({ passed: false, reports: [], groups: [], failures })).toBe(
    "Thread t was not replayed: It needs a context.\nNo thread was replayed.\n",
  );
});

test("a replay that skipped something does not say that there is no difference", () => {
  const skipped = [{ path: [], reason: "It calls an HTTP server." }];
  const report = {
    threadId: "t",
    passed: false,
    difference: undefined,
    differences: [],
    skipped,
    steps: 2,
    modelCalls: 0,
  };
  expect(describeReplay({ passed: false, reports: [report], groups: [], failures: [] })).toBe(
    "Not checked: It calls an HTTP server.\nReplayed 1 thread (2 steps, 0 model calls): not all could be checked.\n",
  );
});
