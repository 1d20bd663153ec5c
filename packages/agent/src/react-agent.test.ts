import { SystemMessage as LangChainSystemMessage } from "@langchain/core/messages";
import { ChatPromptTemplate } from "@langchain/core/prompts";
import { Annotation, StateSchema } from "@pawl/graph";
import {
  AIMessage,
  type BaseMessage,
  MessagesAnnotation,
  MessagesZodState,
  SystemMessage,
  ToolMessage,
} from "@pawl/messages";
import { scriptedModel } from "@pawl/models";
import { tool } from "@pawl/tools";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { AgentOptionError, type CreateReactAgentParams, createReactAgent } from "./index.ts";

const calls = (...names: string[]) => ({ tool_calls: names.map((name) => ({ name, args: {} })) });
const shown = (messages: readonly BaseMessage[] = []) => messages.map(({ type, text }) => `${type}: ${text}`);
const clock = tool(() => "noon", { name: "clock" });
const receipt = tool(() => "receipt 7", { name: "receipt", returnDirect: true });

describe("the loop", () => {
  test("alternates between nodes named agent and tools until the model answers", async () => {
    const agent = createReactAgent({ model: scriptedModel([calls("clock"), "It is noon."]), tools: [clock] });
    const nodes: string[] = [];
    for await (const update of await agent.stream({ messages: "Time?" })) nodes.push(...Object.keys(update));
    expect(nodes).toEqual(["agent", "tools", "agent"]);
  });

  test("name is given to the graph and to each reply", async () => {
    const llm = scriptedModel([calls("clock"), "noon"]);
    const agent = createReactAgent({ llm, tools: [clock], name: "timekeeper", description: "Tells the time." });
    const { messages } = await agent.invoke({ messages: "Time?" });
    expect(messages.map(({ name }) => name)).toEqual([undefined, "timekeeper", "clock", "timekeeper"]);
    expect(agent).toMatchObject({ name: "timekeeper", description: "Tells the time." });
  });

  test("a model is never sent an unanswered call or an orphan result", async () => {
    const llm = scriptedModel(["ok"]);
    const open = new AIMessage({ tool_calls: [{ id: "open", name: "clock", args: {} }] });
    await createReactAgent({ llm, tools: [clock] }).invoke({
      messages: [new ToolMessage("x", "gone"), "a", open, "b"],
    });
    expect(llm.calls[0]?.messages.map(({ type }) => type)).toEqual(["human", "ai", "tool", "human"]);
  });
});

describe("returnDirect", () => {
  const broken = tool(() => Promise.reject(new Error("jam")), { name: "broken", returnDirect: true });

  test.each([
    [["receipt"], "tool"],
    [["receipt", "receipt"], "tool"],
    [["receipt", "clock"], "ai"],
    [["receipt", "broken"], "ai"],
    [["receipt", "missing"], "ai"],
  ])("after the calls %j the last message is of type %s", async (names, type) => {
    const agent = createReactAgent({ llm: scriptedModel([calls(...names), "more"]), tools: [clock, receipt, broken] });
    expect((await agent.invoke({ messages: "go" })).messages.at(-1)?.type).toBe(type);
  });
});

describe("prompt", () => {
  const template = ChatPromptTemplate.fromMessages([
    ["system", "Be brief."],
    ["placeholder", "{messages}"],
  ]);

  test.each<[string, CreateReactAgentParams["prompt"]]>([
    ["text", "Be brief."],
    ["a system message", new SystemMessage("Be brief.")],
    ["a LangChain system message", new LangChainSystemMessage("Be brief.")],
    ["a function", ({ messages }) => [{ role: "system", content: "Be brief." }, ...messages]],
    [
      "an async function of the runtime",
      async ({ messages }, { context }) => [["system", `${context.tone}`], ...messages],
    ],
    ["a LangChain template", template],
  ])("as %s reaches the model and not the history", async (_, prompt) => {
    const llm = scriptedModel(["ok"]);
    const agent = createReactAgent({ llm, tools: [], prompt });
    const { messages } = await agent.invoke({ messages: "hi" }, { context: { tone: "Be brief." } });
    expect(shown(llm.calls[0]?.messages)).toEqual(["system: Be brief.", "human: hi"]);
    expect(shown(messages)).toEqual(["human: hi", "ai: ok"]);
  });
});

