import { HumanMessage } from "@langchain/core/messages";
import { Command, createAgent, entrypoint, MemorySaver, StreamChannel, task, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { collect, fakeModel, oneNode, PAWL, PEER, plain, shop, thread } from "./program.ts";

const v3 = { ...thread, version: "v3" };

/** Without the differences that docs/streaming.md lists. */
function comparable(events) {
  return events.map(({ method, params: { namespace, node, data } }) => {
    const { role, cause, responseMetadata, ...rest } = data;
    if (rest.event === "interrupted") rest.event = "completed";
    return plain({ method, namespace, node, data: Array.isArray(data) ? data : rest });
  });
}

function small(lib) {
  const look = lib.tool(() => "found", { name: "look", schema: z.object({ a: z.number() }) });
  const child = oneNode(lib, async (_state, config) => {
    config.writer("bare");
    config.writer({ name: "named", payload: 1 });
    await look.invoke({ type: "tool_call", id: "c", name: "look", args: { a: 1 } });
    return { messages: [await fakeModel().invoke("x")] };
  });
  return new lib.StateGraph(lib.MessagesAnnotation)
    .addSequence([
      ["child", child],
      ["quiet", () => undefined],
      ["ask", () => ({ messages: [new HumanMessage(lib.interrupt("Sure?"))] })],
    ])
    .addEdge(lib.START, "child")
    .compile({ checkpointer: new lib.MemorySaver() });
}

describe("version 3 is the same as in LangGraph.js", () => {
  it("in its events, through a pause and a resume", async () => {
    const observe = async (lib) => {
      const graph = small(lib);
      const first = await collect(graph.streamEvents({ messages: ["hi"] }, v3));
      expect(first.map(({ seq }) => seq)).toEqual(first.map((_, index) => index));
      return comparable([...first, ...(await collect(graph.streamEvents(new lib.Command({ resume: "yes" }), v3)))]);
    };
    expect(await observe(PAWL)).toEqual(await observe(PEER));
  });

  it("in its views", async () => {
    const textsOf = async (messages) =>
      Promise.all((await collect(messages)).map(async ({ node, text }) => [node, await text]));
    const observe = async (lib) => {
      const run = await shop(lib).streamEvents({ messages: ["hi"] }, v3);
      const [messages, values, subgraphs] = await Promise.all([
        textsOf(run.messagesFrom("work")),
        collect(run.values),
        collect(run.subgraphs),
      ]);
      // LangGraph.js lists an interrupt once for each graph that it passes through.
      const interrupts = [...new Map(run.interrupts.map((one) => [one.interruptId, one])).values()];
      const { interrupted } = run;
      return plain({
        messages,
        values,
        interrupted,
        interrupts,
        subgraphs: [...new Set(subgraphs.map(({ name }) => name))],
      });
    };
    const [ours, theirs] = [await observe(PAWL), await observe(PEER)];
    // A model that a task calls belongs to the node in Pawl.
    expect(ours.messages.splice(-2, 1)).toEqual([["work", "tea"]]);
    expect(ours).toEqual(theirs);
  });

  it("in what transformers add and drop", async () => {
    const counting = (lib) => () => {
      const nodes = lib.StreamChannel.remote("nodes");
      const own = lib.StreamChannel.local();
      let settle = (_count) => undefined;
      const total = new Promise((resolve) => {
        settle = resolve;
      });
      return {
        init: () => ({ nodes, own, total }),
        process({ method, params }) {
          if (method === "updates") for (const channel of [nodes, own]) channel.push(params.node);
          return method === "updates";
        },
        finalize: () => settle(nodes.size),
      };
    };
    const native = () => ({ __native: true, init: () => ({ mark: 1 }), process: () => true });
    const observe = async (lib) => {
      const graph = oneNode(
        lib,
        oneNode(lib, () => ({ messages: [new HumanMessage("x")] })),
        { transformers: [native] },
      );
      const run = await graph.streamEvents({ messages: [] }, { version: "v3", transformers: [counting(lib)] });
      const events = (await collect(run)).filter(({ method }) => method !== "lifecycle");
      return plain([
        events.map(({ method, params }) => [method, params]),
        await collect(run.extensions.own),
        await run.extensions.total,
        run.mark,
        await run.output,
      ]);
    };
    expect(await observe(PAWL)).toEqual(await observe(PEER));
  });
});

const adding = () =>
  createAgent({
    model: scriptedModel([
      {
        content: [{ type: "reasoning", reasoning: "Hm." }],
        tool_calls: [{ id: "c", name: "add", args: { a: 1 } }],
        invalid_tool_calls: [{ id: "d", name: "add", args: '{"a":' }],
      },
      { content: "It is 2.", usage_metadata: { input_tokens: 1, output_tokens: 2, total_tokens: 3 } },
    ]),
    tools: [
      tool(
        async () =>
          (await createAgent({ model: scriptedModel(["2"]), tools: [] }).invoke({ messages: "?" })).messages[1].text,
        {
          name: "add",
          schema: z.object({ a: z.number() }),
        },
      ),
    ],
  });

it("a message has its text, reasoning, calls and usage, and a cut-off call is not repaired", async () => {
  const run = await adding().streamEvents({ messages: "Hi" }, { version: "v3" });
  const [first, second] = await collect(run.messages);
  expect(await first.reasoning).toBe("Hm.");
  expect(await first.toolCalls).toEqual([{ type: "tool_call", id: "c", name: "add", args: { a: 1 } }]);
  expect(await first).toMatchObject({ tool_calls: [{ id: "c" }], invalid_tool_calls: [{ id: "d", args: '{"a":' }] });
  expect(await collect(second.text.full)).toEqual(["It ", "It is ", "It is 2."]);
  expect(await second.usage).toMatchObject({ total_tokens: 3 });
  expect((await second.output).id).toBe((await run.output).messages.at(-1).id);
});

it("a graph that a tool calls has its own views, and names the call", async () => {
  const run = await adding().streamEvents({ messages: "Hi" }, { version: "v3" });
  const [started] = (await collect(run.lifecycle)).filter(({ cause }) => cause);
  expect(started.cause).toEqual({ type: "toolCall", tool_call_id: "c" });
  const child = (await collect(run.subgraphs)).find(({ path }) => path[0] === started.namespace[0]);
  expect(plain((await child.output).messages)).toEqual(["human: ?", "ai: 2"]);
  expect(await (await collect(child.messages))[0].text).toBe("2");
  expect((await collect(child.subgraphs)).map(({ name }) => name)).toEqual(["agent"]);
});

it("a pause in a child graph ends both as interrupted, and the output has the state too", async () => {
  const graph = oneNode(
    PAWL,
    oneNode(PAWL, () => ({ messages: [PAWL.interrupt("Sure?")] })),
    { checkpointer: new MemorySaver() },
  );
  const run = await graph.streamEvents({ messages: ["hi"] }, v3);
  expect(plain(await run.output)).toEqual({ messages: ["human: hi"], __interrupt__: [{ id: "id", value: "Sure?" }] });
  expect((await collect(run.lifecycle)).map(({ event }) => event)).toEqual([
    "running",
    "started",
    "interrupted",
    "interrupted",
  ]);
  const resumed = await graph.streamEvents(new Command({ resume: { [run.interrupts[0].interruptId]: "yes" } }), v3);
  expect(plain((await resumed.values).messages)).toEqual(["human: hi", "human: yes"]);
  expect(resumed.interrupted).toBe(false);
});

it("an entrypoint's output is its result", async () => {
  const flow = entrypoint("flow", (n) => task("double", (x) => x * 2)(n));
  expect(await (await flow.streamEvents(2, { version: "v3" })).output).toBe(4);
});

it("a failure reaches every view", async () => {
  const broken = new Error("Broken.");
  const run = await oneNode(
    PAWL,
    oneNode(PAWL, () => Promise.reject(broken)),
  ).streamEvents({ messages: [] }, v3);
  const { value: child } = await run.subgraphs[Symbol.asyncIterator]().next();
  for (const view of [run.output, child.output, collect(run), collect(run.messages)])
    await expect(view).rejects.toBe(broken);
});

it("abort stops the run, and a reply that was cut off does not pass for a whole one", async () => {
  const model = new (class extends fakeModel().constructor {
    async *_streamResponseChunks(messages, options, manager) {
      yield* super._streamResponseChunks(messages, options, manager);
      await new Promise(() => undefined);
    }
  })({ responses: ["hi"] });
  const run = await oneNode(PAWL, () => model.invoke("x")).streamEvents({}, { version: "v3" });
  const { value: message } = await run.messages[Symbol.asyncIterator]().next();
  run.abort(new Error("Enough."));
  await expect(run.output).rejects.toThrow("Enough.");
  await expect(message.output).rejects.toThrow("Enough.");
});

it("a transformer that throws fails the run, and lets no event through", async () => {
  const redacting = () => ({
    init: () => ({}),
    process({ method }) {
      if (method === "values") throw new Error("Cannot redact.");
      return true;
    },
  });
  const run = await oneNode(PAWL, () => ({})).streamEvents(
    { messages: ["secret"] },
    { version: "v3", transformers: [redacting] },
  );
  const seen = [];
  const read = async () => {
    for await (const event of run) seen.push(event);
  };
  await expect(read()).rejects.toThrow("Cannot redact.");
  expect(JSON.stringify(seen)).not.toContain("secret");
});

it("a channel serves readers from any place, and writes server-sent events", async () => {
  const channel = StreamChannel.remote("notes");
  const early = collect(channel);
  for (const note of ["a", "b\nc"]) channel.push(note);
  channel.close();
  expect([await early, await collect(channel.iterate(1))]).toEqual([["a", "b\nc"], ["b\nc"]]);
  expect(await new Response(channel.toEventStream({ startAt: 1, serialize: String })).text()).toBe(
    "event: notes\ndata: b\ndata: c\n\n",
  );
  expect(() => channel.get(2)).toThrow(RangeError);
});
