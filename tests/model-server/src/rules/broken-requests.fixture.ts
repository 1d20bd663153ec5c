import type { EndpointName } from "../endpoints.ts";
import { type Json, REASONING_SEAL } from "../script.ts";

/** A request that a provider accepts, and for each of its rules a change that breaks that rule. */
export interface Cases {
  path: string;
  accepted: Json;
  /** By the rule's name. A change edits a copy of the body, and may return another path. */
  changes: Record<string, (body: Json) => unknown>;
}

/** Replaces a value wherever it is in the body. */
const swap = (from: string, to: string) => (body: Json) =>
  Object.assign(body, JSON.parse(JSON.stringify(body).replaceAll(JSON.stringify(from), JSON.stringify(to))));
const add = (fields: Json) => (body: Json) => Object.assign(body, fields);

const ID = "abcDEF123";
const schema = { type: "object", properties: { cents: { type: "number" } } };
const closed = { ...schema, required: ["cents"], additionalProperties: false };
const jsonMode = add({ response_format: { type: "json_object" } });

const chat = (path: string, model: string, changes: Cases["changes"]): Cases => ({
  path: `${path}/chat/completions`,
  accepted: {
    model,
    tools: [{ type: "function", function: { name: "pay", strict: true, parameters: closed } }],
    messages: [
      { role: "user", content: "Pay" },
      {
        role: "assistant",
        reasoning_content: "",
        tool_calls: [{ id: ID, function: { name: "pay", arguments: "{}" } }],
      },
      { role: "tool", tool_call_id: ID, content: "Paid" },
    ],
  },
  changes: { "each call is followed by its result": (body) => body.messages.pop(), ...changes },
});

const tools: Cases["changes"] = {
  "a tool's name is 1 to 64 letters, digits, _ or -": swap("pay", "pay now"),
  "tool_choice is not in Anthropic's form": add({ tool_choice: { type: "tool", name: "pay" } }),
};

const strict = (parameters: (body: Json) => Json): Cases["changes"] => ({
  "each object of a strict schema has additionalProperties: false": (body) =>
    delete parameters(body).additionalProperties,
  "each property of a strict schema is required": (body) => parameters(body).required.pop(),
});

const compatible: Cases["changes"] = {
  ...tools,
  "content parts are of OpenAI's types": (body) => add({ content: [{ type: "thinking" }] })(body.messages[1]),
  "a tool message holds only text": (body) => add({ content: [{ type: "image_url" }] })(body.messages[2]),
};

const responses = (path: string, changes: Cases["changes"]): Cases => ({
  path: `${path}/responses`,
  accepted: {
    model: "gpt-5",
    tools: [{ type: "function", name: "pay", strict: true, parameters: closed }],
    input: [
      { role: "user", content: "Pay" },
      { type: "reasoning", id: "rs_gone", encrypted_content: REASONING_SEAL },
      { type: "function_call", call_id: ID, name: "pay", arguments: "{}" },
      { type: "function_call_output", call_id: ID, output: "Paid" },
    ],
  },
  changes: {
    ...tools,
    "each function call has its output": (body) => body.input.pop(),
    "content parts are of the Responses API's types": (body) => add({ output: [{ type: "image" }] })(body.input[3]),
    ...changes,
  },
});

