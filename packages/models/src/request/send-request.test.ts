import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { AIMessage, type BaseMessage, HumanMessage, SystemMessage, ToolMessage } from "@pawl/messages";
import type { Json } from "@pawl/model-server";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import {
  anthropic,
  CLAUDE,
  CLIENTS,
  chatAnthropic,
  chatOpenAI,
  collect,
  connection,
  graphOf,
  joined,
  pay,
  sent,
  server,
  wire,
} from "../../fixtures/clients.ts";
import { ContextOverflowError, chatModel } from "../index.ts";

const marks = (): number => wire().split('"cache_control"').length - 1;
const mark = { cache_control: { type: "ephemeral" } };
const asking = new AIMessage({ tool_calls: [{ id: "a", name: "pay", args: {} }] });

/** A fetch to the loopback server that answers 400 with `message` to a body that matches. */
const refusing = (pattern: RegExp, message: string) => async (url: Json, init: Json) =>
  pattern.test(init.body)
    ? Response.json({ type: "error", error: { type: "invalid_request_error", message } }, { status: 400 })
    : fetch(url, init);

describe.each(CLIENTS)("$name", ({ model, api }) => {
  const order = z.object({
    item: z.string().min(2),
    note: z.string().optional(),
    gift: z.object({ to: z.string().nullable().optional(), card: z.string().optional() }),
  });

  it("has a strict tool's schema enforced, and gives arguments that fit the schema as it was written", async () => {
    const filler = api === "anthropic" ? {} : { note: null };
    const args = { item: "tea", ...filler, gift: { to: null, ...(api !== "anthropic" && { card: null }) } };
    server.script([{ toolCalls: [{ name: "order", args }] }]);
    const reply = await model.bindTools([{ name: "order", schema: order }], { strict: true }).invoke("Tea");
    const tool = sent().tools[0].function ?? sent().tools[0];
    const schema = tool.parameters ?? tool.input_schema;
    expect(tool.strict).toBe(true);
    expect([schema.additionalProperties, schema.properties.gift.additionalProperties]).toEqual([false, false]);
    expect(schema.required).toEqual(api === "anthropic" ? ["item", "gift"] : ["item", "note", "gift"]);
    expect(reply.tool_calls?.[0]?.args).toEqual({ item: "tea", gift: { to: null } });
  });

  it("is strict for the one tool that asks", async () => {
    server.script(["Ok"]);
    await model.invoke("Hi", { tools: [pay, { name: "order", schema: order, extras: { strict: true } }] });
    expect(sent().tools.map((tool: Json) => Boolean((tool.function ?? tool).strict))).toEqual([false, true]);
  });

  it("gives a strict structured answer with an optional field", async () => {
    server.script([JSON.stringify({ item: "tea", gift: {}, ...(api !== "anthropic" && { note: null }) })]);
    const answer = await model.withStructuredOutput(order, { strict: true, method: "jsonSchema" }).invoke("Tea");
    expect(answer).toEqual({ item: "tea", gift: {} });
    expect(wire()).toContain('"additionalProperties":false');
  });

  it("refuses to be strict about an object with free keys", async () => {
    const tools = [{ name: "tag", schema: z.object({ tags: z.record(z.string(), z.string()) }) }];
    await expect(model.invoke("Hi", { tools, strict: true })).rejects.toThrow(/"tag".*free keys/);
  });

  it("runs one call of a reply when asked to, whatever the provider sends", async () => {
    server.script([{ toolCalls: ["a", "b"].map((id) => ({ id, name: "pay", args: {} })) }]);
    const reply = await model.invoke("Pay", { tools: [pay], parallel_tool_calls: false });
    expect(reply).toMatchObject({ tool_calls: [{ id: "a" }], invalid_tool_calls: [{ id: "b" }] });
  });

  it("sends a note for a block that is no content once a graph may have saved it", async () => {
    server.script(["Ok"]);
    const message = new HumanMessage({ content: [{ type: "image" }, { type: "text", text: "See?" }] });
    await graphOf(() => model.invoke([message])).invoke({ messages: [] });
    expect(wire()).toMatch(/left out.*See\?/);
  });
});

