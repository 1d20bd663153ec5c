import { createAgent, createMiddleware, MessagesZodState, START, StateGraph, StateSchema, withLangGraph } from "pawl";
import { scriptedModel } from "pawl/testing";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import * as z3 from "zod/v3";
import { serverForTest } from "../server/harness.ts";
import { BAD_TREE, fits, LIBRARIES, PARSED, SENT, TREE } from "./libraries.ts";

const graphOf = (schemas, node = () => ({})) =>
  new StateGraph(schemas).addNode("a", node).addEdge(START, "a").compile();

/** An agent whose middleware has a context schema, and the contexts that it has seen. */
function agentWith(own, contextSchema) {
  const seen = [];
  const watch = createMiddleware({
    name: "watch",
    contextSchema,
    beforeModel: (_, { context }) => void seen.push(context),
  });
  const agent = createAgent({ model: scriptedModel(() => "Done"), contextSchema: own, middleware: [watch] });
  return { agent, seen, run: (context) => agent.invoke({ messages: "Go" }, { context }) };
}

describe.each(LIBRARIES)("with %s", (_, { tree, trip }) => {
  test("a state has the schema's defaults, and each write is parsed by its key alone", async () => {
    expect(await graphOf(trip).invoke({ tree: TREE })).toEqual({ seats: 2, tree: TREE });
    expect(await graphOf(trip, () => ({ city: " Rome " })).invoke({ seats: 3 })).toEqual({ city: "Rome", seats: 3 });
    await expect(graphOf(trip, () => ({ city: "Atlantis" })).invoke({})).rejects.toThrow(/invalid value for "city"/);
    await expect(graphOf(trip).invoke({ tree: BAD_TREE })).rejects.toThrow(/"tree": parts\.0\.parts\.0\.name/);
    expect(await graphOf(tree).invoke(TREE)).toEqual(TREE);
    await expect(graphOf(tree).invoke(BAD_TREE)).rejects.toMatchObject({ code: "INVALID_STATE_VALUE" });
  });

  test("an input schema says which keys a run must bring", async () => {
    const graph = graphOf({ state: trip, input: trip });
    await expect(graph.invoke({ seats: 1 })).rejects.toThrow(/city/);
    expect(await graph.invoke({ city: "Oslo" })).toEqual({ city: "Oslo", seats: 2 });
  });

  test("a context is parsed, as the second argument too", async () => {
    const graph = new StateGraph(new StateSchema({ seen: z.any() }), trip)
      .addNode("a", (_, { context }) => ({ seen: context }))
      .addEdge(START, "a")
      .compile();
    expect(await graph.invoke({}, { context: { ...SENT, on: PARSED.on } })).toEqual({ seen: PARSED });
    await expect(graph.invoke({}, { context: { city: "Atlantis" } })).rejects.toMatchObject({
      code: "INVALID_CONTEXT",
    });
  });

  test("a middleware adds state, and its context joins that of an agent with a strict zod 4 schema", async () => {
    const stateful = createMiddleware({ name: "trip", stateSchema: trip, beforeModel: () => ({ city: " Rome " }) });
    const result = await createAgent({ model: scriptedModel(["Done"]), middleware: [stateful] }).invoke({
      messages: "Go",
    });
    expect(result).toMatchObject({ city: "Rome", seats: 2 });

    const { agent, seen, run } = agentWith(z.strictObject({ user: z.string() }), trip);
    await run({ user: "ada", city: " Oslo " });
    expect(seen).toEqual([{ user: "ada", city: "Oslo", seats: 2 }]);
    await expect(run({ city: "Atlantis" })).rejects.toThrow(/user: .*city: /);
    await expect(run({ user: "ada", city: "Oslo", typo: 1 })).rejects.toThrow(/typo/);
    const { context } = agent.getJsonSchemas();
    expect(context.required).toEqual(["user", "city"]);
    const given = { user: "ada", ...SENT };
    expect([await fits(context, given), await fits(context, { ...given, tree: BAD_TREE })]).toEqual([true, false]);
  });

  test("the server describes each schema with references that hold", async () => {
    const graphs = {
      whole: graphOf({ state: trip, context: trip }),
      byKey: graphOf({ state: new StateSchema({ tree, "a/b c": trip }), context: trip }),
    };
    const { client } = await serverForTest({ graphs });
    for (const name of Object.keys(graphs)) {
      const { input_schema, output_schema, state_schema, context_schema } = await client.assistants.getSchemas(name);
      for (const schema of [input_schema, output_schema, state_schema, context_schema]) {
        expect([await fits(schema, SENT), await fits(schema, { ...SENT, tree: BAD_TREE })]).toEqual([true, false]);
      }
    }
  });

  test("a served run takes a date as the string that its schemas describe", async () => {
    const graph = graphOf({ state: trip, context: trip }, ({ on }, { context }) => ({
      seats: on.getUTCDate() + context.on.getUTCDate(),
    }));
    const { client } = await serverForTest({ graphs: { graph } });
    expect(await client.runs.wait(null, "graph", { input: SENT, context: SENT })).toMatchObject({ seats: 4 });
  });
});

test("withLangGraph gives a zod 3 key a reducer, and leaves the original without one", async () => {
  const number = z3.number();
  const total = withLangGraph(number, { reducer: { fn: (a, b) => a + b }, default: () => 1 }).describe("The sum");
  const graph = graphOf(z3.object({ total, last: number }), () => ({ total: 4, last: 4 }));
  expect(await graph.invoke({ total: 2, last: 2 })).toEqual({ total: 7, last: 4 });
});

test("MessagesZodState takes keys from zod 3", async () => {
  const graph = graphOf(MessagesZodState.extend({ topic: z3.string().default("cats") }));
  expect(await graph.invoke({ messages: "Hi" })).toMatchObject({ topic: "cats", messages: [{ content: "Hi" }] });
});

test("a schema that cannot describe itself still checks a state, whose key is described as anything", async () => {
  const graph = graphOf(v.object({ size: v.number() }));
  await expect(graph.invoke({ size: "big" })).rejects.toMatchObject({ code: "INVALID_STATE_VALUE" });
  expect(graph.getJsonSchemas().state).toEqual({ type: "object", properties: { size: {} } });
});

test("a schema of something other than an object is refused as a state", () => {
  expect(() => graphOf(z.string())).toThrow(expect.objectContaining({ code: "INVALID_STATE" }));
  expect(() => withLangGraph(v.number(), {})).toThrow(/ReducedValue/);
});

test("context schemas share a nested object, and may not disagree about a default", async () => {
  const user = (zod, key: string) => zod.object({ user: zod.object({ [key]: zod.string() }) });
  const shared = agentWith(user(z, "id"), user(z3, "plan"));
  await shared.run({ user: { id: "1", plan: "pro" } });
  expect(shared.seen).toEqual([{ user: { id: "1", plan: "pro" } }]);
  const tier = (name: string) => z.object({ tier: z.string().default(name) });
  await expect(agentWith(tier("free"), tier("pro")).run({})).rejects.toThrow(/tier: Two schemas give it different/);
});
