import { ToolMessage, ToolNode, tool } from "pawl";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { asking, findShelf, lateFee, results } from "./library.ts";

describe("a tool on its own", () => {
  test("given arguments, returns its function's value", async () => {
    expect(await lateFee.invoke({ days: 3, rate: 20 })).toBe(60);
  });

  test.each([{ name: "late_fee" }, {}])("given a tool call with %j, returns a ToolMessage", async (name) => {
    const call = { type: "tool_call", id: "9", args: { days: 3, rate: 20 }, ...name };
    const message = await lateFee.invoke(call);
    expect(message).toBeInstanceOf(ToolMessage);
    expect(message).toMatchObject({ content: "60", name: "late_fee", tool_call_id: "9" });
  });

  test("shows its name, its description and those of its parameters", () => {
    expect(lateFee).toMatchObject({
      name: "late_fee",
      description: "Work out the fee for an overdue book.",
      schema: { properties: { days: { description: "Days overdue" }, rate: { description: "Cents a day" } } },
    });
  });

  test("takes a schema declared apart, with a description and defaults", async () => {
    const Query = z.object({ words: z.string(), limit: z.number().default(5) }).describe("Search the catalogue.");
    const search = tool(({ words, limit }) => `${limit} hits for ${words}`, { name: "catalogue", schema: Query });
    expect(search).toMatchObject({ description: "Search the catalogue.", schema: { required: ["words"] } });
    expect(await search.invoke({ words: "sand" })).toBe("5 hits for sand");
  });

  test("takes JSON Schema", async () => {
    const schema = { type: "object", properties: { isbn: { type: "string" } }, required: ["isbn"] };
    const reserve = tool(({ isbn }: { isbn: string }) => `Reserved ${isbn}`, { name: "reserve", schema });
    expect(await reserve.invoke({ isbn: "0441" })).toBe("Reserved 0441");
    await expect(reserve.invoke({} as never)).rejects.toThrow("isbn");
  });

  test("cannot have a name with a space, or a parameter named config or runtime", () => {
    expect(() => tool(() => "", { name: "Late Fee", schema: z.object({}) })).toThrow("cannot name a tool");
    expect(() => tool(() => "", { name: "t", schema: z.object({ config: z.string() }) })).toThrow("reserved");
    expect(() => tool(() => "", { name: "t", schema: z.object({ runtime: z.string() }) })).toThrow("reserved");
  });
});

describe("a ToolNode on its own", () => {
  test("answers one call", async () => {
    expect(
      await new ToolNode([findShelf]).invoke({ messages: [asking(["find_shelf", { title: "Dune" }])] }),
    ).toMatchObject({
      messages: [{ content: "Shelf 12", name: "find_shelf", tool_call_id: "c0", status: "success" }],
    });
  });

  test("answers calls to synchronous and asynchronous tools in order", async () => {
    const message = asking(["find_shelf", { title: "Emma" }], ["late_fee", { days: 1, rate: 5 }]);
    const { messages } = await new ToolNode([lateFee, findShelf]).invoke({ messages: [message] });
    expect(results(messages)).toEqual(["Not in stock", "5"]);
  });

  test("runs calls at the same time", async () => {
    let open = (_: string): void => {};
    const opened = new Promise<string>((resolve) => {
      open = resolve;
    });
    const queue = tool(() => opened, { name: "queue", schema: z.object({}) });
    const unlock = tool(() => open("let in"), { name: "unlock", schema: z.object({ note: z.string().optional() }) });
    const { messages } = await new ToolNode([queue, unlock]).invoke({ messages: [asking(["queue"], ["unlock"])] });
    expect(results(messages)).toEqual(["let in", ""]);
  });

  const lost = { messages: [asking(["late_fee", { days: 400, rate: 1 }])] };

  test("answers a throw with an error message", async () => {
    expect((await new ToolNode([lateFee]).invoke(lost)).messages).toMatchObject([
      { content: "Error: That book counts as lost\n Please fix your mistakes.", name: "late_fee", status: "error" },
    ]);
  });

  test("answers a throw with a text of your own", async () => {
    const node = new ToolNode([lateFee], { handleToolErrors: "Ask at the desk." });
    expect((await node.invoke(lost)).messages).toMatchObject([{ content: "Ask at the desk.", status: "error" }]);
  });

  test("lets a throw through when error handling is off", async () => {
    await expect(new ToolNode([lateFee], { handleToolErrors: false }).invoke(lost)).rejects.toThrow("counts as lost");
  });
});
