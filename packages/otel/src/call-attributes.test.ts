import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import * as conventions from "@opentelemetry/semantic-conventions/incubating";
import { START, StateGraph } from "@pawl/graph";
import { MessagesAnnotation } from "@pawl/messages";
import { ENDPOINTS, type ScriptedResponse, startModelServer } from "@pawl/model-server";
import { realClients } from "@pawl/model-server/clients.fixture";
import { chatModel } from "@pawl/models";
import { afterAll, describe, expect, test } from "vitest";
import { openTelemetry } from "./index.ts";
import { providerName } from "./provider-name.ts";

let reply: ScriptedResponse;
const server = await startModelServer(() => reply);
afterAll(() => server.close());

const KNOWN_PROVIDERS = Object.entries(conventions)
  .filter(([name]) => name.startsWith("GEN_AI_PROVIDER_NAME_VALUE_"))
  .map(([, value]) => value);

const PROVIDER_OF_ENDPOINT: Record<string, string> = {
  "openai-responses": "openai",
  "openai-chat": "openai",
  gemini: "gcp.gemini",
  mistral: "mistral_ai",
  xai: "x_ai",
  bedrock: "aws.bedrock",
  compatible: "gateway",
  "ollama-chat": "ollama",
};

describe.each(realClients(server))("$name", ({ name: client, model, endpoint }) => {
  const { length, refusal, filter } = ENDPOINTS[endpoint].endings;
  const cases: [string, ScriptedResponse][] = [
    ["stop", { text: "Done" }],
    ["tool_call", { toolCalls: [{ name: "look", args: {} }] }],
    ["length", { text: "Half", finish: length }],
    ...[refusal, filter]
      .filter(Boolean)
      .map((finish): [string, ScriptedResponse] => ["content_filter", { text: "No", finish }]),
  ];

  test.each([false, true])("has the conventions' provider and finish reasons (streamed: %s)", async (streamed) => {
    const tools = [{ name: "look", description: "Looks", schema: { type: "object", properties: {} } }];
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("ask", async () => void (await chatModel(model).bindTools(tools).invoke("Go")))
      .addEdge(START, "ask")
      .compile();
    for (const [reason, scripted] of cases) {
      // In a stream this client drops the chunk that says a reply was blocked, so the call fails and has no reason.
      if (client === "ChatGoogleGenerativeAI" && streamed && reason === "content_filter") continue;
      reply = scripted;
      const exporter = new InMemorySpanExporter();
      const tracerProvider = new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
      const listeners = [openTelemetry({ tracerProvider, captureContent: true })];
      for await (const _ of await graph.stream({}, { listeners, streamMode: streamed ? "messages" : "values" }));
      const { attributes } = exporter.getFinishedSpans().find(({ name }) => name.startsWith("chat"));
      expect(attributes).toMatchObject({
        "gen_ai.provider.name": PROVIDER_OF_ENDPOINT[endpoint] ?? endpoint,
        "gen_ai.response.finish_reasons": [reason],
      });
      expect(JSON.parse(attributes["gen_ai.output.messages"] as string)[0].finish_reason).toBe(reason);
    }
  });
});

test.each([
  ["azure", "azure.ai.openai"],
  ["azure_openai", "azure.ai.openai"],
  ["amazon_bedrock", "aws.bedrock"],
  ["bedrock", "aws.bedrock"],
  ["google_genai", "gcp.gemini"],
  ["google_vertexai", "gcp.vertex_ai"],
  ["google.vertex", "gcp.vertex_ai"],
  ["vertex", "gcp.vertex_ai"],
  ["mistral_ai", "mistral_ai"],
  ["xAI", "x_ai"],
  ["Cohere", "cohere"],
  ["watsonx", "ibm.watsonx.ai"],
])("the provider %s is recorded as %s, which the conventions define", (given, name) => {
  expect(providerName(given)).toBe(name);
  expect(KNOWN_PROVIDERS).toContain(name);
});