const anthropic: Cases = {
  path: "/v1/messages",
  accepted: {
    model: "claude-sonnet-4-6",
    tools: [{ name: "pay", input_schema: schema }],
    messages: [
      { role: "user", content: "Pay" },
      {
        role: "assistant",
        content: [
          { type: "thinking", thinking: "Hm", signature: REASONING_SEAL },
          { type: "tool_use", id: ID, name: "pay", input: {} },
        ],
      },
      { role: "user", content: [{ type: "tool_result", tool_use_id: ID, content: [{ type: "text", text: "Paid" }] }] },
    ],
  },
  changes: {
    "text has no lone surrogate": swap("Paid", "Paid \ud83d"),
    "blocks are of Anthropic's types": swap("text", "image_url"),
    "media is an image, a PDF or plain text": (body) =>
      body.messages[2].content.push({ type: "document", source: { type: "base64", media_type: "text/csv" } }),
    "a message has content": swap("Pay", ""),
    "a text block is not blank": swap("Paid", " \n"),
    "a tool's name is 1 to 128 letters, digits, _ or -": swap("pay", "bank.pay"),
    "a call id is letters, digits, _ or -": swap(ID, "functions.pay:0"),
    "call ids are unique": (body) => body.messages.push(...body.messages.slice(1)),
    "a call's input is an object": (body) => add({ input: "{}" })(body.messages[1].content[1]),
    "each call has its result in the next turn": (body) => add({ content: "Well?" })(body.messages[2]),
    "results come first in their turn": (body) => body.messages[2].content.unshift({ type: "text", text: "Here" }),
    "from Claude 4.6, the last turn is the user's or a paused one": (body) =>
      body.messages.push({ role: "assistant", content: "I" }),
    "a thinking block has Anthropic's signature": swap(REASONING_SEAL, "foreign"),
    "a bound thinking block follows the same prompt, tools and messages, unless drop_block is set": add({
      model: "claude-sonnet-5-5",
    }),
    "while thinking has a budget, a tool loop that is under way starts with a thinking block": (body) =>
      add({ thinking: { type: "enabled" } })(body).messages[1].content.shift(),
    "there are at most four cache marks": add({
      system: Array(5).fill({ type: "text", text: "Be brief.", cache_control: { type: "ephemeral" } }),
    }),
    "each object of a strict tool or a response format has additionalProperties: false": (body) =>
      add({ strict: true })(body.tools[0]),
    "no tool is forced while thinking has a budget": add({
      thinking: { type: "enabled" },
      tool_choice: { type: "any" },
    }),
    "no tool is forced on a model that binds its thinking": (body) =>
      add({ model: "claude-opus-5-5", tool_choice: { type: "any" }, messages: [body.messages[0]] })(body),
  },
};

const geminiJson = { generationConfig: { responseMimeType: "application/json" } };

const gemini: Cases = {
  path: "/google/v1beta/models/gemini-3-pro-preview:generateContent",
  accepted: {
    tools: [{ functionDeclarations: [{ name: "pay", parameters: schema }] }],
    contents: [
      { role: "user", parts: [{ text: "Pay" }] },
      { role: "model", parts: [{ functionCall: { name: "pay", args: {} }, thoughtSignature: REASONING_SEAL }] },
      { role: "user", parts: [{ functionResponse: { name: "pay", response: {} } }] },
    ],
  },
  changes: {
    "a turn has parts": (body) => body.contents[0].parts.pop(),
    "a text part is not empty, unless it carries a signature": swap("Pay", ""),
    "a function call follows a user turn or a function response": (body) =>
      body.contents.splice(1, 0, { role: "model", parts: [{ text: "Yes" }] }),
    "the turn after function calls has one response for each": (body) =>
      body.contents[1].parts.push(body.contents[1].parts[0]),
    "the last turn is not the model's": (body) => body.contents.push({ role: "model", parts: [{ text: "I" }] }),
    "from Gemini 3, the first call of each step since the user last wrote has a thought signature": (body) =>
      delete body.contents[1].parts[0].thoughtSignature,
    "before Gemini 3, a response format does not go with tools": (body) => {
      add(geminiJson)(body);
      return "/google/v1beta/models/gemini-2.5-flash:generateContent";
    },
    "a response format does not go with a forced call": add({
      ...geminiJson,
      toolConfig: { functionCallingConfig: { mode: "ANY" } },
    }),
    "a function's name starts with a letter or _, and is 1 to 64 letters, digits, _ or -": swap("pay", "1pay"),
    "parameters and responseSchema have no additionalProperties or $schema": (body) =>
      add({ parameters: closed })(body.tools[0].functionDeclarations[0]),
  },
};

const document = { document: { name: "fees", format: "csv" } };

