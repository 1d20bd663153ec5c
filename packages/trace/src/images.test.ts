import { Annotation, interrupt, START, StateGraph } from "@pawl/graph";
import { HumanMessage, MessagesAnnotation } from "@pawl/messages";
import { MemorySaver } from "@pawl/savers";
import { expect, it } from "vitest";
import { ofType, statesOf, tracing } from "../fixtures/traces.ts";
import { threadTrace } from "./thread-trace.ts";

/** Bytes that begin as a PNG file does. */
const png = (length: number, fill = 7): Buffer =>
  Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), Buffer.alloc(length - 8, fill)]);

const Held = Annotation.Root({ held: Annotation<unknown> });
const holder = new StateGraph(Held).addNode("keep", () => ({})).addEdge(START, "keep");

it("keeps an image once, whatever forms and however many runs hold it", async () => {
  const bytes = png(300_000);
  const data = bytes.toString("base64");
  const content = [
    { type: "image", data, mimeType: "image/png" },
    { type: "image", data: new Uint8Array(bytes), mimeType: "image/png" },
    { type: "image_url", image_url: { url: `data:image/png;base64,${data}` } },
  ];
  const checkpointer = new MemorySaver();
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("echo", () => ({ messages: [new HumanMessage({ content })] }))
    .addEdge(START, "echo")
    .compile({ checkpointer });
  const runs = [tracing({ continues: true }), tracing({ continues: true })];
  for (const { listeners } of runs) {
    await graph.invoke({ messages: [new HumanMessage({ content })] }, { listeners, configurable: { thread_id: "t" } });
  }
  const recorded = runs.flatMap(({ events }) => events);
  const [saved, merged] = [await threadTrace(checkpointer, "t"), await threadTrace(checkpointer, "t", { recorded })];
  for (const events of [runs[0]?.events ?? [], saved.events, merged.events]) {
    const images = ofType(events, "image");
    expect(images).toMatchObject([{ mimeType: "image/png", data }]);
    const shown = { $pawl: "image", text: "PNG image, 300 kB", id: images[0]?.id };
    const messages = [...statesOf(events).values()].at(-1)?.messages as unknown[];
    expect(messages.at(-1)).toMatchObject({
      content: [{ data: shown }, { data: shown }, { image_url: { url: shown } }],
    });
    expect(JSON.stringify(events).length).toBeLessThan(data.length + 20_000);
  }
});

it("keeps only the size of an image that is past the limit", async () => {
  const { events, listeners } = tracing();
  await holder.compile().invoke({ held: png(10_000_001) }, { listeners });
  expect(ofType(events, "image")).toEqual([]);
  expect([...statesOf(events).values()].at(-1)?.held).toMatchObject({ $pawl: "image", text: "PNG image, 10.0 MB" });
});

it("leaves as text what only begins as an image does, and the value of an interrupt", async () => {
  const data = png(3000).toString("base64");
  const { events, listeners } = tracing();
  const graph = new StateGraph(Held)
    .addNode("ask", () => ({ held: interrupt({ data }) }))
    .addEdge(START, "ask")
    .compile({ checkpointer: new MemorySaver() });
  await graph.invoke({ held: `${data}; and a command` }, { listeners, configurable: { thread_id: "t" } });
  expect([...statesOf(events).values()].at(-1)?.held).toBe(`${data}; and a command`);
  expect(ofType(events, "task:end")[0]?.questions?.[0]?.value).toEqual({ data });
  expect(ofType(events, "image")).toEqual([]);
});
