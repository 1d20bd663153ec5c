import {
  AIMessage,
  type AnyMiddleware,
  Command,
  createAgent,
  interrupt,
  MemorySaver,
  modelCallLimitMiddleware,
  modelFallbackMiddleware,
  modelRetryMiddleware,
  summarizationMiddleware,
  ToolMessage,
  tokenLimitMiddleware,
  tool,
  toolCallLimitMiddleware,
  toolErrorMiddleware,
  toolRetryMiddleware,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, test, vi } from "vitest";
import { answers, calls, hi, look, thread, till } from "./desk.ts";

const broken = tool(() => Promise.reject(new Error("down")), { name: "broken" });
const usage_metadata = { input_tokens: 30, output_tokens: 10, total_tokens: 40 };

function agentWith(script: Parameters<typeof scriptedModel>[0], ...middleware: AnyMiddleware[]) {
  const model = scriptedModel(script);
  const { paid, refund } = till();
  const agent = createAgent({ model, tools: [look, broken, refund], middleware, checkpointer: new MemorySaver() });
  const run = async (input: Parameters<typeof agent.invoke>[0] = hi) => (await agent.invoke(input, thread)).messages;
  return { model, paid, run };
}

describe("failures", () => {
  test("invalid arguments are not retried, and the cause goes to the model", async () => {
    const retryOn = vi.fn(() => true);
    const { run } = agentWith([calls(["refund", { amount: "lots" }]), "ok"], toolRetryMiddleware({ retryOn }));
    expect(answers(await run())).toEqual([expect.stringContaining("amount: Invalid input")]);
    expect(retryOn).not.toHaveBeenCalled();
  });

  test.each([
    [{}, 'Tool "broken" failed after 3 attempts: down'],
    [{ retryOn: [TypeError] }, 'Tool "broken" failed after 1 attempt: down'],
    [{ onFailure: () => "later" }, "later"],
    [{ tools: [look] }, "Error: down\n Please fix your mistakes."],
  ])("a tool that keeps failing is reported (%#)", async (options, text) => {
    const { run } = agentWith([calls(["broken"]), "ok"], toolRetryMiddleware({ initialDelayMs: 1, ...options }));
    expect(answers(await run())).toEqual([text]);
  });

  test('onFailure "error" fails the run', async () => {
    const { run } = agentWith([calls(["broken"])], toolRetryMiddleware({ maxRetries: 0, onFailure: "error" }));
    await expect(run()).rejects.toMatchObject({ code: "TOOL_RETRIES_EXHAUSTED", cause: { message: "down" } });
  });

  test("toolErrorMiddleware words the errors that it knows, and passes on the rest", async () => {
    const worded = toolErrorMiddleware({
      onError: (_, { toolCall }) => (toolCall.name === "broken" ? "Closed." : undefined),
    });
    const { run } = agentWith([calls(["broken"], ["refund"]), "ok"], worded);
    expect(answers(await run())).toEqual(["Closed.", expect.stringContaining("Invalid arguments")]);
  });

  test("a model that keeps failing ends the run with a message", async () => {
    const { run } = agentWith(() => new Error("503"), modelRetryMiddleware({ initialDelayMs: 1 }));
    expect((await run()).at(-1)?.text).toBe("The model call failed after 3 attempts: 503");
  });

  test("a resume keeps the fallback's reply, and calls neither model again", async () => {
    const review: AnyMiddleware = {
      name: "review",
      wrapModelCall: (request, handler) => handler(request).finally(() => interrupt("ok?")),
    };
    const fallback = modelFallbackMiddleware(scriptedModel([new Error("down")]), scriptedModel(["spare"]));
    const { run, model } = agentWith([new Error("down"), "recovered"], review, fallback);
    await run();
    expect([(await run(new Command({ resume: 1 }))).at(-1)?.text, model.calls.length]).toEqual(["spare", 1]);
  });
});

describe("limits", () => {
  const forever = () => ({ ...calls(["refund", { amount: 1 }], ["refund", { amount: 2 }]), usage_metadata });

  test("a run's model calls are counted afresh, and a thread's are not", async () => {
    const { run, model } = agentWith(forever, modelCallLimitMiddleware({ runLimit: 2, threadLimit: 3 }));
    expect((await run()).at(-1)?.text).toBe("I stopped at the limit of 2 model calls for this run.");
    expect((await run()).at(-1)?.text).toBe("I stopped at the limit of 3 model calls for this thread.");
    expect(model.calls).toHaveLength(3);
  });

  test("no model call starts once the tokens are spent", async () => {
    const { run, model } = agentWith(forever, tokenLimitMiddleware({ runLimit: 100 }));
    expect([(await run()).at(-1)?.text, model.calls.length]).toEqual([expect.stringContaining("100 tokens"), 3]);
  });

  test.each([
    ["continue", 3],
    ["end", 2],
  ] as const)(
    "with %s, a model that never stops calling tools still ends with an answer",
    async (exitBehavior, turns) => {
      const { run, model, paid } = agentWith(
        forever,
        toolCallLimitMiddleware({ toolName: "refund", runLimit: 3, exitBehavior }),
      );
      expect((await run()).at(-1)?.text).toContain("3 calls to refund");
      expect([paid, model.calls.length]).toEqual([[1, 2, 1], turns]);
    },
  );

  test.each([modelCallLimitMiddleware, toolCallLimitMiddleware, tokenLimitMiddleware])(
    "limit %# can throw, and needs a number",
    async (limit) => {
      await expect(agentWith(forever, limit({ runLimit: 1, exitBehavior: "error" })).run()).rejects.toMatchObject({
        code: "AGENT_LIMIT",
      });
      expect(() => limit({})).toThrow("needs a runLimit");
    },
  );
});

describe("summarisation", () => {
  const tool_calls = ["a", "b"].map((id) => ({ id, name: "look", args: {} }));
  const history = [
    "one $&",
    new AIMessage("two"),
    "three",
    new AIMessage({ tool_calls }),
    new ToolMessage("A", "a"),
    new ToolMessage("B", "b"),
  ];
  const summarising = (reply: string | Error, keep: object) => {
    const model = scriptedModel([reply]);
    return { writer: model, ...agentWith(["ok"], summarizationMiddleware({ model, trigger: { messages: 5 }, keep })) };
  };

  test.each([{ messages: 1 }, { messages: 2 }, { messages: 3 }, { tokens: 1 }])(
    "keeping %o never splits a call from its results",
    async (keep) => {
      const { run, writer } = summarising("In short.", keep);
      expect((await run({ messages: history })).map(({ text }) => text)).toEqual([
        expect.stringContaining("In short."),
        "",
        "A",
        "B",
        "ok",
      ]);
      expect(writer.calls[0]?.messages[0]?.text).toContain("human: one $&\nai: two\nhuman: three");
    },
  );

  test.each([new Error("down"), ""])("the history is kept when the summary is %o", async (reply) => {
    const messages = await summarising(reply, { messages: 1 }).run({ messages: history });
    expect(messages.map(({ text }) => text)).toEqual(["one $&", "two", "three", "", "A", "B", "ok"]);
  });
});
