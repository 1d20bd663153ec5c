import {
  AIMessage,
  type Checkpointer,
  createReactAgent,
  interrupt,
  MessagesAnnotation,
  START,
  StateGraph,
  tool,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { z } from "zod";

/** Long enough to be kept as a blob. */
export const LONG_TEXT = "Tell me about pawls. ".repeat(20);

/** A value that needs the codec's tags. */
export const PROFILE = { name: "Ada\0", since: new Date(0), balance: 10n, tags: new Set(["a"]) };

/** The config of a thread. */
export const on = (threadId: string) => ({ configurable: { thread_id: threadId } });

/** The content of each message in a state, as a graph or a server gives it. */
export const textsOf = (state: unknown) =>
  (state as { messages: { content: unknown }[] }).messages.map(({ content }) => content);

/** The graphs that wrote the files in this folder, with a scripted model. `calls` lists the tools that finish. */
export function program(checkpointer: Checkpointer) {
  const calls: string[] = [];
  const chat = new StateGraph(MessagesAnnotation)
    .addNode("reply", ({ messages }) => ({ messages: [new AIMessage(`Reply to ${messages.length}`)] }))
    .addEdge(START, "reply")
    .compile({ checkpointer });

  const toolOf = (name: string, answer: () => unknown) =>
    tool(
      () => {
        const text = `${name}: ${answer()}`;
        calls.push(name);
        return text;
      },
      { name, description: name, schema: z.object({}) },
    );
  const tools = [toolOf("notify", () => "sent"), toolOf("refund", () => interrupt("Refund 20?"))];
  const tool_calls = tools.map(({ name }) => ({ name, args: {}, id: name }));
  const llm = scriptedModel((messages) => (messages.length === 1 ? { tool_calls } : "Done"));
  const support = new StateGraph(MessagesAnnotation)
    .addNode("agent", createReactAgent({ llm, tools }))
    .addEdge(START, "agent")
    .compile({ checkpointer });
  return { chat, support, calls };
}
