// A CommonJS program, which loads the CommonJS builds of LangChain's packages.
import { HumanMessage } from "@langchain/core/messages";
import { Runnable } from "@langchain/core/runnables";
import { Command, MemorySaver } from "@langchain/langgraph";
import { createDeepAgent } from "deepagents";
import { FakeToolCallingModel } from "langchain";

async function main(): Promise<void> {
  const { observe, thread } = await import("./support/observe.js");
  await observe("a deep agent with an approval", async () => {
    const model = new FakeToolCallingModel({
      toolCalls: [[{ id: "1", name: "write_file", args: { file_path: "/a", content: "one" } }], []],
    });
    const agent = createDeepAgent({ model, interruptOn: { write_file: true }, checkpointer: new MemorySaver() });
    await agent.invoke({ messages: [{ role: "user", content: "Write" }] }, thread("t"));
    const { messages, files } = await agent.invoke(
      new Command({ resume: { decisions: [{ type: "approve" }] } }),
      thread("t"),
    );
    return [files, messages.length, messages[0]?.constructor === HumanMessage, agent.graph instanceof Runnable];
  });
  await observe("import and require give one engine", async () => {
    const imported = await import("@langchain/langgraph");
    return imported.isCommand(new Command({}));
  });
}

void main();
