import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { createAgent, humanInTheLoopMiddleware, toolRetryMiddleware } from "@pawl/agent";
import { type Loose, setClock, systemClock } from "@pawl/base";
import { Command, START, StateGraph } from "@pawl/graph";
import { MessagesAnnotation } from "@pawl/messages";
import { scriptedModel } from "@pawl/models";
import { MemorySaver, SqliteSaver } from "@pawl/savers";
import { tool } from "@pawl/tools";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { connect, pick, temporaryFile } from "./fixtures/connection.ts";
import { serveOverHttp } from "./fixtures/http-server.ts";
import { type Era, everything, shopOverStdio } from "./fixtures/servers.ts";
import { shop } from "./fixtures/shop.mjs";
import type { McpConnection, McpServer } from "./index.ts";

vi.setConfig({ testTimeout: 60_000 });

const config = { configurable: { thread_id: "t" } };
const go = { messages: "go" };
const named = (name: string) => ({ action: "accept", content: { name } });
const resume = (answer: unknown) => new Command({ resume: answer });
const order = (item: string, name = "order") => ({ id: item, name, args: { item } });
const results = ({ messages }: Loose): string[] => messages.filter((m) => m.type === "tool").map((m) => m.content);

/** An agent that makes these calls in one turn. */
function agentFor({ tools }: McpConnection, tool_calls: object[], options: object = {}) {
  const model = scriptedModel((messages) => (messages.length === 1 ? { tool_calls } : "done") as never);
  return createAgent({ model, tools, checkpointer: new MemorySaver(), ...options });
}

/** A shop, the steps that it has taken, and a way to connect to it any number of times. */
async function shopFor(era: Era, transport = "stdio") {
  const LOG = temporaryFile("log");
  writeFileSync(LOG, "");
  const note = (step: string) => appendFileSync(LOG, `${step}\n`);
  const url = transport === "http" && (await serveOverHttp(era, () => shop(note))).url;
  return {
    steps: () => readFileSync(LOG, "utf8").split("\n").slice(0, -1),
    open: (options: Partial<McpServer> = {}, env = {}) =>
      connect({ shop: { ...(url ? { url } : shopOverStdio(era, { LOG, ...env })), elicitation: true, ...options } }),
  };
}

/** Pauses with one connection and saver, closes both, and gives an agent on new ones. */
async function afterRestart(before: McpConnection, reopen: () => Promise<McpConnection>, calls: object[]) {
  const file = temporaryFile("threads.db");
  const first = SqliteSaver.fromConnString(file);
  expect((await agentFor(before, calls, { checkpointer: first }).invoke(go, config)).__interrupt__).toHaveLength(1);
  await Promise.all([before.close(), first.close()]);
  const checkpointer = SqliteSaver.fromConnString(file);
  onTestFinished(() => checkpointer.close());
  return agentFor(await reopen(), calls, { checkpointer });
}

describe.each([
  ["2026", "http"],
  ["2026", "stdio"],
  ["2025", "http"],
  ["2025", "stdio"],
] as const)("a question from a %s server over %s", (era, transport) => {
  test("is an interrupt whose answer is checked, and nothing on the server runs twice", async () => {
    const { open, steps } = await shopFor(era, transport);
    const agent = agentFor(await open(), [order("tea")]);
    const { __interrupt__ } = await agent.invoke(go, config);
    expect(__interrupt__.map(({ value }) => value)).toEqual([
      {
        type: "mcp_elicitation",
        server: "shop",
        tool: "order",
        toolCallId: "tea",
        mode: "form",
        message: "Who gets the tea?",
        requestedSchema: expect.objectContaining({ required: ["name"] }),
      },
    ]);
    for (const wrong of ["Ada", { action: "accept" }, named(""), { action: "yes" }]) {
      await expect(agent.invoke(resume(wrong), config)).rejects.toMatchObject({ code: "INVALID_ANSWER" });
    }
    expect(results(await agent.invoke(resume(named("Ada")), config))).toEqual(["reserved tea for Ada"]);
    expect(steps()).toEqual(["start tea", "ship tea to Ada"]);
  });

  test("from parallel calls gets each answer to its own call, in any order", async () => {
    const { open, steps } = await shopFor(era, transport);
    const agent = agentFor(await open(), [order("tea"), { name: "hello", args: {} }, order("jam")]);
    const [tea, jam] = (await agent.invoke(go, config)).__interrupt__;
    expect([tea.value.message, jam.value.message]).toEqual(["Who gets the tea?", "Who gets the jam?"]);
    expect((await agent.invoke(resume({ [jam.id]: named("Bo") }), config)).__interrupt__).toEqual([tea]);
    const done = await agent.invoke(resume({ [tea.id]: named("Ada") }), config);
    expect(results(done)).toEqual(["reserved tea for Ada", "hi", "reserved jam for Bo"]);
    expect(steps().toSorted()).toEqual(["hello", "ship jam to Bo", "ship tea to Ada", "start jam", "start tea"]);
  });

  test("that two threads get in the same words, two at once, stays with its thread", async () => {
    const mcp = await (await shopFor(era, transport)).open();
    async function give(item: string, from: string, to: string) {
      const agent = agentFor(mcp, [order(item, "gift")]);
      let state = await agent.invoke(go, config);
      while (state.__interrupt__) {
        state = await agent.invoke(resume(named(state.__interrupt__[0].value.message === "From?" ? from : to)), config);
      }
      return results(state)[0];
    }
    expect(await Promise.all([give("tea", "A", "B"), give("jam", "C", "D")])).toEqual([
      "tea from A to B",
      "jam from C to D",
    ]);
  });

  test("comes after the approval, from within a subgraph, and may be declined", async () => {
    const { open, steps } = await shopFor(era, transport);
    const middleware = [humanInTheLoopMiddleware({ interruptOn: { order: true } })];
    const child = agentFor(await open(), [order("tea")], { middleware, checkpointer: undefined });
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("child", child)
      .addEdge(START, "child")
      .compile({ checkpointer: new MemorySaver() });
    await graph.invoke(go, config);
    expect(steps()).toEqual([]);
    const edit = { type: "edit", editedAction: { name: "order", args: { item: "jam" } } };
    const { __interrupt__ } = await graph.invoke(resume({ decisions: [edit] }), config);
    expect(__interrupt__).toMatchObject([{ value: { message: "Who gets the jam?" } }]);
    const done = await graph.invoke(resume({ action: "decline", content: { name: "private" } }), config);
    expect(results(done)).toEqual([expect.stringContaining('no jam: {"action":"decline"}')]);
  });

  test("fails the run if there is no checkpointer, and leaves the server usable", async () => {
    const mcp = await (await shopFor(era, transport)).open();
    const agent = agentFor(mcp, [order("tea")], { checkpointer: undefined });
    await expect(agent.invoke(go)).rejects.toMatchObject({ code: "MISSING_CHECKPOINTER" });
    expect(await pick(mcp, "hello").invoke({})).toBe("hi");
  });
});

