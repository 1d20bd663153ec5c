import {
  type BaseMessage,
  Command,
  ContextOverflowError,
  countTokensApproximately,
  createAgent,
  createHandoffTool,
  createMiddleware,
  createSupervisor,
  createSwarm,
  interrupt,
  largeResultMiddleware,
  MemorySaver,
  modelFallbackMiddleware,
  modelRetryMiddleware,
  summarizationMiddleware,
  tool,
} from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import { type ScriptedReply, scriptedModel } from "pawl/testing";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { closedAfterTest, sqlitePath } from "../threads/databases.ts";

const thread = { configurable: { thread_id: "1" } };
const calls = (name: string, args = {}) => ({ tool_calls: [{ name, args }] });
const textOf = (messages: readonly BaseMessage[] = []): string => messages.map(({ text }) => text).join("\n");

describe("largeResultMiddleware", () => {
  const LOG = `FIRST${"😀 line\n".repeat(500)}NEEDLE${"😀 line\n".repeat(500)}LAST`;
  const logTool = (result: unknown = LOG, options = {}) =>
    tool(() => result, { name: "get_log", description: "Gets the log.", schema: z.object({}), ...options });
  const large = () => largeResultMiddleware({ maxChars: 1001 });
  const idIn = (messages: BaseMessage[]) => /"(r\w+)"/.exec(textOf(messages))?.[1];
  const finds = (messages: BaseMessage[]) => calls("read_tool_result", { id: idIn(messages), find: "NEEDLE" });

  /** Replies in order, each of which may depend on the prompt. */
  function modelOf(...steps: (ScriptedReply | ((messages: BaseMessage[]) => ScriptedReply))[]) {
    return scriptedModel((messages) => {
      const step = steps.shift() as (typeof steps)[number];
      return typeof step === "function" ? step(messages) : step;
    });
  }

  it("shows the start and end, keeps the whole, and gives it in pages that join up with no character split", async () => {
    const model = scriptedModel((messages) => {
      if (messages.length === 1) return calls("get_log");
      const offset = messages.length === 3 ? "0" : /Go on with offset (\d+)/.exec(messages.at(-1)?.text ?? "")?.[1];
      return offset ? calls("read_tool_result", { id: idIn(messages), offset: Number(offset) }) : "Done.";
    });
    const { messages } = await createAgent({ model, tools: [logTool()], middleware: [large()] }).invoke({
      messages: "Go",
    });

    const shown = model.calls[1]?.messages[2]?.text;
    expect(shown).toMatch(/^FIRST.{90,100}\[Characters.*\].{90,100}LAST$/s);
    expect(messages[2]?.text).toBe(LOG);
    const pages = messages
      .filter(({ name }) => name === "read_tool_result")
      .map(({ text }) => text.replace(/^.*\n/, ""));
    expect(pages.join("")).toBe(LOG);
    for (const text of [shown, ...pages]) expect(text).not.toMatch(/\p{Surrogate}/u);
  });

  it("leaves a short result and attachments as they are", async () => {
    const image = { type: "image", mimeType: "image/png", data: "AAAA" };
    for (const [result, expected] of [
      ["x".repeat(1001), "x".repeat(1001)],
      [
        [{ type: "text", text: LOG }, image],
        [{ type: "text", text: expect.stringContaining("left out") }, image],
      ],
    ]) {
      const model = modelOf(calls("get_log"), "Done.");
      await createAgent({ model, tools: [logTool(result)], middleware: [large()] }).invoke({ messages: "Go" });
      expect(model.calls[1]?.messages[2]?.content).toEqual(expected);
    }
  });

  it.each([
    [{ id: "wrong" }, "characters from get_log"],
    [{ offset: 99_999 }, `only ${LOG.length} characters`],
    [{ find: "absent" }, "not found"],
  ])("tells the model what is wrong with %j", async (args, answer) => {
    const model = modelOf(calls("get_log"), (seen) => calls("read_tool_result", { id: idIn(seen), ...args }), "Done.");
    const { messages } = await createAgent({ model, tools: [logTool()], middleware: [large()] }).invoke({
      messages: "Go",
    });
    expect(messages[4]?.text).toContain(answer);
  });

  it("can read a result after two summaries and restarts, and summarises only what the model saw", async () => {
    const path = sqlitePath();
    const writer = scriptedModel(() => "A log was fetched.");
    const model = modelOf(calls("get_log"), "Got it.", "Yes.", "Still.", finds, "Found.");
    const summaries = summarizationMiddleware({
      model: writer,
      trigger: [{ tokens: 1000 }, { messages: 4 }],
      keep: { messages: 1 },
    });
    const turn = (messages: string) => {
      const checkpointer = closedAfterTest(SqliteSaver.fromConnString(path));
      return createAgent({ model, tools: [logTool()], middleware: [summaries, large()], checkpointer }).invoke(
        { messages },
        thread,
      );
    };
    await turn("Go");
    expect(writer.calls).toEqual([]);
    for (const text of ["Sure?", "Really?"]) await turn(text);
    expect(writer.calls).toHaveLength(2);
    const { messages } = await turn("Find it");
    expect(messages.find(({ name }) => name === "read_tool_result")?.text).toContain("NEEDLE");
    expect(textOf(writer.calls[0]?.messages)).not.toContain("NEEDLE");
  });

  it("works with tool search and an approval", async () => {
    const model = modelOf(calls("get_log"), finds, "Found.");
    const tools = [logTool(LOG, { needsApproval: true })];
    const agent = createAgent({
      model,
      tools,
      toolSearch: true,
      middleware: [large()],
      checkpointer: new MemorySaver(),
    });
    await agent.invoke({ messages: "Get the log" }, thread);
    const { messages } = await agent.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), thread);
    expect(textOf(model.calls[1]?.messages)).not.toContain("NEEDLE");
    expect(messages[4]?.text).toContain("NEEDLE");
  });

  it.each(["swarm", "supervisor"])("lets one agent of a %s read what another fetched", async (kind) => {
    const handoff = createHandoffTool({ agentName: "reader" });
    const first = { model: modelOf(calls("get_log"), calls("transfer_to_reader"), "Done."), middleware: [large()] };
    const model = modelOf(finds, "Found.");
    const reader = createAgent({ name: "reader", model, tools: [], middleware: [large()] });
    const team =
      kind === "swarm"
        ? createSwarm({
            agents: [createAgent({ ...first, name: "first", tools: [logTool(), handoff] }), reader],
            defaultActiveAgent: "first",
          })
        : createSupervisor({ ...first, agents: [reader], tools: [logTool()] });
    const { messages } = await team.compile({ checkpointer: new MemorySaver() }).invoke({ messages: "Go" }, thread);
    expect(textOf(model.calls[0]?.messages)).not.toContain("NEEDLE");
    expect(model.calls[1]?.messages.at(-1)?.text).toContain("NEEDLE");
    expect(messages[2]?.text).toBe(LOG);
  });

  it.each([{ maxChars: 5 }, { previewChars: 20_001 }, { maxTokens: 5 }])("refuses %j", (options) => {
    expect(() => largeResultMiddleware(options)).toThrow(Object.keys(options)[0]);
  });
});

