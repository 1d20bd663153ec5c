import { describe, expect, it } from "vitest";
import { z } from "zod";
import { CLIENTS, chatAnthropic, chatOpenAI, pay, sent, server, wire } from "../fixtures/clients.ts";
import { chatModel, StructuredOutputError, scriptedModel } from "./index.ts";

const Person = z.object({ name: z.string(), age: z.number().min(0).default(1) });
const calling = (args: Record<string, unknown>) => ({ tool_calls: [{ name: "extract", args }] });

describe.each(CLIENTS)("$name", ({ model, name }) => {
  it("answers through a forced tool", async () => {
    server.script([{ toolCalls: [{ name: "person", args: { name: "Ada" } }] }]);
    const structured = model.withStructuredOutput(Person, { name: "person", method: "functionCalling" });
    expect(await structured.invoke("Who?")).toEqual({ name: "Ada", age: 1 });
    expect(JSON.stringify(sent().tool_choice)).toContain("person");
  });

  it("says whether it takes a response format", () => {
    expect(model.supportsResponseFormat).toBe(name !== "ChatAnthropic");
  });

  if (!model.supportsResponseFormat) return;

  it("answers through the provider's format by default, without bound tools or strictness", async () => {
    server.script(['{"name":"Ada"}']);
    const structured = model.bindTools([pay], { tool_choice: "pay" }).withStructuredOutput(Person);
    expect(await structured.invoke("Who?")).toEqual({ name: "Ada", age: 1 });
    expect(wire()).toContain('"json_schema"');
    expect(wire()).not.toMatch(/"strict":true|pay/);
  });

  it("refuses JSON that is cut off", async () => {
    server.script([{ text: '{"name":"Ad', cutOff: true }]);
    await expect(model.withStructuredOutput(Person).invoke("Who?")).rejects.toThrow(StructuredOutputError);
  });
});

it("drops the tools and the choice bound on a LangChain client", async () => {
  server.script(['{"name":"Ada"}']);
  await chatModel(chatOpenAI().bindTools([pay], { tool_choice: "pay" }))
    .withStructuredOutput(Person)
    .invoke("Who?");
  expect(wire()).not.toContain("pay");
});

it("does not force a tool on a thinking ChatAnthropic, which Anthropic would refuse", async () => {
  server.script([{ toolCalls: [{ name: "extract", args: { name: "Ada" } }] }]);
  const thinking = chatAnthropic({ thinking: { type: "enabled", budget_tokens: 1024 } });
  await chatModel(thinking).withStructuredOutput(Person).invoke("Who?");
  expect(sent().tool_choice).toEqual({ type: "auto" });
});

it("names the field that breaks a zod schema or JSON Schema", async () => {
  for (const schema of [Person, { type: "object", properties: { age: { type: "number", minimum: 0 } } }]) {
    const model = scriptedModel([calling({ name: "Ada", age: -1 })]);
    await expect(model.withStructuredOutput(schema).invoke("Who?")).rejects.toThrow(/age: /);
  }
});

it("refuses prose, or gives it raw when asked to", async () => {
  const model = scriptedModel(() => "I do not know.");
  await expect(model.withStructuredOutput(Person).invoke("Who?")).rejects.toThrow("was not called");
  const result = await model.withStructuredOutput(Person, { includeRaw: true }).invoke("Who?");
  expect(result).toMatchObject({ raw: { content: "I do not know." }, parsed: null });
});

it("refuses a schema that is not of an object", () => {
  expect(() => scriptedModel([]).withStructuredOutput(z.array(Person))).toThrow("must be an object");
});
