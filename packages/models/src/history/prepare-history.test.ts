import { AIMessage, type BaseMessage, HumanMessage, SystemMessage, ToolMessage } from "@pawl/messages";
import { describe, expect, it } from "vitest";
import { aiSdkTarget } from "../client/target.ts";
import { prepareHistory } from "./prepare-history.ts";

const claude = aiSdkTarget("anthropic.messages", "claude-sonnet-4-5");
const mistral = aiSdkTarget("mistral.chat", "mistral-large-latest");
const gpt = aiSdkTarget("openai.responses", "gpt-5");

const prepare = (messages: BaseMessage[], target = gpt, offersTools = true) =>
  prepareHistory(messages, target, { offersTools, refusesBadContent: false });
const lines = (messages: BaseMessage[]) => messages.map(({ type, text }) => `${type}: ${text}`);
const turn = (id: string, content: ToolMessage["content"] = "done") => [
  new AIMessage({ tool_calls: [{ id, name: "pay", args: {} }] }),
  new ToolMessage({ tool_call_id: id, name: "pay", content }),
];
const hi = new HumanMessage("Hi");
const upload = (block: object) => prepare([new HumanMessage({ content: [{ type: "file", ...block }] })])[0]?.text;

describe("a text file", () => {
  const csv = "name;price\r\nCafé;3\r\n";

  it.each([
    ["UTF-8", Buffer.from(csv)],
    ["UTF-8 with a byte order mark", Buffer.from(`\ufeff${csv}`)],
    ["UTF-16", Buffer.from(`\ufeff${csv}`, "utf16le")],
    ["Windows-1252", Buffer.from(csv, "latin1")],
  ])("in %s is sent as its text", (_, bytes) => {
    const text = upload({ data: bytes.toString("base64"), mimeType: "text/csv", filename: "menu.csv" });
    expect(text).toBe(`[File menu.csv (text/csv)]\n${csv}`);
  });

  it("is known by its name when a browser gave it Excel's type", () => {
    expect(upload({ data: Buffer.from(csv), mimeType: "application/vnd.ms-excel", filename: "A.CSV" })).toContain(csv);
  });

  it("is sent whole, however long", () => {
    const text = upload({ data: Buffer.from("a".repeat(3_000_000)), mimeType: "text/plain" });
    expect(text?.split("\n").map(({ length }) => length)).toEqual([expect.any(Number), 3_000_000]);
  });
});

it("names an attachment that the provider cannot take", () => {
  expect(upload({ data: "QUFB", mimeType: "application/zip", filename: "all.zip" })).toMatch(/left out.*all\.zip/);
  expect(upload({})).toMatch(/left out.*file/);
});

it("mends half an emoji in text, results and arguments, and leaves the given messages alone", () => {
  const half = "ok 😀".slice(0, -1);
  const given = [
    new HumanMessage(half),
    new AIMessage({ content: half, tool_calls: [{ id: "a", name: "pay", args: { notes: [half] } }] }),
    new ToolMessage({ tool_call_id: "a", content: [{ type: "text", text: half }] }),
  ];
  const before = JSON.stringify(given);
  expect(JSON.stringify(prepare(given, claude)).match(/ok \ufffd/g)).toHaveLength(4);
  expect(JSON.stringify(given)).toBe(before);
});

it("gives each call an id of its own that stays the same as the history grows", () => {
  const history = [hi, ...turn("call_0"), ...turn("call_0"), ...turn("abcDEF123")];
  const idsOf = (messages: BaseMessage[]) =>
    prepare(messages, mistral).flatMap((message) => (message as ToolMessage).tool_call_id ?? []);
  const ids = idsOf(history);
  expect(new Set(ids).size).toBe(3);
  expect(ids.join(" ")).toMatch(/^[a-zA-Z0-9]{9} [a-zA-Z0-9]{9} abcDEF123$/);
  expect(idsOf([...history, ...turn("call_0")]).slice(0, 3)).toEqual(ids);
});

it("keeps the ids of a provider that it does not know", () => {
  const prepared = prepare([hi, ...turn("functions.pay:0")], aiSdkTarget("moonshot.chat", "k2"));
  expect(prepared[2]).toMatchObject({ tool_call_id: "functions.pay:0" });
});

it("keeps a later system message in its place, as the user's where the provider takes none", () => {
  const history = [new SystemMessage("A"), new SystemMessage("B"), hi, new AIMessage("Yo"), new SystemMessage("C"), hi];
  expect(prepare(history)).toEqual(history);
  expect(lines(prepare(history, claude))).toEqual(["system: AB", "human: Hi", "ai: Yo", "human: System message: CHi"]);
});

it("lets a program start the model's reply where the model allows that, but never with another reply", () => {
  const start = new AIMessage("{");
  const finished = new AIMessage({ content: "Done.", response_metadata: { model_provider: "openai" } });
  const newer = aiSdkTarget("anthropic.messages", "claude-opus-4-6");
  expect(prepare([hi, start], claude).at(-1)?.text).toBe("{");
  expect(prepare([hi, start], newer).at(-1)?.type).toBe("human");
  expect(prepare([hi, finished], claude).at(-1)?.type).toBe("human");
});

it("tells Bedrock of earlier calls in words when a request has no tools", () => {
  const prepared = prepare([hi, ...turn("a", "paid 5")], aiSdkTarget("amazon-bedrock", "amazon.nova-pro-v1:0"), false);
  expect(lines(prepared)).toEqual(["human: Hi", "ai: [Called pay with {}]", "human: [The result of pay]paid 5"]);
});
