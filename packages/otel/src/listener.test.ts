import { SpanKind, SpanStatusCode } from "@opentelemetry/api";
import {
  InMemorySpanExporter,
  NodeTracerProvider,
  type ReadableSpan,
  SimpleSpanProcessor,
} from "@opentelemetry/sdk-trace-node";
import * as conventions from "@opentelemetry/semantic-conventions/incubating";
import { createAgent, createMiddleware, createReactAgent } from "@pawl/agent";
import { Annotation, Command, interrupt, Send, START, StateGraph, task } from "@pawl/graph";
import { AIMessage } from "@pawl/messages";
import { chatModel, scriptedModel } from "@pawl/models";
import { MemorySaver } from "@pawl/savers";
import { ToolNode, tool } from "@pawl/tools";
import { afterEach, expect, test } from "vitest";
import * as z from "zod";
import { openTelemetry } from "./index.ts";

const exporter = new InMemorySpanExporter();
let started = 0;
const counter = { onStart: () => void started++, onEnd() {}, async forceFlush() {}, async shutdown() {} };
const provider = new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter), counter] });
provider.register();
const tracer = provider.getTracer("app");
const listeners = [openTelemetry()];

const spans = (): ReadableSpan[] => exporter.getFinishedSpans();
const named = (name: string) => spans().find((span) => span.name === name) as ReadableSpan;
const failed = () => spans().filter((span) => span.status.code === SpanStatusCode.ERROR);

function pathOf(span: ReadableSpan): string {
  const parent = spans().find((other) => other.spanContext().spanId === span.parentSpanContext?.spanId);
  return parent ? `${pathOf(parent)} > ${span.name}` : span.name;
}

const inSpan = <T>(name: string, work: () => T | Promise<T>): Promise<T> =>
  tracer.startActiveSpan(name, (span) => (async () => work())().finally(() => span.end()));

afterEach(() => {
  const open = started - spans().length;
  started = 0;
  exporter.reset();
  expect(open, "spans left open").toBe(0);
});

const State = Annotation.Root({ topic: Annotation<string> });
const never = () => new Promise<never>(() => {});
const toolOf = (name: string, run: () => unknown) => tool(run, { name, schema: z.object({ pin: z.string() }) });
const calling = (...names: string[]) =>
  scriptedModel((messages) =>
    messages.at(-1)?.type === "human"
      ? { tool_calls: names.map((name) => ({ id: `id-${name}`, name, args: { pin: "secret-pin" } })) }
      : new AIMessage({
          content: "secret-reply",
          usage_metadata: {
            input_tokens: 7,
            output_tokens: 2,
            total_tokens: 9,
            input_token_details: { cache_read: 3 },
          },
          response_metadata: { id: "r1", model_name: "scripted-1", finish_reason: "stop" },
        }),
  );
const bank = (run: () => unknown = () => "secret-balance") =>
  createReactAgent({ name: "bank", llm: calling("balance"), tools: [toolOf("balance", run)] });
const ask = { messages: "secret-question" };

test("an agent's run, nodes, model calls and tool calls nest under the caller's span", async () => {
  await inSpan("request", () => bank().invoke(ask, { listeners, configurable: { thread_id: "t1" } }));
  expect(spans().map(pathOf)).toEqual([
    "request > invoke_agent bank > node agent > chat scripted",
    "request > invoke_agent bank > node agent",
    "request > invoke_agent bank > node tools > execute_tool balance",
    "request > invoke_agent bank > node tools",
    "request > invoke_agent bank > node agent > chat scripted",
    "request > invoke_agent bank > node agent",
    "request > invoke_agent bank",
    "request",
  ]);
  expect(spans()[4]?.kind).toBe(SpanKind.CLIENT);
  expect(spans()[4]?.attributes).toEqual({
    [conventions.ATTR_GEN_AI_OPERATION_NAME]: conventions.GEN_AI_OPERATION_NAME_VALUE_CHAT,
    [conventions.ATTR_GEN_AI_CONVERSATION_ID]: "t1",
    [conventions.ATTR_GEN_AI_PROVIDER_NAME]: "scripted",
    [conventions.ATTR_GEN_AI_REQUEST_MODEL]: "scripted",
    [conventions.ATTR_GEN_AI_RESPONSE_ID]: "r1",
    [conventions.ATTR_GEN_AI_RESPONSE_MODEL]: "scripted-1",
    [conventions.ATTR_GEN_AI_RESPONSE_FINISH_REASONS]: ["stop"],
    [conventions.ATTR_GEN_AI_USAGE_INPUT_TOKENS]: 7,
    [conventions.ATTR_GEN_AI_USAGE_OUTPUT_TOKENS]: 2,
    [conventions.ATTR_GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS]: 3,
  });
  expect(named("execute_tool balance").attributes[conventions.ATTR_GEN_AI_TOOL_CALL_ID]).toBe("id-balance");
});

