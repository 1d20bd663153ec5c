import { createAgent, createMiddleware, modelCallLimitMiddleware, providerStrategy, tool, toolStrategy } from "pawl";
import { expectTypeOf } from "vitest";
import * as z from "zod";
import { look } from "./desk.ts";

const model = "openai:gpt-4o";
const stateSchema = z.object({ count: z.number().default(0), _secret: z.string().optional() });
const counter = createMiddleware({
  name: "counter",
  stateSchema,
  contextSchema: z.object({ user: z.string(), step: z.number().default(1) }),
  tools: [look],
  beforeModel: ({ count }, { context }) => ({ count: count + context.step }),
  wrapToolCall(request, handler) {
    expectTypeOf(request.state._secret).toEqualTypeOf<string | undefined>();
    // @ts-expect-error: not in the context
    request.runtime.context.role;
    return handler(request);
  },
});
expectTypeOf(counter.tools).toEqualTypeOf<readonly [typeof look] | undefined>();

// @ts-expect-error: the wrong type for a state key
createMiddleware({ name: "m", stateSchema, afterModel: () => ({ count: "1" }) });
// @ts-expect-error: not a state key
createMiddleware({ name: "m", stateSchema, afterModel: () => ({ cuont: 1 }) });
// @ts-expect-error: not a place to jump to
createMiddleware({ name: "m", afterModel: () => ({ jumpTo: "start" }) });
// @ts-expect-error: a wrapper must give a reply
createMiddleware({ name: "m", wrapModelCall: () => "text" });

const Total = z.object({ cents: z.number() });
const agent = createAgent({
  model,
  middleware: [
    counter,
    modelCallLimitMiddleware({ runLimit: 3 }),
    createMiddleware({ name: "inline", beforeModel: ({ messages }) => ({ messages }) }),
  ],
  contextSchema: z.object({ shop: z.string() }),
  responseFormat: Total,
});
const context = { user: "ana", shop: "Graz" };
const result = await agent.invoke({ messages: "hi", count: 1 }, { context });
expectTypeOf(result.count).toEqualTypeOf<number>();
expectTypeOf(result.structuredResponse).toEqualTypeOf<{ cents: number }>();
// @ts-expect-error: private to the middleware
result._secret;
// @ts-expect-error: the wrong type for the middleware's key
agent.invoke({ messages: "hi", count: "1" }, { context });
// @ts-expect-error: the middleware needs a user
agent.invoke({ messages: "hi" }, { context: { shop: "Graz" } });
// @ts-expect-error: there is no responseFormat
(await createAgent({ model }).invoke({ messages: "hi" })).structuredResponse;

const either = createAgent({ model, responseFormat: toolStrategy([Total, z.object({ why: z.string() })]) });
expectTypeOf((await either.invoke({})).structuredResponse).toEqualTypeOf<{ cents: number } | { why: string }>();
const native = createAgent({ model, responseFormat: providerStrategy({ schema: Total, strict: true }) });
expectTypeOf((await native.invoke({})).structuredResponse).toEqualTypeOf<{ cents: number }>();

tool(() => "", { name: "t", schema: Total, needsApproval: ({ cents }) => cents > 1 });
// @ts-expect-error: not an argument
tool(() => "", { name: "t", schema: Total, needsApproval: ({ euros }) => euros > 1 });
// @ts-expect-error: the tool takes a task
agent.asTool().invoke({ job: "x" });