describe("an overflow", () => {
  /** A scripted model that refuses more than 300 tokens. */
  const narrow = (reply: (messages: BaseMessage[]) => string) =>
    scriptedModel((messages) =>
      countTokensApproximately(messages) > 300 ? new ContextOverflowError("scripted", "Too long.") : reply(messages),
    );
  const history = Array.from({ length: 9 }, (_, n) => ({
    role: n % 2 ? "assistant" : "user",
    content: `fact${n} ${"word ".repeat(50)}`,
  }));
  const factsIn = (messages: BaseMessage[]) => [...new Set(textOf(messages).match(/fact\d/g))].join(" ");
  const summaries = (model = narrow(factsIn)) => summarizationMiddleware({ model, trigger: { messages: 100 } });

  it("is retried after a summary, which is written in parts if it overflows too", async () => {
    const model = narrow(factsIn);
    const { messages } = await createAgent({ model, tools: [], middleware: [summaries()] }).invoke({
      messages: history,
    });
    expect(model.calls).toHaveLength(2);
    expect(messages).toHaveLength(4);
    expect(messages.at(-1)?.text).toBe("fact0 fact1 fact2 fact3 fact4 fact5 fact6 fact7 fact8");
  });

  it("is retried only once, and a later turn can still summarise the message that was too long", async () => {
    const model = narrow(() => "Fine.");
    const agent = createAgent({
      model,
      tools: [],
      middleware: [summaries(narrow(() => "Words."))],
      checkpointer: new MemorySaver(),
    });
    const tooLong = { role: "user", content: "word ".repeat(400) };
    await expect(agent.invoke({ messages: [...history, tooLong] }, thread)).rejects.toBeInstanceOf(
      ContextOverflowError,
    );
    expect(model.calls).toHaveLength(2);
    expect((await agent.invoke({ messages: "Sorry" }, thread)).messages.at(-1)?.text).toBe("Fine.");
  });

  it("fails the run if no summary can be had", async () => {
    const model = narrow(factsIn);
    const agent = createAgent({ model, tools: [], middleware: [summaries(scriptedModel([new Error("Down")]))] });
    await expect(agent.invoke({ messages: history })).rejects.toBeInstanceOf(ContextOverflowError);
    expect(model.calls).toHaveLength(1);
  });

  it.each([0, 1])("is not hidden or repeated by modelRetryMiddleware at place %i", async (place) => {
    const model = narrow(() => "Fine.");
    const middleware = [summaries()].toSpliced(place, 0, modelRetryMiddleware());
    const agent = createAgent({ model, tools: [], middleware, checkpointer: new MemorySaver() });
    expect((await agent.invoke({ messages: history }, thread)).messages.at(-1)?.text).toBe("Fine.");
    expect(model.calls).toHaveLength(2);
  });

  it("needs no summary if a fallback model has room", async () => {
    const middleware = [summaries(), modelFallbackMiddleware(scriptedModel(["Fine."]))];
    const { messages } = await createAgent({ model: narrow(factsIn), tools: [], middleware }).invoke({
      messages: history,
    });
    expect(messages).toHaveLength(history.length + 1);
  });

  it("keeps the summary and the reply through an interrupt after the model", async () => {
    const [model, writer] = [narrow(() => "Fine."), scriptedModel(["Facts."])];
    const review = createMiddleware({ name: "review", afterModel: () => void interrupt("Send?") });
    const agent = createAgent({
      model,
      tools: [],
      middleware: [summaries(writer), review],
      checkpointer: new MemorySaver(),
    });
    await agent.invoke({ messages: history }, thread);
    const { messages } = await agent.invoke(new Command({ resume: true }), thread);
    expect([messages.length, model.calls.length]).toEqual([4, 2]);
    expect(messages[0]?.text).toContain("Facts.");
  });
});
