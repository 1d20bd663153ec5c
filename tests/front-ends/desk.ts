import { createReactAgent, interrupt, MessagesAnnotation, START, StateGraph, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import * as z from "zod";
import { databaseForTest, serverForTest } from "../server/harness.ts";

export const GREETING = "Hello, how can I help?";

/** What a thread holds after "Work." has been answered. */
export const WORKED = ["Work.", "", "worked", "The tool said worked."];

/**
 * A server with a scripted agent. "Pay." makes it call a tool that asks for approval, and "Work." one that waits until
 * `finishWork` is called. The graph `office` has that agent as a subgraph.
 */
export async function openDesk() {
  const started = { pay: 0, work: 0 };
  let finishWork = (): void => undefined;
  const finished = new Promise<void>((resolve) => {
    finishWork = resolve;
  });
  const schema = z.object({});
  const pay = tool(() => (interrupt("Pay Ada?") === "yes" ? `paid ${++started.pay}` : "refused"), {
    name: "pay",
    schema,
  });
  const work = tool(
    () => {
      started.work++;
      return finished.then(() => "worked");
    },
    { name: "work", schema },
  );
  const model = scriptedModel((messages) => {
    const { type, text } = messages.at(-1) ?? {};
    if (type === "tool") return `The tool said ${text}.`;
    return text === "Pay." || text === "Work."
      ? { tool_calls: [{ name: text === "Pay." ? "pay" : "work", args: {} }] }
      : GREETING;
  });
  const desk = createReactAgent({ model, tools: [pay, work] });
  const office = new StateGraph(MessagesAnnotation).addNode("desk", desk).addEdge(START, "desk").compile();
  const options = { graphs: { desk, office }, db: await databaseForTest("SQLite") };
  let server = await serverForTest(options);
  const { url, client } = server;

  /** Cuts every run and connection off, and starts another server on the same port and database. */
  async function restart(): Promise<void> {
    await server.close({ graceMs: 0 });
    server = await serverForTest({ ...options, port: Number(new URL(url).port) });
  }
  return { url, client, started, finishWork, restart };
}
