import * as langchain from "langchain";
import * as pawl from "pawl";
import {
  AIMessage,
  type AnyMiddleware,
  Command,
  createAgent,
  createMiddleware,
  dynamicSystemPromptMiddleware,
  edit,
  HumanMessage,
  interrupt,
  MemorySaver,
  Overwrite,
  tool,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { answers, calls, hi, look, thread, till } from "./desk.ts";

const PHASES = ["beforeAgent", "beforeModel", "afterModel", "afterAgent"] as const;
const resume = (value: unknown) => new Command({ resume: value });

/** A middleware that has every hook, and only notes that they ran. */
function watcher(name: string, log: string[] = []): AnyMiddleware {
  const around = (kind: string) => (request: never, handler: (request: never) => never) => {
    log.push(`${name} ${kind}`);
    return handler(request);
  };
  const hooks = Object.fromEntries(PHASES.map((phase) => [phase, () => void log.push(`${name} ${phase}`)]));
  return { name, ...hooks, wrapModelCall: around("model"), wrapToolCall: around("tool") } as AnyMiddleware;
}

test("hooks run in the order that LangChain runs them", async () => {
  async function order(library: typeof pawl, model: unknown): Promise<string[]> {
    const log: string[] = [];
    const tools = [library.tool(() => "seen", { name: "look", schema: z.object({}) })];
    const middleware = ["a", "b"].map((name) => library.createMiddleware(watcher(name, log) as never));
    await library.createAgent({ model: model as never, tools, middleware }).invoke(hi, { recursionLimit: 50 });
    return log;
  }
  const fake = new langchain.FakeToolCallingModel({ toolCalls: [[{ id: "1", name: "look", args: {} }], []] });
  expect(await order(pawl, scriptedModel([calls(["look"]), "ok"]))).toEqual(await order(langchain as never, fake));
});

test("middleware that only passes calls on changes nothing, handled tool errors included", async () => {
  const broken = tool(() => Promise.reject(new Error("down")), { name: "broken" });
  async function run(middleware: AnyMiddleware[]) {
    const model = scriptedModel([
      calls(["broken"], ["nope"], ["refund", { amount: "x" }], ["refund", { amount: 1 }]),
      "ok",
    ]);
    const { messages } = await createAgent({
      model,
      tools: [broken, till().refund],
      systemPrompt: "Be brief.",
      middleware,
    }).invoke(hi);
    return [answers(messages), model.calls.map((call) => [call.messages.map(({ text }) => text), call.tools.length])];
  }
  expect(await run([watcher("a"), watcher("b")])).toEqual(await run([]));
});

test("13 model calls fit the default recursion limit with two middleware", async () => {
  const model = scriptedModel([...Array.from({ length: 12 }, () => calls(["look"])), "ok"]);
  const { messages } = await createAgent({ model, tools: [look], middleware: [watcher("a"), watcher("b")] }).invoke(hi);
  expect([model.calls.length, messages.at(-1)?.text]).toEqual([13, "ok"]);
});

test("a middleware has its own state, context and tools, and its private keys stay inside", async () => {
  const counter = createMiddleware({
    name: "counter",
    stateSchema: z.object({ _calls: z.number().default(0), total: z.number().optional() }),
    contextSchema: z.object({ step: z.number().default(2) }),
    tools: [look],
    beforeModel: ({ _calls }, { context }) => ({ _calls: _calls + context.step }),
    afterAgent: ({ _calls }) => ({ total: _calls }),
  });
  const model = scriptedModel([calls(["look"]), "ok"]);
  const agent = createAgent({ model, middleware: [counter], contextSchema: z.object({ user: z.string() }) });
  const { messages, ...rest } = await agent.invoke({ ...hi, _calls: 50 } as never, { context: { user: "ana" } });
  expect([answers(messages), rest]).toEqual([["seen"], { total: 4 }]);
  await expect(agent.invoke(hi, { context: { user: "ana", step: "x" as never } })).rejects.toThrow("step");
});

test("each hook sees the updates before it, edits and Overwrites included", async () => {
  const stateSchema = z.object({ seen: z.array(z.number()).default([]) });
  const note = ({ messages }: { messages: unknown[] }) => ({
    seen: edit<number[]>((seen) => void seen.push(messages.length)),
  });
  const middleware = createMiddleware({
    name: "m",
    stateSchema,
    beforeAgent: () => ({ messages: new Overwrite([new HumanMessage("a"), new HumanMessage("b")]) }) as never,
    beforeModel: note,
    afterModel: note,
  });
  const { messages, seen } = await createAgent({
    model: scriptedModel(["ok"]),
    middleware: [middleware],
    checkpointer: new MemorySaver(),
  }).invoke(hi, thread);
  expect([messages.map(({ text }) => text), seen]).toEqual([
    ["a", "b", "ok"],
    [2, 3],
  ]);
});

test("a pause in each kind of hook repeats no model call, tool call or finished hook", async () => {
  const { paid, refund } = till();
  const log: string[] = [];
  const asker = createMiddleware({
    name: "asker",
    ...Object.fromEntries(PHASES.map((phase) => [phase, () => void interrupt(phase)])),
    wrapModelCall: (request, handler) => handler(request).finally(() => interrupt("model")),
    wrapToolCall: (request, handler) => handler(request).finally(() => interrupt("tool")),
  });
  const model = scriptedModel([calls(["refund", { amount: 1 }]), "ok"]);
  const agent = createAgent({
    model,
    tools: [refund],
    middleware: [watcher("w", log), asker],
    checkpointer: new MemorySaver(),
  });
  const asked: unknown[] = [];
  let result = await agent.invoke(hi, thread);
  while (result.__interrupt__ && asked.push(result.__interrupt__[0]?.value) < 20)
    result = await agent.invoke(resume("go"), thread);
  const turn = ["beforeModel", "model", "afterModel"];
  expect(asked).toEqual(["beforeAgent", ...turn, "tool", ...turn, "afterAgent"]);
  expect([model.calls.length, paid, result.messages.length]).toEqual([2, [1], 4]);
  expect(log.filter((line) => line.includes("before"))).toEqual(["w beforeAgent", "w beforeModel", "w beforeModel"]);
});

test("a tool that wrapModelCall left out stays refused when another agent resumes the thread", async () => {
  const { paid, refund } = till();
  const narrow = createMiddleware({
    name: "narrow",
    wrapModelCall: (request, handler) =>
      handler({ ...request, tools: request.tools.filter(({ name }) => name === "look") }),
  });
  const options = { tools: [look, refund], checkpointer: new MemorySaver() };
  const model = scriptedModel([calls(["refund", { amount: 1 }])]);
  await createAgent({ ...options, model, middleware: [narrow], interruptBefore: ["tools"] }).invoke(hi, thread);
  const { messages } = await createAgent({ ...options, model: scriptedModel(["ok"]) }).invoke(null, thread);
  expect([model.calls[0]?.tools.length, paid, answers(messages)]).toEqual([
    1,
    [],
    [expect.stringContaining("not offered")],
  ]);
});

test("wrappers change the system prompt in either form, and update the state with a Command", async () => {
  const model = scriptedModel(["ok"]);
  const inner = createMiddleware({
    name: "inner",
    stateSchema: z.object({ said: z.string().optional() }),
    wrapModelCall: async (request, handler) =>
      new Command({ update: { said: (await handler({ ...request, systemPrompt: `${request.systemPrompt}C` })).text } }),
  });
  const { said, messages } = await createAgent({
    model,
    systemPrompt: "A",
    middleware: [dynamicSystemPromptMiddleware(() => "B"), inner],
  }).invoke(hi);
  expect([model.calls[0]?.messages[0]?.text, said, messages.at(-1)?.text]).toEqual(["ABC", "ok", "ok"]);
});

test("a hook jumps to the end or back to the model, and only where it may", async () => {
  const run = (middleware: AnyMiddleware) =>
    createAgent({ model: scriptedModel(["bad", "good"]), middleware: [middleware] }).invoke(hi);
  const blocked = await run({ name: "m", beforeAgent: () => ({ messages: [new AIMessage("no")], jumpTo: "end" }) });
  const again = await run({
    name: "m",
    afterModel: ({ messages }) => (messages.at(-1).text === "bad" ? { jumpTo: "model" } : undefined),
  });
  expect([blocked.messages.at(-1)?.text, again.messages.at(-1)?.text]).toEqual(["no", "good"]);
  await expect(
    run({ name: "m", beforeModel: { canJumpTo: ["end"], hook: () => ({ jumpTo: "tools" }) } }),
  ).rejects.toThrow("can jump to: end");
});

test("the agent hooks run once in each run of a thread, when it ends on a tool too", async () => {
  const beforeAgent = vi.fn();
  const closing = createMiddleware({
    name: "closing",
    beforeAgent,
    afterAgent: ({ messages }) => ({ messages: [new AIMessage(`after ${messages.at(-1)?.text}`)] }),
  });
  const tools = [look, tool(() => "ticket", { name: "print", returnDirect: true })];
  const agent = createAgent({
    model: scriptedModel([calls(["look"]), calls(["print"]), "bye"]),
    tools,
    middleware: [closing],
    checkpointer: new MemorySaver(),
  });
  expect((await agent.invoke(hi, thread)).messages.at(-1)?.text).toBe("after ticket");
  expect((await agent.invoke(hi, thread)).messages.at(-1)?.text).toBe("after bye");
  expect(beforeAgent).toHaveBeenCalledTimes(2);
});

test("a wrapper's own error fails the run", async () => {
  const guard = createMiddleware({ name: "guard", wrapToolCall: () => Promise.reject(new Error("forbidden")) });
  await expect(
    createAgent({ model: scriptedModel([calls(["look"])]), tools: [look], middleware: [guard] }).invoke(hi),
  ).rejects.toThrow("forbidden");
});

test.each([
  [{ middleware: [{ name: "a", beforModel() {} }] }, 'Did you mean "beforeModel"?'],
  [{ middleware: [{ name: "a" }, { name: "a" }] }, "Two middleware"],
  [{ middleware: [createMiddleware] }, "an object with a name"],
  [{ middleware: [{ name: "a", tools: [look] }] }, "Two tools"],
  [{ middleware: [watcher("a")], preModelHook: () => ({}) }, "cannot be combined"],
])("mistake %# is refused when the agent is built", (options, text) => {
  expect(() => createAgent({ model: scriptedModel([]), tools: [look], ...options } as never)).toThrow(text);
});
