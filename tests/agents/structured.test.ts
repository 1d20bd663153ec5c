import { createOpenAI } from "@ai-sdk/openai";
import { startModelServer } from "@pawl/model-server";
import { createAgent, MemorySaver, modelCallLimitMiddleware, StructuredOutputError, toolStrategy } from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { answers, calls, decide, hi, look, thread, till } from "./desk.ts";

const Total = z.object({ cents: z.number().refine((cents) => cents > 0, "must be positive") }).meta({ title: "Total" });
const total = (cents: unknown) => calls(["Total", { cents }]);

test("a model without a native format must answer through a tool", async () => {
  const model = scriptedModel([calls(["look"]), total(5)]);
  const { structuredResponse, messages } = await createAgent({ model, tools: [look], responseFormat: Total }).invoke(
    hi,
  );
  expect([structuredResponse, messages.at(-1)?.text]).toEqual([{ cents: 5 }, '{"cents":5}']);
  expect(model.calls[0]).toMatchObject({
    tools: [{ name: "look" }, { name: "Total" }],
    options: { tool_choice: "any" },
  });
});

test("a provider with a native format is asked in it, and its answer is still validated", async () => {
  const server = await startModelServer([{ toolCalls: [{ name: "look", args: {} }] }, '{"cents":-1}', '{"cents":5}']);
  onTestFinished(() => server.close());
  const model = createOpenAI({ baseURL: server.baseURL, apiKey: "k" }).chat("gpt-4o");
  const { structuredResponse } = await createAgent({ model, tools: [look], responseFormat: Total }).invoke(hi);
  expect(structuredResponse).toEqual({ cents: 5 });
  expect(server.requests[0]?.body).toMatchObject({ response_format: { json_schema: { name: "Total" } }, tools: [{}] });
  expect(JSON.stringify(server.requests[2]?.body)).toContain("must be positive");
});

test.each([
  ["breaks a refinement", total(-1), "must be positive"],
  ["is prose", "Five cents.", "prose"],
  ["comes twice", calls(["Total", { cents: 1 }], ["Total", { cents: 2 }]), "more than once"],
  ["is cut off", { invalid_tool_calls: [{ id: "x", name: "Total", args: '{"cents":4' }] }, "cut off"],
])("an answer that %s is retried twice, and then is an error", async (_, reply, cause) => {
  const model = scriptedModel(() => reply);
  await expect(createAgent({ model, responseFormat: Total }).invoke(hi)).rejects.toThrow(StructuredOutputError);
  expect([model.calls.length, model.calls[1]?.messages.at(-1)?.text]).toEqual([3, expect.stringContaining(cause)]);
});

test("an answer beside another call ends the run once that call has run", async () => {
  const { paid, refund } = till();
  const model = scriptedModel([calls(["refund", { amount: 5 }], ["Total", { cents: 5 }])]);
  const { structuredResponse, messages } = await createAgent({ model, tools: [refund], responseFormat: Total }).invoke(
    hi,
  );
  expect([structuredResponse, paid, answers(messages)]).toEqual([{ cents: 5 }, [5], ['{"cents":5}', "paid 5"]]);
});

test("an answer beside a rejected call is asked for again, and none outlives its turn", async () => {
  const model = scriptedModel([calls(["refund", { amount: 5 }], ["Total", { cents: 5 }]), total(1)]);
  const middleware = [modelCallLimitMiddleware({ threadLimit: 2 })];
  const agent = createAgent({
    model,
    tools: [till(true).refund],
    responseFormat: Total,
    middleware,
    checkpointer: new MemorySaver(),
  });
  await agent.invoke(hi, thread);
  expect((await agent.invoke(decide({ type: "reject" }), thread)).structuredResponse).toEqual({ cents: 1 });
  expect((await agent.invoke(hi, thread)).structuredResponse).toBeUndefined();
});

test("toolStrategy takes several schemas, JSON Schema and its own wording", async () => {
  const Note = { title: "Note", type: "object", properties: { text: { type: "string" } }, required: ["text"] };
  const responseFormat = toolStrategy([Total, Note], { handleError: "Again.", toolMessageContent: "Noted." });
  const model = scriptedModel([calls(["Note", {}]), calls(["Note", { text: "x" }])]);
  const { structuredResponse, messages } = await createAgent({ model, responseFormat }).invoke(hi);
  expect([structuredResponse, answers(messages)[0], messages.at(-1)?.text]).toEqual([
    { text: "x" },
    "Again.",
    "Noted.",
  ]);
});
