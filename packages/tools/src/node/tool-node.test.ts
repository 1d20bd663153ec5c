import { DynamicTool, tool as langChainTool } from "@langchain/core/tools";
import { sleep } from "@pawl/base";
import { Command, END, START, StateGraph } from "@pawl/graph";
import { AIMessage, HumanMessage, MessagesAnnotation, type ToolCall, ToolMessage } from "@pawl/messages";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { InvalidToolResultError, ToolNode, type ToolRuntime, tool, toolsCondition } from "../index.ts";

const callsOf = (...calls: [name: string, args?: object][]): ToolCall[] =>
  calls.map(([name, args = {}], index) => ({ id: `c${index}`, name, args }));
const asking = (...calls: [name: string, args?: object][]) => [new AIMessage({ tool_calls: callsOf(...calls) })];
const contents = (messages: { content: unknown }[]) => messages.map(({ content }) => content);
const throwing = (thrown: unknown) => tool(() => Promise.reject(thrown), { name: "fail" });
const wait = tool(({ ms }, { signal }) => sleep(ms, signal).then(() => `waited ${ms}`), {
  name: "wait",
  schema: z.object({ ms: z.number() }),
});
const graphOf = (node: ToolNode) =>
  new StateGraph(MessagesAnnotation).addNode("tools", node).addEdge(START, "tools").compile();

describe("running calls", () => {
  test("answers in call order and in the shape of the input", async () => {
    const messages = asking(["wait", { ms: 15 }], ["wait", { ms: 0 }]);
    expect(contents(await new ToolNode([wait]).invoke(messages))).toEqual(["waited 15", "waited 0"]);
    expect((await new ToolNode([wait]).invoke({ messages })).messages.map((m) => m.tool_call_id)).toEqual(["c0", "c1"]);
  });

  test.each([
    [undefined, 5],
    [2, 2],
  ])("with maxConcurrency %s, %i of five calls overlap", async (maxConcurrency, overlap) => {
    let running = 0;
    let peak = 0;
    const busy = tool(
      async () => {
        peak = Math.max(peak, ++running);
        await sleep(1);
        running--;
      },
      { name: "busy" },
    );
    const answers = await new ToolNode([busy], { maxConcurrency }).invoke(asking(...Array(5).fill(["busy"])));
    expect([peak, answers.length]).toEqual([overlap, 5]);
  });

  test("a call past its timeout is aborted and answered, even if it never returns", async () => {
    let signal: AbortSignal | undefined;
    const hang = tool(
      (_, runtime) => {
        signal = runtime.signal;
        return new Promise(() => {});
      },
      { name: "hang" },
    );
    const quick = tool(() => "ok", { name: "quick" });
    const node = new ToolNode([hang, quick], { timeout: 20, maxConcurrency: 1 });
    const answers = await node.invoke(asking(["hang"], ["quick"]));
    expect(contents(answers)).toEqual([expect.stringContaining("did not finish within 20 ms"), "ok"]);
    expect(signal?.aborted).toBe(true);
  });

  test("skips calls answered after the AI message, but not those whose id an earlier turn used", async () => {
    const turn = asking(["wait", { ms: 0 }], ["wait", { ms: 1 }]);
    const history = [...turn, new ToolMessage("old", "c0"), new ToolMessage("old", "c1"), ...turn];
    expect(contents(await new ToolNode([wait]).invoke([...history, new ToolMessage("by hand", "c0")]))).toEqual([
      "waited 1",
    ]);
  });

  test("runs only the call that a Send carries", async () => {
    const input = { messages: asking(["wait", { ms: 0 }]), lg_tool_call: { id: "s", name: "wait", args: { ms: 1 } } };
    expect(contents((await new ToolNode([wait]).invoke(input)).messages)).toEqual(["waited 1"]);
  });

  test("identical calls each get their own idempotency key", async () => {
    const key = tool((_, runtime) => runtime.idempotencyKey, { name: "key" });
    const { messages } = await graphOf(new ToolNode([key])).invoke({ messages: asking(["key"], ["key"]) });
    expect(new Set(contents(messages.slice(1)).filter(Boolean)).size).toBe(2);
  });

  test("what a generator yields is streamed, and what it returns is the answer", async () => {
    const upload = tool(
      async function* () {
        yield "half";
        return "whole";
      },
      { name: "upload" },
    );
    const seen: unknown[] = [];
    const input = { messages: asking(["upload"]) };
    for await (const chunk of await graphOf(new ToolNode([upload])).stream(input, { streamMode: "custom" }))
      seen.push(chunk);
    expect(seen).toEqual(["half"]);
    expect(contents(await new ToolNode([upload]).invoke(input.messages))).toEqual(["whole"]);
  });

  test("twelve calls that listen to the signal raise no warning, in a graph or out of one", async () => {
    const warned = vi.spyOn(process, "emitWarning");
    const listening = langChainTool(() => sleep(2), { name: "listen", schema: z.object({}) });
    const node = new ToolNode([listening]);
    const input = { messages: asking(...Array(12).fill(["listen"])) };
    await node.invoke(input, { signal: new AbortController().signal });
    await graphOf(node).invoke(input, { signal: new AbortController().signal });
    expect(warned).not.toHaveBeenCalled();
    warned.mockRestore();
  });

  test("an abort is thrown rather than answered, and queued calls never start", async () => {
    const controller = new AbortController();
    const stop = tool(() => controller.abort(new Error("stopped")), { name: "stop" });
    const later = vi.fn();
    const node = new ToolNode([stop, tool(later, { name: "later" })], { maxConcurrency: 1 });
    await expect(node.invoke(asking(["stop"], ["later"]), { signal: controller.signal })).rejects.toThrow("stopped");
    expect(later).not.toHaveBeenCalled();
  });
});

