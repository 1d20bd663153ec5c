import { createAgent, createMiddleware, humanInTheLoopMiddleware } from "@pawl/agent";
import { setClock, systemClock } from "@pawl/base";
import { START, StateGraph } from "@pawl/graph";
import { AIMessage, MessagesAnnotation } from "@pawl/messages";
import { ENDPOINTS, type ScriptedResponse, startModelServer } from "@pawl/model-server";
import { realClients } from "@pawl/model-server/clients.fixture";
import { chatModel, scriptedModel } from "@pawl/models";
import { MemorySaver } from "@pawl/savers";
import { ToolNode, tool } from "@pawl/tools";
import * as ai6 from "ai";
import * as ai7 from "ai-7";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { type ChatGraph, type ChatOptions, chatResponse } from "./chat-response.ts";
import { type Client, chatClient } from "./fixtures/chat-client.ts";

vi.setConfig({ testTimeout: 30_000 });

let replies: ScriptedResponse[] = [];
const server = await startModelServer(() => replies.shift() ?? "Done.");
afterAll(() => server.close());

const clients = realClients(server);
const modelNamed = (name: string) => clients.find((client) => client.name === name).model;
const openai = modelNamed("@ai-sdk/openai, chat");
const thread = { configurable: { thread_id: "t" } };
const hello = [{ id: "u", role: "user", parts: [{ type: "text", text: "Go" }] }];

const schema = z.object({ cents: z.number(), currency: z.string().default("EUR") });
const tools = [
  tool(() => "seen", { name: "look", schema }),
  ...["refund", "credit"].map((name) => tool(() => "paid", { name, schema, needsApproval: true })),
];
const calls = (...names: string[]) => ({ toolCalls: names.map((name) => ({ name, args: { cents: 20 } })) });