const bedrock: Cases = {
  path: "/bedrock/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse",
  accepted: {
    toolConfig: { tools: [{ toolSpec: { name: "pay" } }], toolChoice: { any: {} } },
    messages: [
      { role: "user", content: [{ text: "Pay" }, document] },
      {
        role: "assistant",
        content: [
          { reasoningContent: { reasoningText: { text: "Hm", signature: REASONING_SEAL } } },
          { toolUse: { toolUseId: ID, name: "pay", input: {} } },
        ],
      },
      { role: "user", content: [{ toolResult: { toolUseId: ID, content: [{ text: "Paid" }] } }] },
    ],
  },
  changes: {
    "the first message is the user's": (body) => body.messages.shift(),
    "roles alternate": (body) => body.messages.push(body.messages[0]),
    "the last message is the user's": (body) => body.messages.push({ role: "assistant", content: [{ text: "I" }] }),
    "a message has content": (body) => add({ content: [] })(body.messages[0]),
    "a text block is not blank": swap("Paid", " "),
    "a call id is 1 to 64 letters, digits, _ or -": swap(ID, "x".repeat(65)),
    "the name of a tool or call is 1 to 64 letters, digits, _ or -": swap("pay", "bank.pay"),
    "each call has its result in the next message": (body) => body.messages[1].content.pop(),
    "calls and results need a toolConfig": (body) => delete body.toolConfig,
    "a message with a document has text": (body) => body.messages[0].content.shift(),
    "document names are unique": (body) => body.messages[0].content.push(document),
    "while thinking has a budget, a tool loop that is under way starts with a thinking block": (body) =>
      add({ additionalModelRequestFields: { thinking: { type: "enabled" } } })(body).messages[1].content.shift(),
    "Claude's reasoning has Anthropic's signature": swap(REASONING_SEAL, "foreign"),
    "no tool is forced while thinking has a budget": add({
      additionalModelRequestFields: { thinking: { type: "enabled" } },
    }),
  },
};

export const CASES: Partial<Record<EndpointName, Cases>> = {
  "openai-responses": responses("/v1", {
    ...strict((body) => body.tools[0].parameters),
    "a call id has at most 64 characters": swap(ID, "x".repeat(65)),
    "an item reference names an item that is still stored": swap("reasoning", "item_reference"),
    "a reasoning item is still stored, or has its encrypted content": (body) => delete body.input[1].encrypted_content,
    "a reasoning item is followed by the item that it led to": (body) => body.input.splice(2, 0, body.input[0]),
    // The test has had the accepted request answered, with reasoning and then the message msg_1.
    "a stored item comes with the reasoning item that led to it": (body) =>
      body.input.push({ type: "item_reference", id: "msg_1" }),
  }),
  "openai-chat": chat("/v1", "gpt-4o", {
    ...compatible,
    ...strict((body) => body.tools[0].function.parameters),
    "a message's name has no space or <|\\/>": (body) => add({ name: "Fee Desk" })(body.messages[1]),
    "a call id has at most 40 characters": swap(ID, "x".repeat(41)),
    "an inline file is a PDF": (body) =>
      add({ content: [{ type: "file", file: { file_data: "data:text/csv;base64,YQ==" } }] })(body.messages[0]),
  }),
  anthropic,
  gemini,
  mistral: chat("/mistral/v1", "mistral-large-latest", {
    "a call id is nine letters or digits": swap(ID, "call_1234"),
    "the name of a tool or call is 1 to 64 letters, digits, _ or -": swap("pay", "bank.pay"),
    "only the assistant follows a tool, and no system message follows the assistant": (body) =>
      body.messages.push(body.messages[0]),
    "the last of several messages is the user's, a tool's or a prefix": (body) =>
      body.messages.push({ role: "assistant", content: "I" }),
    "an assistant message has content or calls": (body) =>
      body.messages.push({ role: "assistant", content: "" }, body.messages[0]),
    "a response format does not go with tools": jsonMode,
  }),
  groq: chat("/groq/v1", "openai/gpt-oss-120b", {
    ...compatible,
    "a response format does not go with tools": jsonMode,
  }),
  xai: responses("/xai/v1", {}),
  deepseek: chat("/deepseek/v1", "deepseek-v4-pro", {
    ...compatible,
    "in thinking mode, each call since the user's last message has reasoning_content": (body) =>
      delete body.messages[1].reasoning_content,
    "in V4's thinking mode, each assistant message has reasoning_content": (body) =>
      body.messages.push({ role: "assistant", content: "Paid" }, body.messages[0]),
    "in thinking mode, no tool is forced": add({ tool_choice: "required" }),
  }),
  bedrock,
  compatible: chat("/compatible/v1", "any", compatible),
};
