import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { ChatGenerationChunk } from "@langchain/core/outputs";
import { AIMessage, AIMessageChunk, Command, createAgent, interrupt, pushMessage, task, tool, writer } from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import { scriptedModel } from "pawl/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { collect, oneNode, PAWL, PEER, plain, shop, thread } from "./program.ts";

describe("the tools mode", () => {
  it("yields the same as in LangGraph.js, for tools of both libraries in a ToolNode or called directly", async () => {
    const observe = async (lib) =>
      plain(await collect(shop(lib).stream({ messages: ["hi"] }, { ...thread, streamMode: "tools" })));
    const ours = await observe(PAWL);
    expect(ours).toHaveLength(7);
    expect(ours).toEqual(await observe(PEER));
  });

  it("has what Pawl's tools yield and throw, those of child graphs on request, and no error for a pause", async () => {
    const steps = tool(
      async function* () {
        yield "half";
        if (!interrupt("Go on?")) throw new Error("Stopped.");
      },
      { name: "steps", schema: z.object({}) },
    );
    const model = scriptedModel([{ tool_calls: [{ id: "c", name: "steps", args: {} }] }, "Done."]);
    const graph = oneNode(PAWL, createAgent({ model, tools: [steps] }), { checkpointer: new PAWL.MemorySaver() });
    const options = { ...thread, streamMode: "tools", subgraphs: true };
    const call = { name: "steps", toolCallId: "c" };
    const begun = [
      [["n:id"], { event: "on_tool_start", ...call, input: "{}" }],
      [["n:id"], { event: "on_tool_event", ...call, data: "half" }],
    ];
    expect(plain(await collect(graph.stream({ messages: "Hi" }, options)))).toEqual(begun);
    expect(plain(await collect(graph.stream(new Command({ resume: false }), options)))).toEqual([
      ...begun,
      [["n:id"], { event: "on_tool_error", ...call, error: "Error" }],
    ]);
  });
});

describe("text/event-stream", () => {
  const encoding = "text/event-stream";
  const eventsOf = async (body) =>
    (await new Response(await body).text())
      .split("\n\n")
      .slice(0, -1)
      .map((event) => [event.match(/^event: (.*)/)[1], JSON.parse(event.match(/^data: (.*)/m)?.[1] ?? "null")]);
  const counting = (lib, node, options) =>
    new lib.StateGraph(lib.Annotation.Root({ n: lib.Annotation }))
      .addNode("a", node)
      .addEdge(lib.START, "a")
      .compile(options);

  it.each([
    ["stream", (graph) => graph.stream({ n: 1 }, { ...thread, encoding })],
    [
      "stream with subgraphs",
      (graph) => graph.stream({ n: 1 }, { ...thread, encoding, subgraphs: true, streamMode: ["values", "custom"] }),
    ],
    ["version 3", (graph) => graph.streamEvents({ n: 1 }, { ...thread, encoding, version: "v3" })],
  ])("is the same as in LangGraph.js for %s", async (_name, start) => {
    const observe = async (lib) => {
      const child = counting(lib, (_state, config) => config.writer("two\nlines") ?? { n: 2 });
      return plain(await eventsOf(start(counting(lib, child, { checkpointer: new lib.MemorySaver() }))));
    };
    expect(await observe(PAWL)).toEqual(await observe(PEER));
  });

  it("has each event of version 2 as data, and then an end", async () => {
    const graph = counting(PAWL, () => ({ n: 2 }));
    const events = plain(await collect(graph.streamEvents({ n: 1 }, { version: "v2" })));
    const encoded = plain(await eventsOf(graph.streamEvents({ n: 1 }, { version: "v2", encoding })));
    expect(encoded).toEqual([...events.map((event) => ["data", event]), ["end", null]]);
  });

  it("has checkpoints and messages as the SDK reads them, and ends a failed run with an error event", async () => {
    const node = () => {
      pushMessage({ role: "ai", id: "m", content: "Wait." });
      throw new RangeError("Broken.");
    };
    const graph = oneNode(PAWL, node, { checkpointer: new PAWL.MemorySaver() });
    const events = await eventsOf(
      graph.stream({ messages: [] }, { ...thread, encoding, streamMode: ["checkpoints", "messages"] }),
    );
    expect(events.slice(1)).toMatchObject([
      ["checkpoints", { checkpoint: { thread_id: "t" }, parent_checkpoint: events[0][1].checkpoint, next: ["n"] }],
      ["messages", [{ type: "ai", content: "Wait." }, { langgraph_node: "n" }]],
      ["error", { error: "RangeError", message: "Broken." }],
    ]);
  });

  it.each([undefined, "v2", "v3"])("stops the run when the body is cancelled, with version %s", async (version) => {
    let begin = (_signal) => undefined;
    const begun = new Promise((resolve) => {
      begin = resolve;
    });
    const graph = oneNode(PAWL, (_state, { signal }) => new Promise(() => begin(signal)));
    const body = await (version ? graph.streamEvents({}, { encoding, version }) : graph.stream({}, { encoding }));
    const reader = body.getReader();
    const reading = (async () => {
      while (!(await reader.read()).done);
    })();
    const signal = await begun;
    await Promise.all([reader.cancel(), reading]);
    expect(signal.aborted).toBe(true);
  });
});