async function chunksOf(graph: ChatGraph, options?: ChatOptions) {
  const text = await (await chatResponse(graph, hello, options)).text();
  return [...text.matchAll(/^data: ({.*)$/gm)].map(([, json]) => JSON.parse(json));
}

const partsOf = (chat: Client) =>
  chat.lastMessage.parts.filter(({ type }) => type !== "step-start") as ai6.ToolUIPart[];
const outline = (chat: Client) =>
  partsOf(chat).map((part) => ("text" in part ? part.text : `${part.type} ${part.state}`));

describe.each(clients)("$name", ({ name, model, endpoint }) => {
  test("tells the page why the reply ended", async () => {
    const { length, refusal, filter } = ENDPOINTS[endpoint].endings;
    const cases = [
      [undefined, "stop"],
      [length, "length"],
      ...[refusal, filter].filter(Boolean).map((word) => [word, "content-filter"]),
    ];
    for (const [finish, finishReason] of cases) {
      replies = [{ text: "Half", finish }];
      const last = (await chunksOf(createAgent({ model }), { onError: String })).at(-1);
      // This client drops the chunk that says a reply was blocked, as that has no content.
      if (name === "ChatGoogleGenerativeAI" && finishReason === "content-filter") {
        expect(last).toEqual({ type: "error", errorText: expect.stringContaining("ended before the reply did") });
      } else expect(last).toEqual({ type: "finish", finishReason });
    }
  });

  test("gives each call one part, with its arguments and its result", async () => {
    replies = [calls("look", "look")];
    const agent = createAgent({ model, tools: [tool(() => "seen", { name: "look", schema, returnDirect: true })] });
    const chat = chatClient(ai6, (messages) => chatResponse(agent, messages));
    await chat.sendMessage({ text: "Go" });
    const part = { type: "tool-look", input: { cents: 20 }, output: "seen" };
    expect(partsOf(chat)).toMatchObject([part, part]);
    expect(chat.error).toBeUndefined();
  });
});

test("every call's arguments are streamed, before any call runs", async () => {
  replies = [calls("look", "look")];
  const chunks = await chunksOf(createAgent({ model: openai, tools }));
  const starts = chunks.filter(({ type }) => type === "tool-input-start");
  expect(starts).toHaveLength(2);
  for (const { toolCallId } of starts) {
    const own = chunks.filter((chunk) => chunk.toolCallId === toolCallId);
    expect(own.map(({ type }) => type).join(" ")).toMatch(
      /^tool-input-start (tool-input-delta ){2,}tool-input-available tool-output-available$/,
    );
    expect(own.map(({ inputTextDelta = "" }) => inputTextDelta).join("")).toBe('{"cents":20}');
  }
});

test("a reply tagged nostream shows neither its arguments nor its files, and is not why the turn ended", async () => {
  replies = [{ ...calls("look"), cutOff: true }];
  const drawing = scriptedModel([{ content: [{ type: "image", mimeType: "image/png", data: "AAAA" }] }]);
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("think", async () => {
      for (const model of [drawing, openai])
        await chatModel(model)
          .bindTools(tools)
          .invoke("Go", { tags: ["nostream"] });
    })
    .addEdge(START, "think")
    .compile();
  expect(await chunksOf(graph)).toMatchObject([{ type: "start" }, { type: "finish", finishReason: "stop" }]);
});

describe.each([
  [6, ai6],
  [7, ai7 as unknown as typeof ai6],
])("with ai %i", (_, sdk) => {
  async function send(graph: ChatGraph, options?: ChatOptions): Promise<Client> {
    const chat = chatClient(sdk, (messages) => chatResponse(graph, messages, { onError: String, ...options }));
    await chat.sendMessage({ text: "Go" });
    return chat;
  }

  /** Approves all that waits, which the client must then send by itself. */
  async function approveAll(chat: Client): Promise<void> {
    for (const { approval } of partsOf(chat).filter(({ state }) => state === "approval-requested")) {
      await chat.addToolApprovalResponse({ id: approval.id, approved: true });
    }
    await expect.poll(() => `${outline(chat).at(-1)} ${chat.status}`, { timeout: 20_000 }).toBe("Done. ready");
  }

  const asksFirst = [humanInTheLoopMiddleware({ interruptOn: { refund: true } })];
  const plain = ["look", "refund"].map((name) => tool(() => "ok", { name, schema }));

  test.each([
    [["refund"], { tools }],
    [["refund", "look", "credit"], { tools }],
    [["look", "refund", "credit"], { tools }],
    [["refund", "look"], { tools: plain, middleware: asksFirst }],
    [["look", "refund"], { tools: plain, middleware: asksFirst }],
  ])("streamed calls %j are approved, and each ends as one part (%#)", async (names, options) => {
    replies = [calls(...names)];
    const chat = await send(createAgent({ model: openai, checkpointer: new MemorySaver(), ...options }), thread);
    expect(partsOf(chat)[0].type).toBe(`tool-${names[0]}`);
    expect(partsOf(chat).find(({ type }) => type === "tool-refund")).toMatchObject({
      state: "approval-requested",
      input: { cents: 20, currency: "EUR" },
    });
    await approveAll(chat);
    expect(outline(chat).slice(0, -1).toSorted()).toEqual(
      names.map((name) => `tool-${name} output-available`).toSorted(),
    );
  });

  test("a streamed call can be approved though another reply has come since", async () => {
    replies = [calls("refund")];
    const say = (text: string) => async () => void (await chatModel(scriptedModel([text])).invoke("Go"));
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("plan", async () => ({ messages: [await chatModel(openai).bindTools(tools).invoke("Go")] }))
      .addNode("remark", say("One moment."))
      .addNode("tools", new ToolNode(tools))
      .addNode("end", say("Done."))
      .addEdge(START, "plan")
      .addEdge("plan", "remark")
      .addEdge("remark", "tools")
      .addEdge("tools", "end")
      .compile({ checkpointer: new MemorySaver() });
    const chat = await send(graph, thread);
    await approveAll(chat);
    expect(outline(chat)).toEqual(["tool-refund output-error", "One moment.", "tool-refund output-available", "Done."]);
  });

  const dropCalls = createMiddleware({
    name: "drop",
    wrapModelCall: (request, handler) => handler(request).then(() => new AIMessage("Not today.")),
  });

  test.each([
    ["is refused", { finish: "content_filter" }, []],
    ["is cut off", { cutOff: true }, []],
    ["breaks off", { breakStream: "error" }, []],
    ["is replaced by middleware", {}, [dropCalls]],
  ])("a streamed call whose reply %s ends as an error", async (_, ending, middleware) => {
    replies = [{ ...calls("look"), ...ending } as ScriptedResponse];
    const chat = await send(createAgent({ model: openai, tools, middleware }));
    expect(outline(chat).filter((part) => String(part).startsWith("tool-"))).toEqual(["tool-look output-error"]);
  });

  test.each(["@ai-sdk/anthropic", "ChatAnthropic"])("the pages that %s finds are sources", async (name) => {
    replies = [{ webSearch: "tea", text: "Found." }];
    const search = { type: "web_search_20250305", name: "web_search" };
    const chat = await send(createAgent({ model: modelNamed(name), tools: [search] }));
    expect(partsOf(chat)).toMatchObject([
      { type: "text", text: "Found." },
      { type: "source-url", url: "https://example.com/", title: "Example" },
    ]);
  });

  test("a source is sent once, whatever its form, and only with a web address", async () => {
    const [a, b, c] = ["a", "b", "c"].map((path) => `https://example.com/${path}`);
    const reply = new AIMessage({
      content: [{ type: "text", text: "So.", annotations: [{ type: "citation", url: a }, { url: b }] }],
      response_metadata: {
        sources: [
          { sourceType: "url", id: "1", url: a, title: null },
          { sourceType: "url", id: "2", url: "javascript:void 0" },
          { sourceType: "document", id: "3", mediaType: "application/pdf", title: "Terms", filename: "terms.pdf" },
        ],
        groundingMetadata: { groundingChunks: [{ web: { uri: c, title: "C" } }] },
      },
    });
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("say", () => ({ messages: [reply] }))
      .addEdge(START, "say")
      .compile();
    expect(partsOf(await send(graph))).toMatchObject([
      { type: "text" },
      { type: "source-url", url: a },
      { type: "source-document", title: "Terms", filename: "terms.pdf" },
      { url: b },
      { url: c, title: "C" },
    ]);
  });

  test("generated files reach the page, and without a thread come back in its history", async () => {
    const content = [
      { type: "image", mimeType: "image/png", data: "AAAA" },
      { type: "audio", mimeType: "audio/wav", data: new Uint8Array([1, 2, 3]) },
      { type: "inlineData", inlineData: { mimeType: "image/webp", data: "BBBB" } },
      { type: "file", mimeType: "application/pdf", url: "https://example.com/a.pdf" },
      { type: "file", fileId: "file_1" },
    ];
    const model = scriptedModel([{ content }, "Done."]);
    const chat = await send(createAgent({ model }));
    expect(chat.lastMessage.parts).toMatchObject([
      { type: "step-start" },
      { type: "file", mediaType: "image/png", url: "data:image/png;base64,AAAA" },
      { type: "file", url: "data:audio/wav;base64,AQID" },
      { type: "file", url: "data:image/webp;base64,BBBB" },
      { type: "file", mediaType: "application/pdf", url: "https://example.com/a.pdf" },
    ]);
    await chat.sendMessage({ text: "Brighter" });
    expect(model.calls[1].messages[1].content).toContainEqual(content[0]);
  });

  test("a silent run is kept alive with comments, which the client passes over", async () => {
    const timer = { fire() {}, restart: vi.fn(), cancel: vi.fn() };
    setClock({
      ...systemClock,
      setTimer: (ms, fire) => (ms === 15_000 ? Object.assign(timer, { fire }) : systemClock.setTimer(ms, fire)),
    });
    onTestFinished(() => setClock(systemClock));
    const model = scriptedModel(() => {
      timer.restart.mockClear();
      timer.fire();
      expect(timer.restart).toHaveBeenCalledOnce();
      return "Done.";
    });
    let wire: Promise<string>;
    const chat = chatClient(sdk, async (messages) => {
      const response = await chatResponse(createAgent({ model }), messages);
      wire = response.clone().text();
      return response;
    });
    await chat.sendMessage({ text: "Go" });
    expect(await wire).toContain("\n\n: keep-alive\n\n");
    expect(outline(chat)).toEqual(["Done."]);
    await expect.poll(() => timer.cancel).toHaveBeenCalledOnce();
  });
});