describe.each([
  { name: "the AI SDK", make: (id: string) => chatModel(anthropic(id)) },
  { name: "ChatAnthropic", make: (model: string) => chatModel(chatAnthropic({ model })) },
])("Claude through $name", ({ make }) => {
  const model = make(CLAUDE);

  it("keeps cache_control on a tool, a result and a reply", async () => {
    server.script([{ reasoning: "Hm.", text: "Yes." }, "Ok"]);
    const reply = await model.invoke("Hi");
    const content = reply.contentBlocks.map((block) => (block.type === "text" ? { ...block, ...mark } : block));
    const result = new ToolMessage({ tool_call_id: "a", content: [{ type: "text", text: "Long.", ...mark }] });
    const history = ["Hi", new AIMessage({ ...reply, content }), "Pay", asking, result];
    await model.invoke(history, { tools: [{ ...pay, extras: mark }] });
    expect(sent().tools[0]).toMatchObject(mark);
    expect(sent().messages[1].content.at(-1)).toMatchObject(mark);
    expect(marks()).toBe(3);
  });

  it("marks the system prompt and the newest message for promptCaching, within the limit of four marks", async () => {
    server.script(() => "Ok");
    const history = [
      new SystemMessage("Rules."),
      "Pay",
      asking,
      new ToolMessage({ tool_call_id: "a", content: "Paid" }),
    ];
    await model.invoke(history, { tools: [pay], promptCaching: { ttl: "1h" } });
    expect(sent().system[0].cache_control).toEqual({ type: "ephemeral", ttl: "1h" });
    expect(JSON.stringify(sent().messages.at(-1))).toContain('"ttl":"1h"');
    expect(marks()).toBe(2);
    const own = new HumanMessage({ content: ["a", "b", "c"].map((text) => ({ type: "text", text, ...mark })) });
    await model.invoke([history[0] as BaseMessage, own, new AIMessage("Yes."), "More"], { promptCaching: true });
    expect(marks()).toBe(4);
  });

  it("leaves out the oldest of the marks that pile up, and lets no short mark precede a long one", async () => {
    server.script(() => "Ok");
    const turns = [1, 2, 3, 4, 5, 6].flatMap((n) => [
      new HumanMessage({ content: [{ type: "text", text: `Document ${n}`, ...mark }] }),
      new AIMessage("Read."),
    ]);
    await model.invoke([...turns, "More"]);
    const marked = (): boolean[] => sent().messages.map((each: Json) => JSON.stringify(each).includes("cache_control"));
    expect(marked().indexOf(true)).toBe(4);
    expect(marks()).toBe(4);
    await model.invoke([...turns, "More"], { tools: [{ ...pay, extras: mark }], promptCaching: { ttl: "1h" } });
    expect(marks()).toBe(4);
    expect(wire().split('"ttl":"1h"')).toHaveLength(5);
    expect(sent().tools[0].cache_control.ttl).toBe("1h");
  });

  it("sends bound thinking back while its prompt is unchanged, and only then", async () => {
    const bound = make("claude-sonnet-5-5").withConfig({ promptCaching: true });
    const thoughts = (): string[] => wire().match(/Thought \d/g) ?? [];
    let turn = 0;
    server.script(() => ({ reasoning: `Thought ${++turn}`, text: "Yes." }));
    const history: BaseMessage[] = [];
    async function say(prompt: string): Promise<void> {
      history.push(new HumanMessage("Go on"));
      const reply = joined(await collect(bound.stream([new SystemMessage(prompt), ...history])));
      history.push(new AIMessage(JSON.parse(JSON.stringify({ ...reply }))));
    }
    await say("A");
    await say("A");
    await say("A");
    expect(thoughts()).toEqual(["Thought 1", "Thought 2"]);
    await say("B");
    expect(thoughts()).toEqual([]);
    await say("B");
    expect(thoughts()).toEqual(["Thought 4"]);
  });
});

