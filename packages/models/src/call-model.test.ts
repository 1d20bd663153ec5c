import { getEventListeners } from "node:events";
import type { RunEvent } from "@pawl/graph";
import { integrateLangChain } from "@pawl/langchain";
import { USAGE } from "@pawl/model-server";
import { describe, expect, it } from "vitest";
import { CLIENTS, chatOpenAI, collect, graphOf, openai, sent, server, streamNode } from "../fixtures/clients.ts";
import { chatModel, scriptedModel } from "./index.ts";

// As in a real program, where LangChain's callbacks must not report a call through chatModel a second time.
integrateLangChain();

const TEXT = "One two three four.";

describe.each(CLIENTS)("$name in a run", ({ model }) => {
  it("streams tokens from invoke once, under the reply's id, with the call's labels", async () => {
    server.script([TEXT]);
    let id: string | undefined;
    const events = await streamNode(async (config) => {
      const reply = await model.withConfig({ tags: ["joke"], metadata: { user: "ada" } }).invoke("Hi", config);
      id = reply.id;
      return reply;
    });
    expect(events.map(([chunk]) => chunk.text).filter(Boolean)).toEqual(["One t", "wo th", "ree f", "our."]);
    expect(events.every(([chunk]) => chunk.id === id)).toBe(true);
    expect(events[0]?.[1]).toMatchObject({ langgraph_node: "talk", tags: ["joke"], user: "ada" });
  });

  it("streams no tokens under the nostream tag, only the reply if the node returns it", async () => {
    server.script([TEXT, TEXT]);
    const quiet = model.withConfig({ tags: ["nostream"] });
    expect(await streamNode(async () => void (await quiet.invoke("Hi")))).toEqual([]);
    expect((await streamNode(() => quiet.invoke("Hi"))).map(([message]) => message.text)).toEqual([TEXT]);
  });

  it("drops its request when the run is aborted, though the node passed no signal", async () => {
    const stop = new AbortController();
    server.script(() => {
      stop.abort(new Error("Stopped"));
      return new Promise(() => {});
    });
    await expect(graphOf(() => model.invoke("Hi")).invoke({ messages: [] }, { signal: stop.signal })).rejects.toThrow();
    await expect(server.requests[0]?.closed).resolves.toBeUndefined();
  });
});

it("feeds both the node that reads a stream and the run", async () => {
  let read: string[] = [];
  const events = await streamNode(async () => {
    read = (await collect(scriptedModel(["One two"]).stream("Hi"))).map((chunk) => chunk.text);
  });
  expect(read).toEqual(["One ", "two"]);
  expect(events.map(([chunk]) => chunk.text)).toEqual(read);
});

it("makes no call once its own signal has aborted", async () => {
  const model = scriptedModel(["Ok"]);
  await expect(model.invoke("Hi", { signal: AbortSignal.abort(new Error("Stopped")) })).rejects.toThrow("Stopped");
  expect(model.calls).toEqual([]);
});

it("leaves no listener on the caller's signal", async () => {
  const { signal } = new AbortController();
  await graphOf(() => scriptedModel(["Ok"]).invoke("Hi", { signal })).invoke({ messages: [] });
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

describe("tracing", () => {
  async function callEvents(node: () => Promise<unknown>): Promise<RunEvent[]> {
    const events: RunEvent[] = [];
    const listener = {
      wants: (type: string) => type.startsWith("call:"),
      onEvent: (event: RunEvent) => events.push(event),
    };
    await graphOf(() => node().catch(() => undefined)).invoke({ messages: [] }, { listeners: [listener] });
    return events;
  }

  const callers = [...CLIENTS, { name: "ChatOpenAI called directly", model: chatOpenAI() }];

  it.each(callers)("reports one call of $name, without making it stream", async ({ model }) => {
    server.script(["Hello."]);
    expect(await callEvents(() => model.invoke("Hi"))).toMatchObject([
      { type: "call:start", kind: "model", name: expect.stringMatching(/gpt|claude/), input: [{ content: "Hi" }] },
      { type: "call:end", output: { text: "Hello." }, usage: { output_tokens: USAGE.output } },
    ]);
    expect(sent().stream).toBeFalsy();
  });

  it.each(callers)("reports a failure of $name", async ({ model }) => {
    server.script([{ status: 401 }]);
    expect((await callEvents(() => model.invoke("Hi"))).at(-1)).toMatchObject({ error: { status: 401 } });
  });

  it("reports each retry with the wait that the provider asked for", async () => {
    server.script([{ status: 429, headers: { "retry-after-ms": "3" } }, "Hello."]);
    const events = await callEvents(() => chatModel(openai("gpt-5")).invoke("Hi"));
    expect(events[1]).toMatchObject({ type: "call:retry", delayMs: 3 });
  });
});