describe("hooks", () => {
  test("llmInputMessages replaces the model's input for one call, and stays out of the result", async () => {
    const llm = scriptedModel([calls("clock"), "ok"]);
    const agent = createReactAgent({
      llm,
      tools: [clock],
      prompt: "rules",
      preModelHook: ({ messages }) => (messages.length === 1 ? { llmInputMessages: ["redacted"] } : {}),
    });
    expect(Object.keys(await agent.invoke({ messages: "secret" }))).toEqual(["messages"]);
    expect(shown(llm.calls[0]?.messages)).toEqual(["system: rules", "human: redacted"]);
    expect(shown(llm.calls[1]?.messages)).toEqual(["system: rules", "human: secret", "ai: ", "tool: noon"]);
  });

  test.each([
    [["clock", "wipe"], "pre_model_hook agent post_model_hook tools pre_model_hook agent post_model_hook"],
    [["wipe"], "pre_model_hook agent post_model_hook pre_model_hook agent post_model_hook"],
  ])("a call among %j that postModelHook answers is not run", async (names, path) => {
    const wipe = vi.fn();
    const agent = createReactAgent({
      llm: scriptedModel([calls(...names), "ok"]),
      tools: [clock, tool(wipe, { name: "wipe" })],
      preModelHook: () => {},
      postModelHook: ({ messages }) => {
        const denied = (messages.at(-1) as AIMessage).tool_calls?.find(({ name }) => name === "wipe");
        return denied && { messages: [new ToolMessage("denied", denied.id ?? "")] };
      },
    });
    const nodes: string[] = [];
    for await (const update of await agent.stream({ messages: "go" })) nodes.push(...Object.keys(update));
    expect(nodes.join(" ")).toBe(path);
    expect(wipe).not.toHaveBeenCalled();
  });
});

describe("a model function", () => {
  test("that returns an unbound model offers every tool", async () => {
    const llm = scriptedModel(["ok"]);
    await createReactAgent({ llm: async () => llm, tools: [clock, receipt] }).invoke({ messages: "hi" });
    expect(llm.calls[0]?.tools.map(({ name }) => name)).toEqual(["clock", "receipt"]);
  });

  test("that binds no tools lets none run, and names none", async () => {
    const llm = scriptedModel([calls("receipt"), "ok"]);
    const agent = createReactAgent({ llm: () => llm.bindTools([]), tools: [clock, receipt] });
    expect(shown((await agent.invoke({ messages: "hi" })).messages).slice(2)).toEqual([
      expect.stringContaining("not offered this turn. No tools are available."),
      "ai: ok",
    ]);
  });
});

describe("stateSchema", () => {
  test.each([
    ["a StateSchema", new StateSchema({ city: z.string() })],
    ["a zod object", MessagesZodState.extend({ city: z.string() })],
    ["a zod object with plain messages", z.object({ messages: z.custom<BaseMessage[]>(), city: z.string() })],
    ["an Annotation", Annotation.Root({ ...MessagesAnnotation.spec, city: Annotation<string> })],
  ])("as %s adds its keys to the messages", async (_, stateSchema) => {
    const where = tool((_, { state }) => (state as { city: string }).city, { name: "where" });
    const agent = createReactAgent({ llm: scriptedModel([calls("where"), "ok"]), tools: [where], stateSchema });
    const { city, messages } = await agent.invoke({ messages: "hi", city: "Graz" });
    expect([city, ...shown(messages)]).toEqual(["Graz", "human: hi", "ai: ", "tool: Graz", "ai: ok"]);
  });
});

describe("options", () => {
  const llm = scriptedModel([]);

  test.each([
    [{ responseFormat: z.string() }, "must describe an object"],
    [{ prompt: "a", systemPrompt: "b" }, "not both"],
    [{ includeAgentName: "inline" }, '"includeAgentName"'],
    [{ version: "v2" }, '"version"'],
    [{ stateModifier: "x" }, "`prompt`"],
    [{ promt: "x" }, 'Did you mean "prompt"?'],
    [{ prompt: 7 }, "must be text"],
    [{ model: llm }, "one model"],
    [{ llm: undefined }, "one model"],
    [{ tools: clock }, "must be a list"],
    [{ llm: llm.bindTools([receipt]) }, "[receipt] but the agent has 1 [clock]"],
  ])("mistake %# is refused when the agent is built", (options, text) => {
    const build = () => createReactAgent({ llm, tools: [clock], ...options } as never);
    expect(build).toThrow(AgentOptionError);
    expect(build).toThrow(text);
  });

  test("a plain function among the tools is refused", () => {
    expect(() => createReactAgent({ llm, tools: [(() => 1) as never] })).toThrow("is not a tool");
  });
});
