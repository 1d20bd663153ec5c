import { DynamicTool, tool as langChainTool } from "@langchain/core/tools";
import { Command as LangGraphCommand } from "@langchain/langgraph";
import { ToolMessage as LangChainToolMessage } from "langchain";
import {
  type ChatModelLike,
  chatModel,
  createReactAgent,
  GraphRecursionError,
  InMemoryStore,
  MessagesZodState,
  START,
  StateGraph,
  ToolNode,
  tool,
} from "pawl";
import { afterEach, describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { calling, clients, langChainClients, offered, request, server, wire } from "./clients.ts";
import { findShelf, lateFee, printTicket, results } from "./library.ts";

/** Has `bindTools`: a LangChain client, or `chatModel` of any client. */
type Binder = { bindTools(tools: object[], options?: object): ChatModelLike };

const question = { messages: [{ role: "user" as const, content: "Can you help?" }] };
const fee = (days: number): [string, object] => ["late_fee", { days, rate: 10 }];
const ticket: [string, object] = ["print_ticket", { reader: "Ines" }];
const names = (index: number) => offered(index).map(({ name }) => name);

describe.each(Object.entries(clients))("an agent on %s", (client, llm) => {
  const anthropic = client.endsWith("anthropic");

  test("runs parallel calls and gives the model their results", async () => {
    server.script([calling(fee(4), ["find_shelf", { title: "Dune" }]), "40 cents; shelf 12."]);
    const { messages } = await createReactAgent({ llm, tools: [lateFee, findShelf] }).invoke(question);
    expect([...results(messages), messages.at(-1)?.text]).toEqual(["40", "Shelf 12", "40 cents; shelf 12."]);
    expect(wire(1)).toContain("Shelf 12");
  });

  test("passes on objects as JSON and images as images, and keeps artifacts back", async () => {
    const blocks = [
      { type: "text", text: "The cover" },
      { type: "image_url", image_url: { url: "data:image/png;base64,iVBORw0KGgo=" } },
    ];
    const cover = tool(() => blocks, { name: "cover", schema: z.object({}) });
    const loans = tool(() => [{ open: 2 }, "card-4711"], {
      name: "loans",
      schema: z.object({}),
      responseFormat: "content_and_artifact",
    });
    server.script([calling(["cover"], ["loans"]), "Here you are."]);
    const { messages } = await createReactAgent({ llm, tools: [cover, loans] }).invoke(question);
    expect(messages.slice(2, 4)).toMatchObject([{ content: blocks }, { content: '{"open":2}', artifact: "card-4711" }]);
    expect(wire(1)).toContain("iVBORw0KGgo=");
    expect(wire(1)).not.toContain("card-4711");
  });

  test("ends on a returnDirect tool, unless an ordinary tool was called with it", async () => {
    const agent = createReactAgent({ llm, tools: [printTicket, lateFee] });
    server.script([calling(ticket)]);
    expect((await agent.invoke(question)).messages.at(-1)?.text).toBe("Ticket for Ines");
    server.script([calling(ticket, fee(1)), "Both done."]);
    expect((await agent.invoke(question)).messages.at(-1)?.text).toBe("Both done.");
  });

  const binders: Record<string, Binder> = { chatModel: chatModel(llm) };
  if ("bindTools" in llm) binders["the client"] = llm;

  describe.each(Object.entries(binders))("with tools bound by %s", (_, model) => {
    test("forces one tool, and returnDirect ends the loop", async () => {
      server.script([calling(ticket)]);
      const tools = [printTicket];
      const forced = model.bindTools(tools, { tool_choice: { type: "tool", name: "print_ticket" } });
      const { messages } = await createReactAgent({ llm: forced, tools }).invoke(question);
      expect(messages.at(-1)?.text).toBe("Ticket for Ines");
      expect(JSON.stringify(request(0).body.tool_choice)).toContain('"name":"print_ticket"');
    });

    test("forces a tool for ever, until recursionLimit stops it", async () => {
      server.script(() => calling(fee(1)));
      const agent = createReactAgent({
        llm: model.bindTools([lateFee], { tool_choice: "late_fee" }),
        tools: [lateFee],
      });
      await expect(agent.invoke(question, { recursionLimit: 4 })).rejects.toThrow(GraphRecursionError);
      expect(server.requests).toHaveLength(2);
    });

    test("chooses each run's tools from its context, and refuses the others", async () => {
      const tools = [lateFee, findShelf];
      const agent = createReactAgent({
        llm: (_, { context }) => model.bindTools(tools.filter(({ name }) => context.allowed.includes(name))),
        tools,
        contextSchema: z.object({ allowed: z.array(z.string()) }),
      });
      server.script([calling(fee(1), ["find_shelf", { title: "Dune" }]), "Only shelves."]);
      const { messages } = await agent.invoke(question, { context: { allowed: ["find_shelf"] } });
      expect(names(0)).toEqual(["find_shelf"]);
      expect(results(messages)).toEqual(["Shelf 12", expect.stringContaining("not offered")]);
    });
  });

  test("turns parallel calls off", async () => {
    server.script([calling(fee(1)), calling(fee(2)), "10 and 20."]);
    const single = chatModel(llm).bindTools([lateFee], { parallel_tool_calls: false });
    const { messages } = await createReactAgent({ llm: single, tools: [lateFee] }).invoke(question);
    expect(results(messages)).toEqual(["10", "20"]);
    expect(request(0).body).toMatchObject(
      anthropic ? { tool_choice: { disable_parallel_tool_use: true } } : { parallel_tool_calls: false },
    );
  });

  test("tells the model of a tool's error, in the default words or a ToolNode's", async () => {
    server.script([calling(fee(400)), "It is lost."]);
    await createReactAgent({ llm, tools: [lateFee] }).invoke(question);
    expect(wire(1)).toContain("Error: That book counts as lost");
    server.script([calling(fee(400)), "Please ask."]);
    await createReactAgent({ llm, tools: new ToolNode([lateFee], { handleToolErrors: "See a librarian." }) }).invoke(
      question,
    );
    expect(wire(1)).toContain("See a librarian.");
  });

  test("fails with the tool's error when its ToolNode does not handle errors", async () => {
    server.script([calling(fee(400))]);
    const agent = createReactAgent({ llm, tools: new ToolNode([lateFee], { handleToolErrors: false }) });
    await expect(agent.invoke(question)).rejects.toThrow("counts as lost");
  });

  test.each(['{"cents":45', "{oops"])(
    "runs nothing when streamed arguments are %s, and the model retries",
    async (args) => {
      const paid: number[] = [];
      const pay = tool(({ cents }) => paid.push(cents), { name: "pay", schema: z.object({ cents: z.number() }) });
      server.script([calling(["pay", args]), calling(["pay", { cents: 4500 }]), "Paid."]);
      await createReactAgent({ llm, tools: [pay] }).invoke(question, { streamMode: "messages" });
      expect(request(0).body.stream).toBe(true);
      expect(wire(1)).toContain("was not run");
      expect(paid).toEqual([4500]);
    },
  );

  test("retries a failed call from handleToolErrors", async () => {
    const lookUp = vi.fn().mockRejectedValueOnce(new Error("busy")).mockResolvedValue("In stock");
    const stock = tool(async (): Promise<string> => lookUp(), { name: "stock", schema: z.object({}) });
    const tools = new ToolNode([stock], { handleToolErrors: (_, call) => stock.invoke(call) });
    server.script([calling(["stock"]), "We have it."]);
    const { messages } = await createReactAgent({ llm, tools }).invoke(question);
    expect(messages[2]).toMatchObject({ content: "In stock", status: "success" });
  });

  test("offers only the tools that a search of the store finds", async () => {
    const tools = [lateFee, findShelf, printTicket];
    const topics = ["fee", "stands", "ticket"];
    const embeddings = (texts: string[]) => texts.map((text) => topics.map((topic) => Number(text.includes(topic))));
    const store = new InMemoryStore({ index: { dims: topics.length, embeddings } });
    for (const { name, description } of tools) await store.put(["tools"], name, { description });
    const agent = createReactAgent({
      tools,
      store,
      async llm({ messages }, runtime) {
        const hits = await runtime.store?.search(["tools"], { query: messages[0]?.text, limit: 1 });
        return chatModel(llm).bindTools(tools.filter(({ name }) => hits?.some(({ key }) => key === name)));
      },
    });
    server.script([calling(ticket)]);
    expect(results((await agent.invoke({ messages: "I need a ticket" })).messages)).toEqual(["Ticket for Ines"]);
    expect(names(0)).toEqual(["print_ticket"]);
  });

  test("declares a provider's own tool and leaves running it to the provider", async () => {
    const search = anthropic ? { type: "web_search_20250305", name: "web_search" } : { type: "web_search_preview" };
    server.script([{ webSearch: "opening hours", text: "Open until six." }]);
    const { messages } = await createReactAgent({ llm, tools: [search] }).invoke({ messages: ["When do you close?"] });
    expect(request(0).body.tools).toMatchObject([search]);
    expect(messages.map(({ text }) => text)).toEqual(["When do you close?", "Open until six."]);
  });

  test("uses LangChain's tools as they are, with LangGraph.js's Commands", async () => {
    const spell = new DynamicTool({
      name: "spell",
      description: "Spell it.",
      func: async (word) => [...word].join("-"),
    });
    const join = langChainTool(
      ({ reader }, { toolCall }) =>
        new LangGraphCommand({
          update: { reader, messages: [new LangChainToolMessage("Joined", toolCall?.id ?? "")] },
        }),
      { name: "join", description: "Join the library.", schema: z.object({ reader: z.string() }) },
    );
    const stateSchema = MessagesZodState.extend({ reader: z.string().optional() });
    server.script([calling(["spell", { input: "Ines" }], ["join", { reader: "Ines" }]), "Welcome."]);
    const { messages, reader } = await createReactAgent({ llm, tools: [spell, join], stateSchema }).invoke(question);
    expect(offered(0).map(({ schema }) => Object.keys(schema.properties))).toEqual([["input"], ["reader"]]);
    expect([reader, ...results(messages)]).toEqual(["Ines", "I-n-e-s", "Joined"]);
  });

  test("hands off beside another call, and the next agent's provider accepts the history", async () => {
    const transfer = langChainTool(() => new LangGraphCommand({ graph: LangGraphCommand.PARENT, goto: "accounts" }), {
      name: "transfer",
      schema: z.object({}),
    });
    const desk = new StateGraph(MessagesZodState)
      .addNode("front", createReactAgent({ llm, tools: [transfer, lateFee] }), { ends: ["accounts"] })
      .addNode("accounts", createReactAgent({ llm, tools: [] }))
      .addEdge(START, "front")
      .compile();
    server.script([calling(["transfer"], fee(7)), "You owe 70."]);
    const { messages } = await desk.invoke(question);
    expect([...results(messages), messages.at(-1)?.text]).toEqual(["Control was handed over.", "70", "You owe 70."]);
  });
});

test("parallel calls can be turned off in ChatOpenAI's own bindTools", async () => {
  server.script(["Nothing to do."]);
  const llm = langChainClients["@langchain/openai"].bindTools([lateFee], { parallel_tool_calls: false });
  await createReactAgent({ llm, tools: [lateFee] }).invoke(question);
  expect(request(0).body.parallel_tool_calls).toBe(false);
});

describe("a model named by a string", () => {
  afterEach(() => vi.unstubAllEnvs());

  test.each([
    ["openai:gpt-4o", "OPENAI"],
    ["anthropic:claude-sonnet-4-5", "ANTHROPIC"],
  ])("%s drives an agent", async (model, vendor) => {
    vi.stubEnv(`${vendor}_BASE_URL`, server.baseURL).stubEnv(`${vendor}_API_KEY`, "not-a-key");
    server.script([calling(fee(2)), "20 cents."]);
    const { messages } = await createReactAgent({ model, tools: [lateFee] }).invoke(question);
    expect([request(0).body.model, ...results(messages)]).toEqual([model.split(":")[1], "20"]);
  });
});
