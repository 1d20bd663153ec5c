// The packages around LangGraph.js: MCP adapters, the AI SDK's adapter, and Langfuse on loopback.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { toUIMessageStream } from "@ai-sdk/langchain";
import { awaitAllCallbacks } from "@langchain/core/callbacks/promises";
import { MemorySaver } from "@langchain/langgraph";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { MultiServerMCPClient } from "@langchain/mcp-adapters";
import { CallbackHandler } from "@langfuse/langchain";
import { LangfuseSpanProcessor } from "@langfuse/otel";
import { NodeTracerProvider } from "@opentelemetry/sdk-trace-node";
import { createDeepAgent } from "deepagents";
import { createAgent, humanInTheLoopMiddleware } from "langchain";
import { weather } from "./support/middleware-cases.js";
import { collect, observe, say, thread } from "./support/observe.js";
import { inTurn, ScriptedModel } from "./support/scripted-model.js";

const asking = () => new ScriptedModel(inTurn([["weather", { city: "Oslo" }]], "It is sunny"));

await observe("mcp-adapters", async () => {
  const args = [fileURLToPath(new URL("support/mcp-server.js", import.meta.url))];
  const client = new MultiServerMCPClient({
    mcpServers: { sums: { transport: "stdio", command: process.execPath, args } },
  });
  try {
    const tools = await client.getTools();
    const model = new ScriptedModel((messages, [add]) =>
      messages.length > 1 ? "Added" : [[add as string, { a: 2, b: 3 }]],
    );
    return [
      await createAgent({ model, tools }).invoke(say("Add")),
      await createReactAgent({ llm: model, tools }).invoke(say("Add")),
    ];
  } finally {
    await client.close();
  }
});

/** The parts of a chat page's stream, without their made-up ids. */
async function chatParts(stream: Promise<AsyncIterable<unknown>> | AsyncIterable<unknown>): Promise<unknown[]> {
  const parts = await collect(toUIMessageStream((await stream) as never) as unknown as AsyncIterable<object>);
  return parts.map((part) => ({ ...part, id: undefined }));
}

const streamMode: ("values" | "messages")[] = ["values", "messages"];

await observe("toUIMessageStream of createAgent", () =>
  chatParts(createAgent({ model: asking(), tools: [weather] }).stream(say("Weather?"), { streamMode })),
);

await observe("toUIMessageStream of createReactAgent", () =>
  chatParts(createReactAgent({ llm: asking(), tools: [weather] }).stream(say("Weather?"), { streamMode })),
);

await observe("toUIMessageStream of streamEvents", () =>
  chatParts(createAgent({ model: asking(), tools: [weather] }).streamEvents(say("Weather?"), { version: "v2" })),
);

await observe("toUIMessageStream of an approval", () => {
  const middleware = [humanInTheLoopMiddleware({ interruptOn: { weather: true } })];
  const agent = createAgent({ model: asking(), tools: [weather], middleware, checkpointer: new MemorySaver() });
  return chatParts(agent.stream(say("Weather?"), { ...thread("t"), streamMode }));
});

interface Span {
  name: string;
  spanId: string;
  parentSpanId?: string;
  attributes: { key: string; value: { stringValue?: string } }[];
}

await observe("Langfuse's trace of a deep agent with a sub-agent", async () => {
  const spans: Span[] = [];
  const server = createServer(async (request, response) => {
    const { resourceSpans } = (await json(request)) as { resourceSpans: { scopeSpans: { spans: Span[] }[] }[] };
    spans.push(...resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans)));
    response.setHeader("content-type", "application/json").end("{}");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const provider = new NodeTracerProvider({
    spanProcessors: [new LangfuseSpanProcessor({ baseUrl, publicKey: "test", secretKey: "test" })],
  });
  provider.register();
  try {
    const model = new ScriptedModel(inTurn([["task", { description: "Look", subagent_type: "scout" }]], "Sunny"));
    const scout = { name: "scout", description: "Looks", systemPrompt: "Look", model: asking(), tools: [weather] };
    await createDeepAgent({ model, subagents: [scout] }).invoke(say("Weather?"), {
      callbacks: [new CallbackHandler()],
    });
    await awaitAllCallbacks();
  } finally {
    await provider.shutdown();
    server.close();
    server.closeAllConnections();
  }
  const isPlumbing = ({ name }: Span): boolean => /^(RunnableLambda|Branch<|ChannelWrite|__start__)/.test(name);
  const pathOf = (span: Span | undefined): string =>
    span === undefined ? "" : `${pathOf(spans.find(({ spanId }) => spanId === span.parentSpanId))}/${span.name}`;
  const attribute = (span: Span, name: string) =>
    span.attributes.find(({ key }) => key === `langfuse.observation.${name}`)?.value.stringValue;
  if (spans.length === 0) throw new Error("Langfuse got no span.");
  return spans
    .filter((span) => !isPlumbing(span))
    .map(
      (span) =>
        `${pathOf(span)} ${attribute(span, "type")} in:${Boolean(attribute(span, "input"))} out:${Boolean(attribute(span, "output"))}`,
    )
    .sort();
});
