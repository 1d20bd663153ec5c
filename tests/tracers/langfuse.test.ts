import { CallbackHandler } from "@langfuse/langchain";
import { LangfuseSpanProcessor } from "@langfuse/otel";
import { NodeTracerProvider } from "@opentelemetry/sdk-trace-node";
import { expect, it } from "vitest";
import { collector, DESK_TREE, desk, outline } from "./desk.ts";

it("Langfuse gets a whole run as one trace, with each model's prompt, reply and usage", async () => {
  const { url, bodies } = await collector();
  const order = [];
  const noting = {
    onStart: (span) => order.push(span.spanContext().spanId),
    onEnd() {},
    async forceFlush() {},
    async shutdown() {},
  };
  const processor = new LangfuseSpanProcessor({ baseUrl: url, publicKey: "test", secretKey: "test" });
  const provider = new NodeTracerProvider({ spanProcessors: [noting, processor] });
  provider.register();

  await desk().invoke({ messages: "Hi" }, { configurable: { thread_id: "t" }, callbacks: [new CallbackHandler()] });
  await provider.shutdown();

  const spans = bodies
    .flatMap(({ resourceSpans }) =>
      resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans)),
    )
    .sort((a, b) => order.indexOf(a.spanId) - order.indexOf(b.spanId));
  expect(outline(spans.map(({ spanId, parentSpanId, name }) => ({ id: spanId, parent: parentSpanId, name })))).toEqual(
    DESK_TREE,
  );
  expect(new Set(spans.map(({ traceId }) => traceId)).size).toBe(1);

  const last = Object.fromEntries(
    spans.at(-1).attributes.map(({ key, value }) => [key.replace("langfuse.observation.", ""), value.stringValue]),
  );
  expect(last).toMatchObject({ type: "generation", "model.name": "scripted", "metadata.thread_id": "t" });
  expect(JSON.parse(last.input).messages[0]).toMatchObject({ role: "user", content: "Hi" });
  expect(JSON.parse(last.output)).toMatchObject({ role: "assistant", content: "Done." });
  expect(JSON.parse(last.usage_details)).toMatchObject({ input: 5, output: 2, total: 7 });
});