describe("pushMessage and writer", () => {
  it("stream and write as in LangGraph.js", async () => {
    const observe = async (lib) => {
      const graph = oneNode(lib, (_state, config) => {
        lib.pushMessage({ role: "ai", id: "1", content: "One." }, config);
        lib.pushMessage({ role: "ai", id: "2", content: "Only shown." }, { stateKey: null });
        return { messages: [{ role: "ai", content: "Last." }] };
      });
      const chunks = await collect(graph.stream({ messages: [] }, { streamMode: ["messages", "values"] }));
      return plain(chunks.map(([mode, chunk]) => (mode === "messages" ? chunk[0] : chunk)));
    };
    expect(await observe(PAWL)).toEqual(await observe(PEER));
  });

  it("keep what a finished task pushed through a restart, and drop what a failed try did", async () => {
    const folder = mkdtempSync(join(tmpdir(), "pawl-push-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    let tries = 0;
    const work = task({ name: "work", retry: { initialInterval: 1 } }, () => {
      pushMessage(new AIMessage({ id: "work", content: `Try ${++tries}.` }));
    });
    const failing = task("failing", () => {
      pushMessage(new AIMessage({ id: "failing", content: "Never." }));
      throw new Error("No.");
    });
    const node = async () => {
      await task("outer", work)();
      await failing().catch(() => undefined);
      return { messages: [interrupt("Sure?")] };
    };
    const run = async (input) => {
      const checkpointer = SqliteSaver.fromConnString(join(folder, "threads.db"));
      return oneNode(PAWL, node, { checkpointer })
        .invoke(input, thread)
        .finally(() => checkpointer.close());
    };
    await run({ messages: [] });
    expect(plain((await run(new Command({ resume: "yes" }))).messages)).toEqual(["ai: Try 1.", "human: yes"]);
  });

  it("work from any depth, and are refused where they could not take effect", async () => {
    let late = () => undefined;
    const graph = oneNode(PAWL, async (_state, config) => {
      await task("deep", () => writer("deep"))();
      expect(() => pushMessage({ role: "ai", content: "No id." })).toThrow("with an id");
      const ended = new Promise((resolve) => {
        late = resolve;
      });
      pushed = ended.then(() => pushMessage({ role: "ai", id: "late", content: "Late." }, config));
    });
    let pushed: Promise<unknown> | undefined;
    expect(await collect(graph.stream({}, { streamMode: "custom" }))).toEqual(["deep"]);
    late();
    await expect(pushed).rejects.toThrow("after its node or tool had ended");
    expect(() => writer("x")).toThrow("only inside a node");
  });
});

it("a LangChain chat model of one's own can build Pawl's messages", async () => {
  class Own extends BaseChatModel {
    _llmType() {
      return "own";
    }
    async _generate() {
      return { generations: [{ text: "a b", message: new AIMessage("a b") }] };
    }
    async *_streamResponseChunks(_messages, _options, run) {
      for (const text of ["a ", "b"]) {
        const chunk = new ChatGenerationChunk({ text, message: new AIMessageChunk(text) });
        yield chunk;
        await run?.handleLLMNewToken(text, undefined, undefined, undefined, undefined, { chunk });
      }
    }
  }
  for (const model of [new Own({}), PAWL.chatModel(new Own({}))]) {
    const graph = oneNode(PAWL, async () => ({ messages: [await model.invoke("x")] }));
    const chunks = await collect(graph.stream({}, { streamMode: "messages" }));
    expect(plain(chunks.map(([chunk]) => chunk))).toEqual(["ai: a ", "ai: b"]);
    expect(plain((await graph.invoke({}, { callbacks: [{}] })).messages)).toEqual(["ai: a b"]);
  }
});
