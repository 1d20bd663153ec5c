import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { type } from "arktype";
import { createAgent, createMiddleware, START, StateGraph, tool, withLangGraph } from "pawl";
import { scriptedModel } from "pawl/testing";
import * as v from "valibot";
import * as z3 from "zod/v3";

const Ark = type({ city: "string", seats: "number = 2" });
const Valibot = toStandardJsonSchema(v.object({ user: v.string(), tier: v.optional(v.string(), "free") }));
const Zod3 = z3.object({
  tags: withLangGraph(z3.array(z3.string()), { reducer: { schema: z3.string(), fn: (all, tag) => [...all, tag] } }),
});

const graph = new StateGraph(Ark, Valibot)
  .addNode("a", ({ seats }, { context }) => ({ seats: seats + context.tier.length }))
  .addEdge(START, "a")
  .compile();
(await graph.invoke({ city: "Oslo" }, { context: { user: "ada" } })).seats satisfies number;
// @ts-expect-error: a city is text
await graph.invoke({ city: 1 }, { context: { user: "ada" } });
// @ts-expect-error: the context needs a user
await graph.invoke({ city: "Oslo" }, { context: {} });

new StateGraph(Zod3).addNode("a", ({ tags }) => ({ tags: tags.join() }));
// @ts-expect-error: a write is one tag
new StateGraph(Zod3).addNode("a", () => ({ tags: 1 }));

const book = tool(({ city, seats }) => city.repeat(seats), { name: "book", schema: Ark });
// @ts-expect-error: the schema has no such field
tool(({ town }) => town, { name: "book", schema: Valibot });

const middleware = [createMiddleware({ name: "trip", stateSchema: Ark, contextSchema: Valibot })] as const;
const agent = createAgent({ model: scriptedModel([]), tools: [book], middleware, responseFormat: Ark });
const result = await agent.invoke({ messages: "Go" }, { context: { user: "ada" } });
(result.seats + result.structuredResponse.seats) satisfies number;
