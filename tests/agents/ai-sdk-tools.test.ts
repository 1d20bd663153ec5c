import { jsonSchema, tool } from "ai";
import { AIMessage, createAgent, MemorySaver, ToolNode } from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, test } from "vitest";
import * as z from "zod";
import { answers, calls, decide, hi, thread } from "./desk.ts";

test("a record of AI SDK tools runs in an agent, with needsApproval and the call's options", async () => {
  const refund = tool({
    description: "Pays.",
    inputSchema: z.object({ amount: z.number().default(99) }),
    needsApproval: ({ amount }) => amount > 50,
    execute: ({ amount }, { toolCallId, messages }) => ({ amount, toolCallId, messages }),
  });
  const model = scriptedModel([calls(["refund"]), "ok"]);
  const agent = createAgent({ model, tools: { refund }, checkpointer: new MemorySaver() });
  expect((await agent.invoke(hi, thread)).__interrupt__).toHaveLength(1);
  const [result = ""] = answers((await agent.invoke(decide({ type: "approve" }), thread)).messages);
  expect(JSON.parse(result)).toEqual({ amount: 99, toolCallId: "call_1", messages: [{ role: "user", content: "hi" }] });
  expect(model.calls[0]?.tools).toMatchObject([{ name: "refund", description: "Pays.", schema: { type: "object" } }]);
});

test("jsonSchema() input is checked, the last yield is the result, and toModelOutput shapes it", async () => {
  const draw = tool({
    inputSchema: jsonSchema<{ size: number }>({
      type: "object",
      properties: { size: { type: "number" } },
      required: ["size"],
    }),
    async *execute() {
      yield "drawing";
      yield "AAAA";
    },
    toModelOutput: ({ output }) => ({
      type: "content",
      value: [{ type: "image-data", data: output, mediaType: "image/png" }],
    }),
  });
  const [bad, good] = await new ToolNode({ draw }).invoke([
    new AIMessage(calls(["draw", { size: "big" }], ["draw", { size: 1 }])),
  ]);
  expect(bad?.text).toContain("size");
  expect(good).toMatchObject({ content: [{ type: "image", data: "AAAA", mimeType: "image/png" }], artifact: "AAAA" });
});

test("a tool without execute is refused", () => {
  expect(() => new ToolNode({ ask: tool({ inputSchema: z.object({}) }) })).toThrow("no execute");
});

test.each([
  [{ type: "data", data: "QUFB" }, { data: "QUFB" }],
  [{ type: "data", data: new Uint8Array([65, 65, 65]) }, { data: "QUFB" }],
  [{ type: "url", url: new URL("http://127.0.0.1/a.png") }, { url: "http://127.0.0.1/a.png" }],
  [{ type: "reference", reference: { openai: "file-1" } }, { fileId: "file-1" }],
])("a file that toModelOutput tags as ai 7 does becomes a plain block: %o", async (data, source) => {
  const toModelOutput = () => ({ type: "content", value: [{ type: "file", mediaType: "image/png", data }] });
  const tools = { shot: { inputSchema: z.object({}), execute: () => "x", toModelOutput } };
  const agent = createAgent({ model: scriptedModel([calls(["shot"]), "ok"]), tools, checkpointer: new MemorySaver() });
  const { messages } = await agent.invoke(hi, thread);
  expect(messages[2]?.content).toEqual([{ type: "image", mimeType: "image/png", ...source }]);
});