describe("a refusal that could not be known ahead", () => {
  const image = (data: string) => new HumanMessage({ content: [{ type: "image", data, mimeType: "image/png" }] });
  const badImage = refusing(/QkFE/, "The image data you provided does not represent a valid image.");

  it.each([
    ["the AI SDK", chatModel(createOpenAI({ ...connection, fetch: badImage })("gpt-5"))],
    ["ChatOpenAI", chatModel(chatOpenAI({ configuration: { ...connection, fetch: badImage } }))],
  ])("of a corrupt image breaks neither its turn nor a later image, through %s", async (_, model) => {
    server.script(() => "Ok");
    const first = await model.invoke([image("QkFE")]);
    expect(wire()).toContain("left out");
    expect(first.response_metadata.warnings[0].message).toContain("valid image");
    await model.invoke([image("QkFE"), first, image("R09P")]);
    expect(wire()).toContain("R09P");
  });

  it("of thinking that another account signed is met by leaving the thinking out", async () => {
    const fetch = refusing(/Private/, "messages.1.content.0: Invalid `signature` in `thinking` block");
    const model = chatModel(createAnthropic({ ...connection, fetch })(CLAUDE));
    server.script([{ reasoning: "Private.", text: "Yes." }, "Ok"]);
    expect((await model.invoke(["Hi", await model.invoke("Hi"), "More"])).text).toBe("Ok");
    expect(wire()).toContain("Yes.");
  });

  it("of anything else is an error", async () => {
    const model = chatModel(createOpenAI({ ...connection, fetch: refusing(/./, "Unknown parameter.") })("gpt-5"));
    await expect(model.invoke([image("R09P")])).rejects.toMatchObject({ status: 400 });
  });
});

describe("options for one client", () => {
  it("reach a LangChain client, headers among them", async () => {
    server.script(() => "Ok");
    await chatModel(chatAnthropic()).invoke("Hi", { clientOptions: { container: "c1", headers: { "x-team": "a" } } });
    await chatModel(chatOpenAI()).invoke("Hi", { clientOptions: { seed: undefined }, headers: { "x-team": "b" } });
    expect(server.requests[0]?.body.container).toBe("c1");
    expect(server.requests.map(({ headers }) => headers["x-team"])).toEqual(["a", "b"]);
  });

  it("are refused where a LangChain client would drop them", async () => {
    const limited = chatModel(chatAnthropic()).invoke("Hi", { clientOptions: { max_tokens: 5 } });
    await expect(limited).rejects.toThrow(/"max_tokens".*constructor/);
    const stopped = chatModel(chatOpenAI({ useResponsesApi: true })).invoke("Hi", { stop: ["END"] });
    await expect(stopped).rejects.toThrow('no "stop"');
  });

  it("are refused by an AI SDK model, which would ignore them", async () => {
    const asked = chatModel(anthropic(CLAUDE)).invoke("Hi", { clientOptions: { container: "c1" } });
    await expect(asked).rejects.toThrow(/"container".*providerOptions/);
  });
});

it("keeps references to OpenAI's storage only for a user who asks for it", async () => {
  const model = chatModel(createOpenAI(connection)("gpt-5"));
  for (const store of [undefined, true]) {
    server.script([{ reasoning: "Hm.", text: "Yes." }, "Ok"]);
    const options = store && { providerOptions: { openai: { store } } };
    await model.invoke(["Hi", await model.invoke("Hi", options), "More"], options);
    expect([sent().store, wire().includes("item_reference")]).toEqual([Boolean(store), Boolean(store)]);
  }
});

it("fails the turn of a text file that does not fit, and leaves the file out of later turns", async () => {
  const fetch = refusing(/last row/, "prompt is too long: 250000 tokens > 200000 maximum");
  const model = chatModel(createAnthropic({ ...connection, fetch })(CLAUDE));
  const file = (filename: string, text: string) => ({
    type: "file",
    filename,
    data: Buffer.from(text).toString("base64"),
  });
  const upload = new HumanMessage({
    content: [file("big.csv", `${"row\n".repeat(60_000)}last row`), file("small.csv", "only row")],
  });
  await expect(model.invoke([upload])).rejects.toBeInstanceOf(ContextOverflowError);
  server.script(["Ok"]);
  const reply = await model.invoke([upload, new HumanMessage("Never mind")]);
  expect(wire()).toMatch(/left out.*big\.csv.*only row/);
  expect(reply.response_metadata.warnings).toMatchObject([{ message: expect.stringContaining("long text files") }]);
});
