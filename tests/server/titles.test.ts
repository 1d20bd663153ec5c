import { createAgent, summarizationMiddleware } from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, test } from "vitest";
import { serverForTest } from "./harness.ts";

test("a thread is called by its first message, and then by what the summary of it says", async () => {
  const summaries = { model: scriptedModel(["A trip to Rome."]), trigger: { messages: 3 }, keep: { messages: 1 } };
  const agent = createAgent({ model: scriptedModel(() => "Yes."), middleware: [summarizationMiddleware(summaries)] });
  const { client } = await serverForTest({ graphs: { agent } });
  const { thread_id } = await client.threads.create();
  async function titleAfter(messages: string) {
    await client.runs.wait(thread_id, "agent", { input: { messages } });
    return (await client.threads.search({ select: ["title"] }))[0].title;
  }
  expect(await titleAfter("Rome?")).toBe("Rome?");
  expect(await titleAfter("In May?")).toBe("A trip to Rome.");
});