describe("after a restart on SQLite", () => {
  test.each(["http", "stdio"])("a 2026 call over %s goes on from the server's saved state", async (transport) => {
    const { open, steps } = await shopFor("2026", transport);
    const agent = await afterRestart(await open(), open, [order("tea")]);
    expect(results(await agent.invoke(resume(named("Ada")), config))).toEqual(["reserved tea for Ada"]);
    expect(steps()).toEqual(["start tea", "ship tea to Ada"]);
  });

  test("a 2025 call, which may have had an effect, is not sent again", async () => {
    const { open, steps } = await shopFor("2025");
    const reopen = () => open({ elicitation: { resend: ["gift"] } });
    const agent = await afterRestart(await open(), reopen, [order("tea")]);
    expect(results(await agent.invoke(resume(named("Ada")), config))[0]).toMatch(/answer was not sent.*resend/);
    expect(steps()).toEqual(["start tea"]);
  });

  test.each([
    ["resend names", "order", { resend: ["order"] }],
    ["its server marks as read-only", "quote", true],
  ])("a 2025 tool that %s is called again and gets the answer", async (_, name, elicitation) => {
    const { open } = await shopFor("2025");
    const agent = await afterRestart(await open(), () => open({ elicitation }), [order("tea", name)]);
    expect(results(await agent.invoke(resume(named("Ada")), config))).toEqual(["reserved tea for Ada"]);
  });

  test("a call that is sent again and asks something else does not get the old answer", async () => {
    const { open, steps } = await shopFor("2025");
    const reopen = () => open({ elicitation: { resend: true } }, { ORDER: "8" });
    const agent = await afterRestart(await open({}, { ORDER: "7" }), reopen, [{ name: "pick", args: {} }]);
    const { __interrupt__ } = await agent.invoke(resume(named("Ada")), config);
    expect(__interrupt__).toMatchObject([{ value: { message: "Who gets order 8?" } }]);
    await agent.invoke(resume(named("Bo")), config);
    expect(steps()).toEqual(["ship 8 to Bo"]);
  });

  test("the reference server gets its form", async () => {
    const open = () => connect({ demo: { ...everything(), elicitation: { resend: true } } });
    const agent = await afterRestart(await open(), open, [{ name: "trigger-elicitation-request", args: {} }]);
    expect(results(await agent.invoke(resume(named("Ada")), config))[0]).toContain("Name: Ada");
  });
});

