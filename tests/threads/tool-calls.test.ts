import { setTimeout as delay } from "node:timers/promises";
import { createReactAgent, interrupt, isToolMessage, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { resume, SAVERS, thread } from "./graphs.ts";

const results = ({ messages }) => messages.filter(isToolMessage).map(({ text }) => text);

describe.each(SAVERS)("on %s", (_, saver) => {
  /** An agent whose scripted model calls all the functions at once, and from then on lists the results that it got. */
  async function callingAll(functions, checkpointer = undefined) {
    const tools = Object.entries(functions).map(([name, run]) => tool(run, { name }));
    const model = scriptedModel((messages) =>
      messages.length === 1
        ? { tool_calls: tools.map(({ name }) => ({ name, args: {} })) }
        : results({ messages }).join(" | "),
    );
    return createReactAgent({ model, tools, checkpointer: checkpointer ?? (await saver()) });
  }
  const start = (agent, options = undefined) => agent.invoke({ messages: "go" }, { ...thread, ...options });

  test("a call that finished beside one that asks runs once", async () => {
    const send = vi.fn(() => delay(5, "sent"));
    const agent = await callingAll({ send, ask: () => interrupt("Sure?") });
    await start(agent);
    expect(results(await agent.invoke(resume("yes"), thread))).toEqual(["sent", "yes"]);
    expect(send).toHaveBeenCalledOnce();
  });

  test("two calls ask, their timing flips, and approving one leaves the other waiting", async () => {
    const waits = { pay: [20, 0], wipe: [0, 20] };
    const ran = [];
    const guarded = (name) => async () => {
      await delay(waits[name].shift());
      if (!interrupt(name)) return "refused";
      ran.push(name);
      return "done";
    };
    const agent = await callingAll({ pay: guarded("pay"), wipe: guarded("wipe") });
    const open = (await start(agent)).__interrupt__;
    const ids = Object.fromEntries(open.map(({ id, value }) => [value, id]));
    expect(Object.keys(ids).sort()).toEqual(["pay", "wipe"]);
    await expect(agent.invoke(resume(true), thread)).rejects.toMatchObject({
      code: "AMBIGUOUS_RESUME",
      pendingIds: open.map(({ id }) => id),
    });

    expect((await agent.invoke(resume({ [ids.pay]: true }), thread)).__interrupt__).toMatchObject([{ id: ids.wipe }]);
    expect(results(await agent.invoke(resume({ [ids.wipe]: false }), thread))).toEqual(["done", "refused"]);
    expect(ran).toEqual(["pay"]);
  });

  test("a tool's malformed answer is refused, and a good one that is sent twice at once pays once", async () => {
    const transfer = vi.fn((cents) => `paid ${cents}`);
    const agent = await callingAll({ pay: () => transfer(interrupt("How much?", { responseSchema: z.number() })) });
    await start(agent);
    await expect(agent.invoke(resume("lots"), thread)).rejects.toMatchObject({ code: "INVALID_ANSWER" });
    const [first, second] = await Promise.allSettled([1, 2].map(() => agent.invoke(resume(20), thread)));
    expect(results(first.value)).toEqual(["paid 20"]);
    expect(second.reason.code).toBe("NOTHING_TO_RESUME");
    expect(transfer).toHaveBeenCalledOnce();
  });

  test("after an abort during a tool, a new message keeps finished results and cancels the rest", async () => {
    const stop = new AbortController();
    const checkpointer = await saver();
    const hang = (_, { signal }) => delay(60_000, "late", { signal });
    const agent = await callingAll({ send: () => "sent", hang }, checkpointer);
    const run = start(agent, { signal: stop.signal });
    await vi.waitUntil(async () => (await checkpointer.get("t", ""))?.log.some(({ kind }) => kind === "unit"), 30_000);
    stop.abort();
    await expect(run).rejects.toThrow(/abort/i);
    const { messages } = await agent.invoke({ messages: "And now?" }, thread);
    expect(messages.map(({ type }) => type)).toEqual(["human", "ai", "tool", "tool", "human", "ai"]);
    expect(messages.at(-1).text).toMatch(/^sent \| .*cancelled/);
  });
});
