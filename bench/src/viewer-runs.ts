// The runs that the viewer is measured on. The model is scripted.
import assert from "node:assert/strict";
import type { CompiledStateGraph } from "pawl";
import * as z from "zod";
import { built } from "./library.ts";

const { Annotation, createAgent, END, MemorySaver, Send, START, StateGraph, tool } = (await built(
  "index",
)) as typeof import("pawl");
const { scriptedModel } = (await built("testing")) as typeof import("pawl/testing");
const { record } = (await built("viewer")) as typeof import("pawl/viewer");

/** A graph, the input of each of its runs, and the number of the step at which they end. */
export interface Subject {
  id: string;
  title: string;
  graph: CompiledStateGraph;
  inputs: object[];
  lastStep: number;
}

const Log = Annotation.Root({
  count: Annotation<number>,
  log: Annotation<string[]>({ reducer: (a, b) => a.concat(b), default: () => [] }),
});

function loop(steps: number): Subject {
  const work = ({ count }: typeof Log.State) => ({ count: count + 1, log: [`Order ${count} is done`] });
  const graph = new StateGraph(Log)
    .addNode("work", work)
    .addNode("check", work)
    .addEdge(START, "work")
    .addEdge("work", "check")
    .addConditionalEdges("check", ({ count }) => (count < steps ? "work" : END), ["work", END])
    .compile()
    .withConfig({ recursionLimit: steps });
  return { id: "loop", title: `${steps.toLocaleString("en")} steps`, graph, inputs: [{ count: 0 }], lastStep: steps };
}

function sends(count: number): Subject {
  const graph = new StateGraph(Log)
    .addNode("read", ({ order }: { order: number }) => ({ log: [`Order ${order} is read`] }))
    .addNode("sum", ({ log }) => ({ count: log.length }))
    .addConditionalEdges(START, () => Array.from({ length: count }, (_, order) => new Send("read", { order })), [
      "read",
    ])
    .addEdge("read", "sum")
    .compile();
  return { id: "sends", title: `${count.toLocaleString("en")} Sends`, graph, inputs: [{ count: 0 }], lastStep: 2 };
}

/** A turn has four steps: its input, a model call, a tool call and the reply. */
function chat(steps: number): Subject {
  const schema = z.object({ order: z.number() });
  const find = tool(({ order }) => ({ order, item: "Kettle", paid: 120 }), { name: "find_order", schema });
  const usage_metadata = { input_tokens: 400, output_tokens: 40, total_tokens: 440 };
  const model = scriptedModel((messages) =>
    messages.at(-1)?.type === "human"
      ? { tool_calls: [{ name: "find_order", args: { order: messages.length } }], usage_metadata }
      : { content: `Your **kettle** is on its way. ${"Here are some words of help. ".repeat(6)}`, usage_metadata },
  );
  const graph = createAgent({ model, tools: [find], systemPrompt: "You help with orders." });
  const inputs = Array.from({ length: steps / 4 }, (_, turn) => ({
    messages: [{ role: "user", content: `Where is order ${turn}?` }],
  }));
  return { id: "chat", title: `A chat of ${steps.toLocaleString("en")} steps`, graph, inputs, lastStep: steps - 1 };
}

/** The three subjects, at a share of their full size. */
export const subjects = (share: number): Subject[] => [loop(2000 * share), sends(1000 * share), chat(2000 * share)];

/** Runs a subject into a recording. */
export async function recordSubject({ id, graph, inputs }: Subject, file: string): Promise<void> {
  const config = { checkpointer: new MemorySaver(), configurable: { thread_id: id } };
  await record(graph, file, async (recorded) => {
    for (const input of inputs) await recorded.invoke(input, config);
  });
}

/** Runs a subject on a server, in a thread that has its id. */
export async function runSubject({ id, inputs }: Subject, server: string): Promise<void> {
  for (const input of inputs) {
    const response = await fetch(`${server}/threads/${id}/runs/wait`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ assistant_id: id, input, if_not_exists: "create" }),
    });
    assert(response.ok, await response.text());
  }
}
