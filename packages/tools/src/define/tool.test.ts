import { Command } from "@pawl/graph";
import { ToolMessage } from "@pawl/messages";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import {
  InjectedState,
  InjectedStore,
  InjectedToolCallId,
  InvalidToolResultError,
  ToolDefinitionError,
  ToolInputParsingException,
  tool,
} from "../index.ts";

const call = (args: object = {}) => ({ type: "tool_call", id: "c1", args });
const none = z.object({});
const echo = <Schema extends z.ZodType>(schema: Schema) => tool((args) => args, { name: "echo", schema });

describe("a definition", () => {
  test.each(["", "two words", "a.b", "née", "x".repeat(65)])("refuses the name %j", (name) => {
    expect(() => tool(() => "", { name, schema: none })).toThrow(/1 to 64 letters/);
  });

  test.each(["config", "runtime"])("refuses a zod field named %s, and allows it in JSON Schema", async (field) => {
    expect(() => echo(z.object({ [field]: z.string() }))).toThrow(`field named "${field}"`);
    const foreign = tool((args) => args, { name: "t", schema: { properties: { [field]: { type: "string" } } } });
    expect(await foreign.invoke({ [field]: "kept" })).toEqual({ [field]: "kept" });
  });

  test("refuses a schema that is not an object, and a bare zod shape", () => {
    expect(() => echo(z.array(z.string()))).toThrow(ToolDefinitionError);
    expect(() => tool(() => "", { name: "t", schema: { city: z.string() } })).toThrow(/z\.object/);
  });

  test("shows a union of objects as one object, and validates against the union", async () => {
    const open = z.object({ action: z.literal("open"), path: z.string(), id: InjectedToolCallId() });
    const close = z.object({ action: z.literal("close"), force: z.boolean() });
    for (const schema of [z.union([open, close]), z.discriminatedUnion("action", [open, close])]) {
      const file = echo(schema);
      expect(file.schema).toEqual({
        type: "object",
        properties: { action: { anyOf: expect.any(Array) }, path: { type: "string" }, force: { type: "boolean" } },
        required: ["action"],
      });
      expect(await file.invoke({ action: "close", force: true })).toEqual({ action: "close", force: true });
      await expect(file.invoke({ action: "close", path: "a" } as never)).rejects.toThrow(ToolInputParsingException);
    }
    expect(() => echo(z.union([close, z.number()]))).toThrow(ToolDefinitionError);
  });

  test("refuses an option that it would ignore", () => {
    expect(() => tool(() => "", { name: "t", schema: none, return_direct: true } as never)).toThrow(/"return_direct"/);
  });

  test("takes its description from the schema when it has none", () => {
    expect(echo(none.describe("Says it back.")).description).toBe("Says it back.");
  });
});

describe("arguments", () => {
  test("a default is optional to the model, and a date is a date-time string", async () => {
    const remind = echo(z.object({ times: z.number().default(3), at: z.coerce.date() }));
    expect(remind.schema).toMatchObject({
      required: ["at"],
      properties: { at: { type: "string", format: "date-time" } },
    });
    expect(await remind.invoke({ at: "2031-05-01T10:00:00Z" })).toEqual({
      times: 3,
      at: new Date("2031-05-01T10:00:00Z"),
    });
  });

  test("a plain z.date() takes the string that the model was told to send, and no other", async () => {
    const plan = echo(z.object({ stops: z.array(z.object({ at: z.union([z.date(), z.number()]) })) }));
    const sent = { stops: [{ at: "2031-05-01T10:00:00Z" }] };
    expect(await plan.invoke(sent as never)).toEqual({ stops: [{ at: new Date("2031-05-01T10:00:00Z") }] });
    expect(sent.stops[0]?.at).toBe("2031-05-01T10:00:00Z");
    await expect(plan.invoke({ stops: [{ at: "1" }] } as never)).rejects.toThrow("stops.0.at");
  });

  test("are validated before the function runs, asynchronous checks too", async () => {
    const run = vi.fn();
    const pay = tool(run, {
      name: "pay",
      schema: z.object({ cents: z.number().refine(async (n) => n > 0, "too low") }),
    });
    await expect(pay.invoke({ cents: 0 })).rejects.toThrow('Invalid arguments for tool "pay": cents: too low');
    await expect(pay.invoke(call({ cents: "5" }))).rejects.toThrow(ToolInputParsingException);
    expect(run).not.toHaveBeenCalled();
  });

  test("are the function's own to change", async () => {
    const sort = tool(({ list }) => list.sort(), { name: "sort", schema: z.object({ list: z.custom<number[]>() }) });
    expect((await sort.invoke(call({ list: Object.freeze([2, 1]) }))).content).toBe("[1,2]");
  });

  test("a field named args does not make them a tool call", async () => {
    const spawn = echo(z.object({ name: z.string(), args: z.array(z.string()) }));
    expect(await spawn.invoke({ name: "ls", args: ["-l"] })).toEqual({ name: "ls", args: ["-l"] });
  });

  test("a string schema, or none, is offered as a field named input", async () => {
    const shout = tool((text) => text.toUpperCase(), { name: "shout", schema: z.string() });
    expect(shout.schema).toEqual({ type: "object", properties: { input: { type: "string" } }, required: ["input"] });
    expect(await shout.invoke("hey")).toBe("HEY");
    expect((await shout.invoke(call({ input: "hey" }))).content).toBe("HEY");
    expect((await tool(() => "noon", { name: "clock" }).invoke(call())).content).toBe("noon");
  });
});