test("every gen_ai attribute and operation is one that the conventions define", async () => {
  await bank().invoke(ask, { listeners: [openTelemetry({ captureContent: true })] });
  const used = spans().flatMap(({ attributes }) => [
    ...Object.keys(attributes).filter((key) => !key.startsWith("pawl.")),
    attributes["gen_ai.operation.name"] ?? "chat",
  ]);
  expect(used.filter((name) => !(Object.values(conventions) as unknown[]).includes(name))).toEqual([]);
});

test("no content is recorded by default, not even an error's message", async () => {
  await bank(() => Promise.reject(new RangeError("secret-failure"))).invoke(ask, { listeners });
  expect(JSON.stringify(spans().map(({ attributes, events, status }) => [attributes, events, status]))).not.toContain(
    "secret",
  );
  expect(failed().map(({ name, attributes }) => [name, attributes["error.type"]])).toEqual([
    ["execute_tool balance", "RangeError"],
  ]);
});

test("captureContent records messages in the conventions' form", async () => {
  await bank().invoke(ask, { listeners: [openTelemetry({ captureContent: true, tracerProvider: provider })] });
  const call = { type: "tool_call", id: "id-balance", name: "balance", arguments: { pin: "secret-pin" } };
  expect(JSON.parse(spans()[4]?.attributes["gen_ai.input.messages"] as string)).toEqual([
    { role: "user", parts: [{ type: "text", content: "secret-question" }] },
    { role: "assistant", parts: [call] },
    { role: "tool", parts: [{ type: "tool_call_response", id: "id-balance", response: "secret-balance" }] },
  ]);
  expect(JSON.parse(spans()[4]?.attributes["gen_ai.output.messages"] as string)).toEqual([
    { role: "assistant", parts: [{ type: "text", content: "secret-reply" }], finish_reason: "stop" },
  ]);
  expect(named("execute_tool balance").attributes).toMatchObject({
    "gen_ai.tool.call.arguments": '{"pin":"secret-pin"}',
    "gen_ai.tool.call.result": "secret-balance",
  });
});

test("parallel tasks and their subgraphs each keep their own children", async () => {
  const child = new StateGraph(State)
    .addNode("inner", async ({ topic }) => void (await inSpan(`work ${topic}`, () => new Promise(setImmediate))))
    .addEdge(START, "inner")
    .compile({ name: "child" });
  const visit = async ({ topic }: { topic: string }) => void (await inSpan(topic, () => child.invoke({ topic })));
  const graph = new StateGraph(State)
    .addNode("visit", visit)
    .addConditionalEdges(START, () => ["a", "b"].map((topic) => new Send("visit", { topic })))
    .compile({ name: "outer" });
  await graph.invoke({}, { listeners });
  for (const topic of ["a", "b"]) {
    expect(pathOf(named(`work ${topic}`))).toBe(
      `invoke_workflow outer > node visit > ${topic} > invoke_workflow child > node inner > work ${topic}`,
    );
  }
  expect(named("a").parentSpanContext?.spanId).not.toBe(named("b").parentSpanContext?.spanId);
});

test("an agent in a tool, and a tool's own spans, nest under that tool's call", async () => {
  const tools = [
    toolOf("delegate", async () => void (await bank().invoke(ask))),
    toolOf("query", () => inSpan("select", () => "row")),
  ];
  await createReactAgent({ name: "desk", llm: calling("delegate", "query"), tools }).invoke(ask, { listeners });
  expect(pathOf(named("execute_tool balance"))).toBe(
    "invoke_agent desk > node tools > execute_tool delegate > invoke_agent bank > node tools > execute_tool balance",
  );
  expect(pathOf(named("select"))).toBe("invoke_agent desk > node tools > execute_tool query > select");
});

