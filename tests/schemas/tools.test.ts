import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Command, createAgent, createToolIndex, InjectedState, MemorySaver, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import * as z3 from "zod/v3";
import { BAD_TREE, fits, LIBRARIES, PARSED, SENT, TREE } from "./libraries.ts";
import { runFolder } from "./suite-cases.ts";

const echo = (schema) => tool((args) => args, { name: "echo", schema });
const calling = (name: string, args: object) => ({ tool_calls: [{ name, args }] });

describe.each(LIBRARIES)("with %s", (_, { tree, trip }) => {
  test("a tool gets defaults, transforms and dates, and is guarded by refinements", async () => {
    expect(await echo(trip).invoke(SENT)).toEqual(PARSED);
    await expect(echo(trip).invoke({ city: "Atlantis" })).rejects.toThrow(/city: /);
    await expect(echo(trip).invoke({ ...SENT, on: "2030-02-30" })).rejects.toThrow(/on: /);
    await expect(echo(tree).invoke(BAD_TREE)).rejects.toThrow(/parts\.0\.parts\.0\.name: /);
  });

  test("the model sees an object, with references that lead to the root or to definitions", async () => {
    const { schema } = echo(trip);
    expect(schema).toMatchObject({
      type: "object",
      properties: { seats: { default: 2 }, on: { type: "string", format: "date-time" } },
      required: ["city"],
    });
    expect(JSON.stringify(schema)).not.toMatch(/"\$ref":"#\/properties/);
    expect([await fits(schema, SENT), await fits(schema, { ...SENT, tree: BAD_TREE })]).toEqual([true, false]);
    const recursive = echo(tree).schema;
    expect(recursive).toMatchObject({ type: "object", properties: { name: { type: "string" } } });
    expect([await fits(recursive, TREE), await fits(recursive, BAD_TREE)]).toEqual([true, false]);
  });

  test("an approval shows the schema, and an edit must fit it", async () => {
    const plant = tool((args) => JSON.stringify(args), { name: "plant", schema: tree, needsApproval: true });
    const model = scriptedModel([calling("plant", { name: "seed", parts: [] }), "Done"]);
    const agent = createAgent({ model, tools: [plant], checkpointer: new MemorySaver() });
    const thread = { configurable: { thread_id: "t" } };
    const edit = (args) =>
      new Command({ resume: { decisions: [{ type: "edit", editedAction: { name: "plant", args } }] } });
    const { __interrupt__ } = await agent.invoke({ messages: "Go" }, thread);
    expect(__interrupt__[0].value.reviewConfigs[0].argsSchema).toEqual(plant.schema);
    await expect(agent.invoke(edit(BAD_TREE), thread)).rejects.toMatchObject({ code: "INVALID_ANSWER" });
    expect(JSON.parse((await agent.invoke(edit(TREE), thread)).messages[2].text)).toEqual(TREE);
  });

  test("a responseFormat refuses a wrong answer, and parses the next", async () => {
    const model = scriptedModel([calling("extract-1", { ...SENT, tree: BAD_TREE }), calling("extract-1", SENT)]);
    const { structuredResponse } = await createAgent({ model, responseFormat: trip }).invoke({ messages: "Go" });
    expect(structuredResponse).toEqual(PARSED);
  });

  test("withStructuredOutput parses the answer, and leaves the raw reply as it came", async () => {
    const model = scriptedModel([calling("extract", SENT), calling("extract", BAD_TREE)]);
    const { raw, parsed } = await model.withStructuredOutput(trip, { includeRaw: true }).invoke("Go");
    expect([raw.tool_calls[0].args, parsed]).toEqual([SENT, PARSED]);
    expect(model.calls[0].tools[0].schema).toEqual(echo(trip).schema);
    await expect(model.withStructuredOutput(tree).invoke("Go")).rejects.toThrow(/parts\.0\.parts\.0\.name/);
  });

  test("tool search finds a tool by a field of a recursive part", async () => {
    const index = createToolIndex([{ name: "other" }, { name: "book", schema: trip }]);
    expect((await index.search("parts")).map(({ name }) => name)).toEqual(["book"]);
  });
});

test("a union of named objects, one of them a union itself, is one object to the model", async () => {
  const shape = (kind: string) => z.object({ kind: z.literal(kind), [kind]: z.number() }).meta({ id: kind });
  const round = z.union([shape("circle"), shape("oval")]).meta({ id: "Round" });
  const draw = echo(z.union([round, shape("square")]).meta({ id: "Shape" }));
  expect(Object.keys(draw.schema.properties)).toEqual(["kind", "circle", "oval", "square"]);
  expect(draw.schema.required).toEqual(["kind"]);
  await expect(draw.invoke({ kind: "oval", square: 1 })).rejects.toThrow(/Invalid/);
});

test("JSON Schema that is a reference to its own definition is an object", async () => {
  const Tree = { type: "object", properties: { name: { type: "string" }, parts: { items: { $ref: "#/$defs/Tree" } } } };
  const schema = { $ref: "#/$defs/Tree", $defs: { Tree } };
  expect(echo(schema).schema).toEqual({ ...Tree, properties: { ...Tree.properties, parts: { items: { $ref: "#" } } } });
  await expect(echo(schema).invoke(BAD_TREE)).rejects.toThrow(/parts\.0\.parts\.0\.name/);
  const agent = createAgent({ model: scriptedModel([calling("extract-1", TREE)]), responseFormat: schema });
  expect((await agent.invoke({ messages: "Go" })).structuredResponse).toEqual(TREE);
});

test("zod 3 is described as zod 4 is", () => {
  const described = (zod) => {
    const place = zod.object({ city: zod.string().describe("Where") });
    const code = zod.string();
    const fields = {
      checked: code.refine(Boolean).describe("Only this one is described"),
      unchecked: code,
      from: place,
      to: place.optional().describe("If known"),
      size: zod.string().pipe(zod.coerce.number()),
    };
    return echo(zod.object({ ...fields, exact: zod.object({ a: zod.boolean() }).strict() })).schema;
  };
  expect(described(z3)).toEqual(described(z));
});

test.each([
  ["zod 3", z3],
  ["zod 4", z],
])("%s reads a date in a union and in a list", async (_, zod) => {
  const schema = zod.object({ at: zod.union([zod.number(), zod.object({ days: zod.array(zod.date()) })]) });
  expect(await echo(schema).invoke({ at: { days: ["2030-01-02"] } })).toEqual({
    at: { days: [new Date("2030-01-02")] },
  });
});

test("an injected field is hidden in a named schema, and refused in one that contains itself", () => {
  const named = z.object({ id: z.string(), state: InjectedState() }).meta({ id: "Lookup" });
  expect(echo(named).schema).toEqual({ type: "object", properties: { id: { type: "string" } }, required: ["id"] });
  const nested = z.object({ state: InjectedState(), more: z.array(z.lazy(() => nested)) });
  expect(() => echo(nested)).toThrow(/contains itself/);
});

test("an object with a field of the other zod version is refused by name", () => {
  expect(() => echo(z3.object({ state: InjectedState() }))).toThrow(/"state" is from zod 4, but its object from zod 3/);
  expect(() => echo(z.object({}).extend({ id: z3.string() }))).toThrow(/"id" is from zod 3/);
});

test("a schema that cannot describe itself is refused with the way out", () => {
  expect(() => echo(v.object({}))).toThrow(/toStandardJsonSchema/);
});

test("a tool agrees with the published draft 4 cases of the JSON Schema Test Suite", async () => {
  const suite = dirname(createRequire(import.meta.url).resolve("json-schema-test-suite"));
  const outcomes = await runFolder(join(suite, "tests/draft4"), "draft4");
  expect(outcomes.length).toBeGreaterThan(200);
  expect(outcomes.filter(({ right }) => !right)).toEqual([]);
});
