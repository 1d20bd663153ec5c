import { Auth } from "@langchain/langgraph-sdk/auth";
import { AIMessage, createReactAgent, interrupt, MessagesAnnotation, START, StateGraph, tool } from "pawl";
import type { ServeOptions } from "pawl/server";
import { scriptedModel } from "pawl/testing";

import * as z from "zod";
import { type DATABASES, databaseForTest, serverForTest } from "./harness.ts";

/**
 * A shop whose scripted model looks an order up, asks to refund it, which needs approval, and tells the result.
 * After `hold(name)`, that tool waits until `release()`.
 */
function shop() {
  const ran: string[] = [];
  let held: string | undefined;
  let release = (): void => {};
  const step = (name: string, result: string, needsApproval: boolean) =>
    tool(
      async (_, { signal }) => {
        ran.push(name);
        if (held === name) {
          await new Promise<void>((resolve, reject) => {
            release = resolve;
            signal.addEventListener("abort", () => reject(signal.reason));
          });
        }
        return result;
      },
      { name, schema: z.object({ order: z.number() }), needsApproval },
    );
  const model = scriptedModel((messages) => {
    const last = messages.at(-1);
    if (last?.text === "Fail") throw new RangeError("The model is down.");
    if (last?.text === "Refund 7")
      return { content: "Let me look.", tool_calls: [{ name: "find", args: { order: 7 } }] };
    if (last?.type === "human") return `You said ${last.text}`;
    if (last?.text === "found") return { tool_calls: [{ name: "refund", args: { order: 7 } }] };
    return last?.text === "refunded" ? "It is refunded." : "Nothing was refunded.";
  });
  const agent = createReactAgent({ model, tools: [step("find", "found", false), step("refund", "refunded", true)] });
  const graphs = {
    agent,
    nested: new StateGraph(MessagesAnnotation).addNode("shop", agent).addEdge(START, "shop").compile(),
    ask: new StateGraph(MessagesAnnotation)
      .addNode("ask", () => ({ messages: [new AIMessage(`You chose ${interrupt("Which?")}.`)] }))
      .addEdge(START, "ask")
      .compile(),
  };
  return {
    graphs,
    ran,
    hold(name: string): void {
      held = name;
    },
    release(): void {
      held = undefined;
      release();
    },
  };
}

/** Serves the shop. `restart` stops the server in the middle of its runs, and starts another on its port and database. */
export async function shopServer(options: ServeOptions = {}, kind: (typeof DATABASES)[number] = "SQLite") {
  const { graphs, ...tools } = shop();
  const settings = { graphs, db: await databaseForTest(kind), ...options };
  let server = await serverForTest(settings);
  const { url, client } = server;
  return {
    ...tools,
    url,
    client,
    async restart(): Promise<void> {
      await server.close({ graceMs: 0 });
      tools.release();
      server = await serverForTest({ ...settings, port: Number(new URL(url).port) });
    },
    /** The texts of the messages that a thread has saved. */
    async saved(threadId: string): Promise<unknown[]> {
      const { values } = await client.threads.getState<{ messages: { content: unknown }[] }>(threadId);
      return values.messages.map(({ content }) => content);
    },
  };
}

/** What a thread has saved after an approved refund. */
export const REFUNDED = ["Refund 7", "Let me look.", "found", "", "refunded", "It is refunded."];

/** Signs in the user of the header `x-user`, as "name@org". Runs and threads are held to the user's organisation. */
export const orgAuth = () =>
  new Auth()
    .authenticate((request) => {
      const [identity = "", org] = request.headers.get("x-user")?.split("@") ?? [];
      return { identity, org, permissions: identity === "staff" ? ["state:write"] : [] };
    })
    .on("threads", ({ value, user }) => {
      if ("metadata" in value && value.metadata) value.metadata.org = user.org;
      return { org: user.org ?? "" };
    })
    .on("threads:create_run", ({ value, user }) => {
      if (value.graph_id === "ask") return false;
      if (value.metadata) value.metadata.org = user.org;
      return { org: user.org ?? "" };
    });
