import { setTimeout } from "node:timers/promises";
import { createReactAgent, entrypoint, interrupt, MemorySaver, START, StateGraph, sleep, tool, waitFor } from "pawl";
import type { ServeOptions } from "pawl/server";
import { scriptedModel } from "pawl/testing";
import * as z from "zod";
import { graphs, Log, oneNode } from "./graphs.ts";
import { eventually, newThread, type Part, serverForTest } from "./harness.ts";

export const HOUR = 3_600_000;

/** Graphs that wait. `ran` lists what they did after a wait, and `hold` keeps the named place from going on. */
export function waitingGraphs() {
  const ran: string[] = [];
  const reached: string[] = [];
  const held = new Set<string>();
  async function pass(name: string, signal?: AbortSignal): Promise<void> {
    reached.push(name);
    while (held.has(name)) await setTimeout(5, undefined, { signal });
  }
  function did(what: string) {
    ran.push(what);
    return { log: [what] };
  }

  const nap = oneNode(async (_, { context, signal }) => {
    await sleep(context?.ms ?? HOUR);
    await pass("nap", signal);
    return did("woke");
  });
  const pay = oneNode(async (_, { context }) => {
    const paid = await waitFor("payment", { schema: z.object({ cents: z.number() }), timeout: context?.ms });
    return did(paid ? `paid ${paid.cents}` : "unpaid");
  });
  const work = tool(async (_, { signal }) => pass("work", signal).then(() => "worked"), { name: "work" });
  const fetchParcel = tool(async () => `got ${await waitFor("parcel")}`, { name: "fetch" });
  const refund = tool(() => "refunded", { name: "refund", needsApproval: true });

  /** A scripted model that calls the tool which a message names, and otherwise repeats the last message. */
  const model = scriptedModel(async (messages) => {
    const { type, text } = messages.at(-1) as { type: string; text: string };
    await pass(`model ${text}`);
    if (type === "human" && ["work", "fetch", "refund"].includes(text))
      return { tool_calls: [{ name: text, args: {} }] };
    return `Heard ${text}`;
  });

  return {
    ran,
    hold: (name: string) => void held.add(name),
    release: (name: string) => void held.delete(name),
    reaches: (name: string) => eventually(() => reached).toContain(name),
    graphs: {
      ...graphs,
      nap,
      pay,
      nestedNap: new StateGraph(Log).addNode("inner", nap).addEdge(START, "inner").compile(),
      napFunction: entrypoint({ name: "napFunction" }, async (_: unknown) => `got ${await waitFor("go")}`),
      deadline: oneNode((_, { context }) => did(interrupt("Ship?", { timeout: context?.ms, defaultAnswer: "no" }))),
      helper: createReactAgent({ model, tools: [work, fetchParcel, refund], checkpointer: new MemorySaver() }),
    },
  };
}

/** Sends JSON, and gives the status with the answer's fields. */
export async function post(url: string, body: unknown, user = ""): Promise<Part["data"]> {
  const headers = { "content-type": "application/json", "x-user": user };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  return { status: response.status, ...((await response.json()) as object) };
}

/** The header `x-user` holds an identity and then its permissions. */
export const headerAuth = (request: Request) => {
  const [identity = "", ...permissions] = (request.headers.get("x-user") || "ada").split(" ");
  return { identity, permissions };
};

/** A server of the graphs that wait, with a new thread. */
export async function waitingServer(options: ServeOptions = {}, parts = waitingGraphs()) {
  const server = await serverForTest({ ...options, graphs: { ...parts.graphs, ...options.graphs } });
  const { client, url } = server;
  const thread = await newThread(client);
  const threadJson = (id = thread): Promise<Part["data"]> => client.threads.get(id);
  const runs = async (id = thread): Promise<Part["data"][]> => (await client.runs.list(id, { limit: 100 })).reverse();
  return {
    ...parts,
    ...server,
    thread,
    threadJson,
    runs,
    /** Why each run of a thread was started, and how it stands. */
    history: async (id = thread) => (await runs(id)).map((run) => `${run.woken_by ?? "request"} ${run.status}`),
    start: (graph: string, ms?: number, id = thread): Promise<Part["data"]> =>
      client.runs.wait(id, graph, { input: { log: [] }, context: { ms } }),
    /** Waits until the thread has ended with this log. */
    ends: (log: unknown[], id = thread) =>
      eventually(() => threadJson(id)).toMatchObject({ status: "idle", waiting: null, values: { log } }),
    signal: (name: string, payload?: unknown, { id, user }: { id?: string; user?: string } = {}) =>
      post(`${url}/threads/${thread}/signals`, { name, payload, id }, user),
    steer: (message: unknown, { id, user }: { id?: string; user?: string } = {}) =>
      post(`${url}/threads/${thread}/steer`, { message, id }, user),
    /** Once a timer that is set now has fired, the server has looked at all that was due before. */
    async settle(ms = 200): Promise<void> {
      const id = await newThread(client);
      await client.runs.wait(id, "pay", { input: { log: [] }, context: { ms } });
      await eventually(async () => (await threadJson(id)).status).toBe("idle");
      parts.ran.splice(parts.ran.lastIndexOf("unpaid"), 1);
    },
  };
}
