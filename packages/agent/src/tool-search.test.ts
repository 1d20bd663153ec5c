import { Command, interrupt } from "@pawl/graph";
import { type ScriptedModel, scriptedModel } from "@pawl/models";
import { MemorySaver } from "@pawl/savers";
import { tool } from "@pawl/tools";
import { expect, test } from "vitest";
import * as z from "zod";
import { createAgent, createMiddleware } from "./index.ts";

const tools = Object.entries({
  weather: "Forecast rain and sunshine",
  refund: "Return money for an order",
  translate: "Put text into another language",
  clock: "Tell the time",
}).map(([name, description]) =>
  tool(() => (name === "refund" ? interrupt("Sure?") : `${name} ran`), { name, description, schema: z.object({}) }),
);

const call = (name: string, args = {}) => ({ tool_calls: [{ name, args }] });
const offers = (model: ScriptedModel) => model.calls.map((each) => each.tools.map(({ name }) => name).join(" "));
const thread = { configurable: { thread_id: "t" } };

test("the model is offered what suits the request, the constant tools and the search tool", async () => {
  const model = scriptedModel([call("translate"), "done"]);
  const agent = createAgent({ model, tools, toolSearch: { always: ["clock"] } });
  const { messages } = await agent.invoke({ messages: "Will it be raining?" });
  expect(offers(model)[0]).toBe("weather clock search_tools");
  expect(messages[2]).toMatchObject({ status: "error", content: expect.stringContaining("not offered") });
});

test("a found tool stays on offer through a resume in a new agent, and in later turns", async () => {
  const checkpointer = new MemorySaver();
  const first = scriptedModel([call("search_tools", { query: "money back" }), call("refund")]);
  await createAgent({ model: first, tools, toolSearch: true, checkpointer }).invoke({ messages: "Help" }, thread);
  expect(offers(first)).toEqual(["search_tools", "refund search_tools"]);

  const second = scriptedModel(() => "ok");
  const agent = createAgent({ model: second, tools, toolSearch: true, checkpointer });
  await agent.invoke(new Command({ resume: "yes" }), thread);
  for (const text of ["Thanks", "Hm", "Well", "Bye"]) await agent.invoke({ messages: text }, thread);
  expect(offers(second)).toEqual(Array(5).fill("refund search_tools"));
});

test("a short follow-up keeps the tools of the request before, up to maxTools", async () => {
  const model = scriptedModel(() => "ok");
  const agent = createAgent({ model, tools, toolSearch: { limit: 1, maxTools: 1 }, checkpointer: new MemorySaver() });
  for (const text of ["Any rain?", "Yes please", "What time is it?"]) await agent.invoke({ messages: text }, thread);
  expect(offers(model)).toEqual(["weather search_tools", "weather search_tools", "clock search_tools"]);
});

test("a search cannot bring back a tool that middleware withholds", async () => {
  const noRefunds = createMiddleware({
    name: "noRefunds",
    wrapModelCall: (request, next) =>
      next({ ...request, tools: request.tools.filter(({ name }) => name !== "refund") }),
  });
  const model = scriptedModel([call("search_tools", { query: "refund" }), "sorry"]);
  await createAgent({ model, tools, toolSearch: true, middleware: [noRefunds] }).invoke({ messages: "refund" });
  expect(offers(model)).toEqual(["search_tools", "search_tools"]);
});

test("a search shows only the tools that middleware allowed its model call, also after a restart", async () => {
  const forRole = createMiddleware({
    name: "forRole",
    contextSchema: z.object({ admin: z.boolean() }),
    async wrapModelCall(request, next) {
      const allowed = request.tools.filter(({ name }) => request.runtime.context.admin || name !== "refund");
      // Twice, as a retry would.
      await next({ ...request, tools: allowed });
      return next({ ...request, tools: allowed });
    },
  });
  const checkpointer = new MemorySaver();
  const model = scriptedModel((messages) =>
    messages.at(-1)?.type === "human" ? call("search_tools", { query: "refund money order time" }) : "ok",
  );
  const agent = () => createAgent({ model, tools, toolSearch: { limit: 1 }, middleware: [forRole], checkpointer });
  async function searchAs(admin: boolean) {
    const config = { ...thread, context: { admin } };
    await agent().invoke({ messages: "Help" }, { ...config, interruptBefore: ["tools"] });
    const result = await agent().invoke(null, config);
    expect(Object.keys(result)).toEqual(["messages"]);
    return result.messages.at(-2);
  }
  expect(await searchAs(false)).toMatchObject({ content: "Found:\n- clock: Tell the time", artifact: ["clock"] });
  expect(await searchAs(true)).toMatchObject({ artifact: ["refund"] });
});

test.each([
  [{ always: ["clok"] }, '"clock"'],
  [{ limit: 0 }, "limit"],
  [{ limt: 3 }, '"limit"'],
])("%j is refused when the agent is built", (toolSearch, hint) => {
  expect(() => createAgent({ model: scriptedModel([]), tools, toolSearch: toolSearch as never })).toThrow(hint);
});
