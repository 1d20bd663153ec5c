import { StringOutputParser } from "@langchain/core/output_parsers";
import { ChatPromptTemplate } from "@langchain/core/prompts";
import { isLangChainMessage } from "@pawl/messages";
import { describe, expect, it } from "vitest";
import { chatAnthropic, chatOpenAI, pay, sent, server, wire } from "../../fixtures/clients.ts";
import { chatModel } from "../index.ts";

const refund = { ...pay, name: "refund" };

describe.each([
  { name: "ChatOpenAI", make: chatOpenAI, single: { parallel_tool_calls: false } },
  { name: "ChatAnthropic", make: chatAnthropic, single: { tool_choice: { disable_parallel_tool_use: true } } },
])("$name", ({ make, single }) => {
  it("shows the tools bound on the client, through its wrappers", () => {
    const bound = make().bindTools([pay, refund]);
    expect(chatModel(make()).boundTools).toBeUndefined();
    const wrappers = [bound, bound.withConfig({ tags: ["a"] }), bound.withRetry(), bound.withFallbacks([make()])];
    for (const model of wrappers) expect(chatModel(model).boundToolNames).toEqual(["pay", "refund"]);
  });

  it("replaces the client's tools and keeps its choice, translated", async () => {
    server.script(["Ok"]);
    const options = { tool_choice: { type: "tool", name: "pay" }, parallel_tool_calls: false } as never;
    await chatModel(make().bindTools([refund], options))
      .bindTools([pay])
      .invoke("Pay");
    expect(wire()).not.toContain("refund");
    expect(JSON.stringify(sent().tool_choice)).toContain("pay");
    expect(sent()).toMatchObject(single);
  });

  it("takes a prompt value and gives a Pawl message", async () => {
    server.script(["Ok"]);
    const prompt = await ChatPromptTemplate.fromMessages([["human", "Greet {who}"]]).invoke({ who: "Ada" });
    expect(isLangChainMessage(await chatModel(make()).invoke(prompt))).toBe(false);
    expect(wire()).toContain("Greet Ada");
  });

  it("adds no retries to the client's own", async () => {
    server.script([{ status: 503, headers: { "retry-after": "0" } }, "Ok"]);
    await expect(chatModel(make()).invoke("Hi")).rejects.toMatchObject({ status: 503 });
  });

  it("refuses settings that the client would ignore", async () => {
    await expect(chatModel(make(), { temperature: 0 }).invoke("Hi")).rejects.toThrow("constructor");
  });

  it("refuses a chain that does not end in a message", async () => {
    server.script(["Ok"]);
    await expect(chatModel(make().pipe(new StringOutputParser())).invoke("Hi")).rejects.toThrow("output parser");
  });
});
