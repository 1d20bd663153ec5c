import { type BaseMessage, isAIMessage, isToolMessage } from "pawl";
import type { Terminal } from "../terminal.ts";
import { shorten } from "../wording.ts";
import { type folderAgent, modelName, store } from "./graph.ts";
import { notesOf } from "./tools.ts";

const WIDTH = 100;

function showToolUse(message: BaseMessage, terminal: Terminal): void {
  if (isToolMessage(message)) terminal.step("tools", shorten(`${message.name}: ${message.text}`, WIDTH));
  if (!isAIMessage(message)) return;
  for (const { name, args } of message.tool_calls ?? []) {
    terminal.step("agent", shorten(`calls ${name} ${JSON.stringify(args)}`, WIDTH));
  }
}

/** Runs the agent, and prints its words as they arrive, its tool calls, and the notes that it kept. */
export async function showAgent(
  agent: Pick<typeof folderAgent, "stream">,
  folder: string,
  question: string,
  terminal: Terminal,
): Promise<void> {
  terminal.heading("2. An agent: a question about the same folder");
  terminal.step(
    "model",
    modelName ?? 'a scripted stand-in, not an AI. Set PAWL_MODEL="provider:model" for a real one.',
  );
  terminal.step("question", question);

  const stream = await agent.stream(
    { messages: question },
    { context: { folder }, streamMode: ["messages", "updates"], recursionLimit: 60 },
  );
  for await (const [mode, chunk] of stream) {
    if (mode === "updates") {
      terminal.endLine();
      for (const message of (chunk.agent ?? chunk.tools)?.messages ?? []) showToolUse(message, terminal);
    } else if (!isToolMessage(chunk[0])) {
      terminal.piece("agent", chunk[0].text);
    }
  }
  for (const { key, value } of await store.search(notesOf(folder))) {
    terminal.step("store", shorten(`note "${key}": ${value.text}`, WIDTH));
  }
}