test("a model client's own spans nest under the model call", async () => {
  const llm = scriptedModel(() => inSpan("POST", () => "hello"));
  await createReactAgent({ name: "a", llm, tools: [] }).invoke(ask, { listeners });
  expect(pathOf(named("POST"))).toBe("invoke_agent a > node agent > chat scripted > POST");
});

test("a task() has a span with its model call below it, and an agent's own steps have none", async () => {
  const llm = chatModel(calling());
  const summarise = task("summarise", () => llm.invoke([new AIMessage("long")]));
  const middleware = createMiddleware({
    name: "notes",
    beforeModel: async () => void (await summarise()),
    wrapModelCall: (request, handler) => inSpan("wrapper", () => handler(request)),
    afterModel: () => undefined,
  });
  const agent = createAgent({ name: "a", model: scriptedModel(["hi"]), middleware: [middleware] });
  await agent.invoke(ask, { listeners });
  const paths = spans().map((span) => pathOf(span).replace(/^invoke_agent a > node \S+/, "node"));
  expect(paths.filter((path) => path.startsWith("node >"))).toEqual([
    "node > task summarise > chat scripted",
    "node > task summarise",
    "node > wrapper > chat scripted",
    "node > wrapper",
  ]);
  expect(named("task summarise").attributes).toEqual({ "pawl.task.name": "summarise" });
});

test("runs at the same time make separate traces", async () => {
  await Promise.all([1, 2].map(() => bank().invoke(ask, { listeners, idempotencyKey: "same" })));
  const traces = spans().map((span) => span.spanContext().traceId);
  expect([...new Set(traces)].map((id) => traces.filter((other) => other === id).length)).toEqual([7, 7]);
});

test("a pause is no error", async () => {
  const tools = [toolOf("pay", () => interrupt("Pay?"))];
  const agent = createReactAgent({ name: "a", llm: calling("pay"), tools, checkpointer: new MemorySaver() });
  const config = { listeners, configurable: { thread_id: "t" } };
  await agent.invoke(ask, config);
  const paused = spans().filter((span) => span.attributes["pawl.status"] === "paused");
  expect(paused.map(({ name }) => name)).toEqual(["execute_tool pay", "node tools", "invoke_agent a"]);
  await agent.invoke(new Command({ resume: "yes" }), config);
  expect(failed()).toEqual([]);
});

test("an abort ends the spans of work that never returns", async () => {
  const controller = new AbortController();
  const agent = bank(() => {
    controller.abort();
    return never();
  });
  await expect(agent.invoke(ask, { listeners, signal: controller.signal })).rejects.toThrow();
  expect(failed().map(({ name }) => name)).toEqual(["execute_tool balance", "node tools", "invoke_agent bank"]);
});

test("a tool's timeout ends the spans below it, and the run goes on", async () => {
  const stuck = toolOf("stuck", () => chatModel(scriptedModel(never)).invoke("hello"));
  await createReactAgent({ llm: calling("stuck"), tools: new ToolNode([stuck], { timeout: 20 }) }).invoke(ask, {
    listeners,
  });
  expect(failed().map(({ name }) => name)).toEqual(["chat scripted", "execute_tool stuck"]);
});

test("a node that times out and is retried has one span, with an event", async () => {
  let attempts = 0;
  const llm = chatModel(scriptedModel(() => (attempts++ === 0 ? never() : "hello")));
  const retryPolicy = { initialInterval: 1, jitter: false, retryOn: () => true };
  const graph = new StateGraph(State)
    .addNode("think", async () => ({ topic: (await llm.invoke("hi")).text }), { timeout: 200, retryPolicy })
    .addEdge(START, "think")
    .compile();
  await graph.invoke({}, { listeners });
  expect(named("node think").events).toMatchObject([
    { name: "pawl.retry", attributes: { "error.type": "NodeTimeoutError" } },
  ]);
  expect(failed().map(({ name }) => name)).toEqual(["chat scripted"]);
});

test("an error that a handler takes is on the node's span alone", async () => {
  const charge = () => Promise.reject(new RangeError("Declined"));
  await new StateGraph(State)
    .addNode("charge", charge, { errorHandler: () => ({}) })
    .addEdge(START, "charge")
    .compile()
    .invoke({}, { listeners });
  expect(failed().map(({ attributes }) => attributes)).toMatchObject([
    { "pawl.status": "handled", "error.type": "RangeError" },
  ]);
});