describe("a 2025 server", () => {
  test("that was sent a call again gets all the earlier answers", async () => {
    const { open } = await shopFor("2025");
    const options = { checkpointer: new MemorySaver() };
    const before = await open();
    await agentFor(before, [order("tea", "gift")], options).invoke(go, config);
    await agentFor(before, [], options).invoke(resume(named("A")), config);
    await before.close();
    const agent = agentFor(await open({ elicitation: { resend: true } }), [], options);
    expect(results(await agent.invoke(resume(named("B")), config))).toEqual(["tea from A to B"]);
  });

  test("that stops waiting and goes on has its result marked as one without the answer", async () => {
    const { open, steps } = await shopFor("2025");
    const mcp = await open({ elicitation: { resend: true } });
    const agent = agentFor(mcp, [{ name: "impatient", args: {} }]);
    await agent.invoke(go, config);
    await pick(mcp, "lose_patience").invoke({});
    await pick(mcp, "process_id").invoke({});
    expect(results(await agent.invoke(resume(named("Ada")), config))[0]).toMatch(
      /without their answer.*usual address/s,
    );
    expect(steps()).toEqual(["gave up"]);
  });

  test("whose call was cancelled gets no further call, which its late question could be taken for", async () => {
    const mcp = await (await shopFor("2025")).open();
    const before = await pick(mcp, "process_id").invoke({});
    const stop = new AbortController();
    let queued: Promise<unknown>;
    function writer() {
      queued = pick(mcp, "process_id").invoke({});
      setImmediate(() => stop.abort(new Error("enough")));
    }
    await expect(pick(mcp, "stall").invoke({}, { signal: stop.signal, writer } as never)).rejects.toThrow("enough");
    expect(await queued).not.toBe(before);
  });

  test("is timed while it works and not while a person thinks, and a call is held for an hour", async () => {
    const { open } = await shopFor("2025");
    const mcp = await open({ timeout: 54_321 });
    const timers = new Set<{ ms: number; callback(): void }>();
    const fire = (ms: number) =>
      [...timers].filter((timer) => timer.ms === ms).map(({ callback }) => callback()).length;
    setClock({
      ...systemClock,
      setTimer(ms, callback) {
        const [timer, real] = [{ ms, callback }, systemClock.setTimer(ms, callback)];
        timers.add(timer);
        return { ...real, cancel: () => timers.delete(timer) && real.cancel() };
      },
    });
    onTestFinished(() => setClock(systemClock));

    const agent = agentFor(mcp, [order("tea")]);
    await agent.invoke(go, config);
    expect(fire(54_321)).toBe(0);
    expect(fire(3_600_000)).toBe(1);
    expect(results(await agent.invoke(resume(named("Ada")), config))[0]).toContain("no longer has the call");
    await expect(pick(mcp, "stall").invoke({}, { writer: () => fire(54_321) } as never)).rejects.toThrow("timed out");
  });

  test("can send a person to a page, before the call or during it", async () => {
    const mcp = await connect({ demo: { ...everything(), elicitation: true } });
    const url = "http://127.0.0.1/never-opened";
    const agent = agentFor(mcp, [{ name: "trigger-url-elicitation", args: { url, errorPath: true } }]);
    const first = await agent.invoke(go, config);
    expect(first.__interrupt__).toMatchObject([
      { value: { mode: "url", message: expect.stringContaining("prerequisite") } },
    ]);
    expect((await agent.invoke(resume({ action: "accept" }), config)).__interrupt__).toMatchObject([
      { value: { url } },
    ]);
    expect(results(await agent.invoke(resume({ action: "accept" }), config))[0]).toContain("User completed");

    const other = { configurable: { thread_id: "other" } };
    await agent.invoke(go, other);
    expect(results(await agent.invoke(resume({ action: "decline" }), other))[0]).toContain("did not run");
  });
});

test.each(["2025", "2026"] as const)(
  "a %s question reaches out of an agent in a tool, through middleware",
  async (era) => {
    const { open, steps } = await shopFor(era, "http");
    const mcp = await open();
    const middleware = [toolRetryMiddleware(), mcp.middleware()];
    const inner = agentFor(mcp, [order("tea")], { tools: [], middleware, checkpointer: undefined });
    const buyer = tool(async () => results(await inner.invoke(go))[0], { name: "buyer", schema: { type: "object" } });
    const agent = agentFor(mcp, [{ name: "buyer", args: {} }], { tools: [buyer] });
    await agent.invoke(go, config);
    expect(results(await agent.invoke(resume(named("Ada")), config))).toEqual(["reserved tea for Ada"]);
    expect(steps()).toEqual(["start tea", "ship tea to Ada"]);
  },
);

test("a fork gives a 2026 server the other answer with the same saved state", async () => {
  const { open, steps } = await shopFor("2026", "http");
  const agent = agentFor(await open(), [order("tea")]);
  await agent.invoke(go, config);
  const paused = await agent.getState(config);
  await agent.invoke(resume(named("Ada")), config);
  await agent.invoke(resume(named("Bo")), paused.config);
  expect(steps()).toEqual(["start tea", "ship tea to Ada", "ship tea to Bo"]);
});

test.each(["2025", "2026"] as const)("without the option a %s server cannot pause the run", async (era) => {
  const mcp = await (await shopFor(era, "http")).open({ elicitation: false });
  const { messages } = await agentFor(mcp, [order("tea")]).invoke(go, config);
  expect(messages[2]).toMatchObject({ status: "error", content: expect.stringMatching(/elicitation|capabilit/i) });
});
