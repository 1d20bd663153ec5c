import { getEventListeners } from "node:events";
import { describe, expect, it } from "vitest";
import { CLIENTS, collect, graphOf, server, streamNode } from "../fixtures/clients.ts";
import { scriptedModel } from "./index.ts";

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

  it("stays out of the stream under the nostream tag", async () => {
    server.script([TEXT]);
    expect(await streamNode(async () => void (await model.invoke("Hi", { tags: ["nostream"] })))).toEqual([]);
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
