import { entrypoint, getPreviousState, interrupt, task } from "pawl";
import { expect, test } from "vitest";
import { serverForTest } from "./harness.ts";

const quote = task("quote", async (item: string) => `${item}: 3`);
const order = entrypoint("order", async ({ item }: { item: string }) => ({
  said: [...(getPreviousState()?.said ?? []), await quote(item), interrupt("Buy?")],
}));
const result = { said: ["tea: 3", "yes"] };

test("a served entrypoint streams its tasks, pauses, and gives its result as it is", async () => {
  const { client } = await serverForTest({ graphs: { order } });
  const { thread_id: id } = await client.threads.create();
  const updates = [];
  for await (const { event, data } of client.runs.stream(id, "order", {
    input: { item: "tea" },
    streamMode: "updates",
  })) {
    if (event === "updates") updates.push(data);
  }
  expect(updates).toMatchObject([{ quote: "tea: 3" }, { __interrupt__: [{ value: "Buy?" }] }]);
  expect(await client.runs.wait(id, "order", { command: { resume: "yes" } })).toEqual(result);
  expect(await client.runs.wait(id, "order", { input: { item: "jam" } })).toEqual({
    __interrupt__: [expect.objectContaining({ value: "Buy?" })],
  });
  expect(await client.threads.search({ status: "interrupted" })).toMatchObject([{ values: result }]);
  expect(await client.threads.getHistory(id)).toHaveLength(3);
});