describe("failed calls", () => {
  test.each([
    [new TypeError("no route"), "no route"],
    ["a string", "a string"],
    [{ status: 503 }, '{"status":503}'],
    [new AggregateError([new Error("a"), new Error("b")]), "a; b"],
    [undefined, "undefined"],
  ])("throwing %o tells the model %j", async (thrown, text) => {
    const [answer] = await new ToolNode([throwing(thrown)]).invoke(asking(["fail"]));
    expect(answer).toMatchObject({ status: "error", content: `Error: ${text}\n Please fix your mistakes.` });
  });

  test("an unknown tool is answered with the tools that exist", async () => {
    const [answer] = await new ToolNode([wait]).invoke(asking(["wiat"]));
    expect(answer?.content).toContain('Tool "wiat" not found. Available tools: wait.');
  });

  test.each(['{"cents":45', "{oops"])("the arguments %s run nothing and are answered", async (args) => {
    const pay = vi.fn();
    const reply = { role: "assistant", tool_calls: [{ id: "p", function: { name: "pay", arguments: args } }] } as const;
    expect(toolsCondition([reply])).toBe("tools");
    const [answer] = await new ToolNode([tool(pay, { name: "pay" })]).invoke([reply]);
    expect(answer).toMatchObject({
      tool_call_id: "p",
      status: "error",
      content: expect.stringContaining("not valid JSON"),
    });
    expect(pay).not.toHaveBeenCalled();
  });

  test("a fixed error text does not hide the model's own mistakes from it", async () => {
    const node = new ToolNode([wait, throwing(new Error("secret"))], { handleToolErrors: "Try later." });
    const answers = await node.invoke(asking(["fail"], ["wait", { ms: "x" }]));
    expect(contents(answers)).toEqual(["Try later.", expect.stringContaining("ms:")]);
  });

  test("a function may word the answer, leave it to the default, or throw", async () => {
    const run = (handleToolErrors: (error: Error, call: ToolCall) => string | undefined) =>
      new ToolNode([throwing("down")], { handleToolErrors }).invoke(asking(["fail"])).then(contents);
    expect(await run((error, call) => `${call.name} is ${error.message}`)).toEqual(["fail is down"]);
    expect(await run(() => undefined)).toEqual(["Error: down\n Please fix your mistakes."]);
    const rethrow = (error: Error): never => {
      throw error;
    };
    await expect(run(rethrow)).rejects.toThrow("down");
  });

  test("an unhandled failure is thrown only once its siblings have finished", async () => {
    const finished = vi.fn();
    const slow = tool(() => sleep(10).then(finished), { name: "slow" });
    const node = new ToolNode([throwing(new Error("down")), slow], { handleToolErrors: false });
    await expect(node.invoke(asking(["fail"], ["slow"]))).rejects.toThrow("down");
    expect(finished).toHaveBeenCalledOnce();
  });

  test("a Command that leaves its call unanswered is thrown, whatever handleToolErrors says", async () => {
    const silent = tool(() => new Command({ update: { messages: [new ToolMessage("x", "other")] } }), {
      name: "silent",
    });
    const node = new ToolNode([silent], { handleToolErrors: () => "handled" });
    await expect(node.invoke(asking(["silent"]))).rejects.toThrow(InvalidToolResultError);
  });
});

describe("LangChain tools", () => {
  test("run with their artifacts, string input and the runtime", async () => {
    const whoami = langChainTool(
      (_, runtime) => [(runtime as unknown as ToolRuntime).toolCallId, runtime.configurable],
      {
        name: "whoami",
        schema: z.object({}),
        responseFormat: "content_and_artifact",
      },
    );
    const upper = new DynamicTool({ name: "upper", description: "", func: async (text) => text.toUpperCase() });
    const node = new ToolNode([whoami, upper]);
    const answers = await node.invoke(asking(["whoami"], ["upper", { input: "hi" }]), { configurable: { user: "u" } });
    expect(answers).toMatchObject([{ content: "c0", artifact: { user: "u" } }, { content: "HI" }]);
  });
});

describe("set-up", () => {
  test("refuses duplicate names, things that are not tools, and bad options", () => {
    expect(() => new ToolNode([wait, wait])).toThrow('Two tools are named "wait"');
    expect(() => new ToolNode([wait, (() => 1) as never])).toThrow("tools[1] is not a tool");
    expect(() => new ToolNode([], { maxConcurrency: 0 })).toThrow("maxConcurrency");
    expect(() => new ToolNode([], { timeout: Number.NaN })).toThrow("timeout");
    expect(() => new ToolNode([], { handleErrors: false } as never)).toThrow('"handleErrors"');
  });

  test("refuses a state with no messages, or with no AI message", async () => {
    await expect(new ToolNode([]).invoke({} as never)).rejects.toThrow("`messages`");
    await expect(new ToolNode([]).invoke([new HumanMessage("hi")])).rejects.toThrow("no AI message");
  });

  test("toolsCondition ends unless the last message has calls", () => {
    expect(toolsCondition({ messages: asking(["wait"]) })).toBe("tools");
    expect([[], [new AIMessage("done")], [...asking(["wait"]), "hi"]].map(toolsCondition)).toEqual([END, END, END]);
  });
});