describe("JSON Schema", () => {
  const withSchema = (schema: Record<string, unknown>) => tool((args) => args, { name: "t", schema });

  test("an error names the field and what was expected", async () => {
    const order = withSchema({ type: "object", properties: { count: { type: "integer" } } });
    await expect(order.invoke({ count: "many" })).rejects.toThrow(/count: .*expected integer/);
  });

  test("a default is neither filled in nor an excuse for a required field", async () => {
    const properties = { unit: { type: "string", default: null }, default: { type: "number", default: 1 } };
    const convert = withSchema({ type: "object", properties, required: ["default"] });
    expect(await convert.invoke({ default: 2 })).toEqual({ default: 2 });
    await expect(convert.invoke({})).rejects.toThrow("default:");
    await expect(convert.invoke({ default: "2" })).rejects.toThrow("default:");
  });

  test.each(["$defs", "definitions"])("follows recursive references into %s", async (section) => {
    const ref = { $ref: `#/${section}/tree` };
    const tree = { type: "object", properties: { size: { type: "number" }, kids: { type: "array", items: ref } } };
    const walk = withSchema({ type: "object", properties: { root: ref }, [section]: { tree } });
    await expect(walk.invoke({ root: { kids: [{ size: 1 }] } })).resolves.toBeDefined();
    await expect(walk.invoke({ root: { kids: [{ size: "big" }] } })).rejects.toThrow("root.kids.0.size");
  });

  test("follows references to a sibling property and to the root", async () => {
    const properties = { from: { type: "number" }, to: { $ref: "#/properties/from" }, next: { $ref: "#" } };
    const route = withSchema({ type: "object", properties });
    await expect(route.invoke({ to: 1, next: { to: 2 } })).resolves.toBeDefined();
    await expect(route.invoke({ next: { to: "x" } })).rejects.toThrow("next.to");
  });

  test.each([{ $ref: "#/$defs/missing" }, { pattern: "(" }])("%j is the author's error", async (field) => {
    await expect(withSchema({ type: "object", properties: { field } }).invoke({})).rejects.toThrow(ToolDefinitionError);
  });
});

describe("injected fields", () => {
  test("are hidden from the model however they are described, and what it sends for one is discarded", async () => {
    const stamp = echo(
      z.object({ note: z.string(), id: InjectedToolCallId().describe("the id") }).refine(({ id }) => id !== "forged"),
    );
    expect(stamp.schema).toEqual({ type: "object", properties: { note: { type: "string" } }, required: ["note"] });
    expect((await stamp.invoke(call({ note: "n", id: "forged" }))).content).toBe('{"note":"n","id":"c1"}');
  });

  test("are refused below the top level", () => {
    expect(() => echo(z.object({ inner: z.object({ user: InjectedState("user") }) }))).toThrow(/top level/);
  });

  test("say what is missing when there is nothing to inject", async () => {
    await expect(echo(z.object({ store: InjectedStore() })).invoke({})).rejects.toThrow(/needs a store.*compile\(\)/);
    await expect(echo(z.object({ user: InjectedState("user") })).invoke({})).rejects.toThrow(/needs a state/);
  });
});

describe("results", () => {
  const contentOf = async (result: unknown) =>
    ((await tool(() => result, { name: "t", schema: none }).invoke(call())) as ToolMessage).content;
  const loop: Record<string, unknown> = { n: 1 };
  loop.self = new Map([["back", loop]]);
  const shared = { n: 1 };

  test.each([
    ["a Map", new Map([["a", new Set([1])]]), '[["a",[1]]]'],
    ["nothing", undefined, ""],
    ["null", null, "null"],
    ["an empty list", [], "[]"],
    ["a bigint", 2n ** 70n, "1180591620717411303424"],
    ["numbers that JSON lacks", { big: 1n, odd: Number.NaN }, '{"big":"1","odd":"NaN"}'],
    ["a cycle", loop, '{"n":1,"self":[["back","[Circular]"]]}'],
    ["a value used twice", [shared, shared], '[{"n":1},{"n":1}]'],
    ["an error", { failed: new RangeError("far") }, '{"failed":{"name":"RangeError","message":"far"}}'],
    ["bytes and a pattern", [new Uint8Array([7]), /a+/], '[[7],"/a+/"]'],
    ["rows with a type column", [{ type: "file", size: 3 }], '[{"type":"file","size":3}]'],
    ["text rows with more columns", [{ type: "text", text: "a", by: "b" }], '[{"type":"text","text":"a","by":"b"}]'],
  ])("%s becomes faithful text", async (_, result, text) => {
    expect(await contentOf(result)).toBe(text);
  });

  test("content blocks stay blocks", async () => {
    const blocks = [
      { type: "text", text: "the chart" },
      { type: "image", data: "AAAA", mimeType: "image/png" },
    ];
    expect(await contentOf(blocks)).toEqual(blocks);
  });

  test("an artifact rides on the message and stays out of the content", async () => {
    const query = tool(() => ["2 rows", [1, 2]], { name: "q", schema: none, responseFormat: "content_and_artifact" });
    expect(await query.invoke(call())).toMatchObject({ content: "2 rows", artifact: [1, 2], status: "success" });
    expect(await query.invoke({})).toBe("2 rows");
    const unpaired = tool(() => "ab", { name: "q", schema: none, responseFormat: "content_and_artifact" });
    await expect(unpaired.invoke(call())).rejects.toThrow(InvalidToolResultError);
  });

  test("a returned ToolMessage keeps its fields and answers this call", async () => {
    const own = tool(() => new ToolMessage({ content: "no", tool_call_id: "", status: "error" }), { name: "own" });
    expect(await own.invoke(call())).toMatchObject({ content: "no", status: "error", tool_call_id: "c1", name: "own" });
  });

  test("a Command comes back as a Command", async () => {
    const command = new Command({ goto: "next" });
    expect(await tool(() => command, { name: "jump" }).invoke(call())).toBe(command);
  });
});
