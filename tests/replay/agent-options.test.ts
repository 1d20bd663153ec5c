import { createAgent, humanInTheLoopMiddleware, MemorySaver, modelRetryMiddleware, tool } from "pawl";
import { replay, scriptedModel } from "pawl/testing";
import { expect, test } from "vitest";
import { calls, hi } from "../agents/desk.ts";
import { thread } from "../threads/graphs.ts";
import { HOUR } from "../waiting/clock.ts";

const refund = (options = {}) => tool(() => "Refunded.", { name: "refund", ...options });

/** Runs an agent with the first options, and gives the differences of a replay with the second. */
async function differencesBetween(before, after) {
  const checkpointer = new MemorySaver();
  const build = (options) =>
    createAgent({ model: scriptedModel([calls(["refund"]), "Done."]), tools: [refund()], checkpointer, ...options });
  await build(before).invoke(hi, thread);
  return (await replay(build(after), { threadId: "t" })).differences;
}

test.each([
  ["a tool", (approvalTimeout) => ({ tools: [refund({ needsApproval: true, approvalTimeout })] })],
  [
    "the middleware",
    (timeout) => ({ middleware: [humanInTheLoopMiddleware({ interruptOn: { refund: true }, timeout })] }),
  ],
])("a replay finds another deadline for an approval of %s", async (_, limited) => {
  expect(await differencesBetween(limited(HOUR), limited(HOUR))).toEqual([]);
  expect(await differencesBetween(limited(HOUR), limited(2 * HOUR))).toMatchObject([
    { kind: "interrupt", message: expect.stringContaining("- 3600 s\n+ 7200 s") },
  ]);
});

test("retries that are added to a model change nothing that it is sent", async () => {
  expect(await differencesBetween({}, { middleware: [modelRetryMiddleware()] })).toEqual([]);
});
