// The same middleware in Pawl's own agent, which is compared with `langchain`'s in this process.
import assert from "node:assert/strict";
import * as langGraph from "@langchain/langgraph";
import * as deep from "deepagents";
import * as langchain from "langchain";
import * as pawl from "pawl";
import { scriptedModel } from "pawl/testing";
import { z } from "zod";
import { CASES, type Case, setUp, weather } from "./support/middleware-cases.js";
import { adopted, observe, onPawl, say, thread } from "./support/observe.js";
import { inTurn, ScriptedModel } from "./support/scripted-model.js";

type Engine = Pick<typeof pawl, "createAgent" | "MemorySaver" | "Command">;

const withoutIds = (text: string): string => text.replace(/session_\w+|\[REDACTED_EMAIL_\w+\]/g, "ID");

const texts = (messages: { type: string; text: string }[]): string[] =>
  messages.map(({ type, text }) => `${type}: ${withoutIds(text)}`);

async function run({ createAgent, MemorySaver, Command }: Engine, given: Case) {
  const { options, input } = setUp(given);
  const agent = createAgent({ ...options, checkpointer: new MemorySaver() });
  // biome-ignore lint/suspicious/noExplicitAny: each case has a state of its own.
  let result: Record<string, any> = await agent.invoke(input, thread("t"));
  const asked: unknown[] = [];
  for (const resume of given.answers ?? []) {
    asked.push(result.__interrupt__[0].value);
    result = await agent.invoke(new Command({ resume }), thread("t"));
  }
  const { messages, files = {}, todos, replies } = result;
  return {
    asked,
    todos,
    replies,
    // In `langchain`'s agent, what this middleware clears for the model is cleared in the history too, by accident.
    messages: given.middleware[0]?.name === "ContextEditingMiddleware" ? messages.length : texts(messages),
    files: Object.keys(files).map(withoutIds),
    sent: options.model.seen.map(({ messages, tools }) => [texts(messages), tools]),
  };
}

for (const [name, make] of Object.entries(CASES)) {
  await observe(name, async () =>
    assert.deepEqual(await run(pawl, make()), await run({ ...langGraph, ...langchain } as unknown as Engine, make())),
  );
}

await observe("beside Pawl's own middleware, with the state's types", async () => {
  const counting = langchain.createMiddleware({
    name: "Counting",
    stateSchema: z.object({ count: z.number().default(0) }),
    afterModel: ({ count }) => ({ count: count + 1 }),
  });
  const middleware = [counting, pawl.modelCallLimitMiddleware({ runLimit: 1 })] as const;
  const agent = pawl.createAgent({ model: new ScriptedModel(() => "Hi"), middleware });
  const count: number = (await agent.invoke(say("Hello"))).count;
  assert.equal(count, 1);
});

await observe("a change in place that is not returned is refused", async () => {
  const middleware = [langchain.createMiddleware({ name: "Sly", beforeModel: ({ messages }) => void messages.pop() })];
  const agent = pawl.createAgent({ model: new ScriptedModel(() => "Hi"), middleware });
  await assert.rejects(agent.invoke(say("Hello")), /beforeModel of "Sly" changed "messages" in place/);
});

const WRITE = { name: "write_file", args: { file_path: "/a.txt", content: "one" } };

await observe("with a model of Pawl's, a file outlasts the pause of a parallel call", async () => {
  const ask = pawl.tool(() => pawl.interrupt("Well?"), { name: "ask", schema: z.object({}) });
  const agent = pawl.createAgent({
    model: scriptedModel([{ tool_calls: [WRITE, { name: "ask", args: {} }] }, "Done"]),
    tools: [ask],
    middleware: [deep.createFilesystemMiddleware(), langchain.toolRetryMiddleware({ initialDelayMs: 0 })],
    checkpointer: new pawl.MemorySaver(),
  });
  assert.equal((await agent.invoke(say("Go"), thread("t"))).__interrupt__?.length, 1);
  const { files } = await agent.invoke(new pawl.Command({ resume: "Yes" }), thread("t"));
  assert.equal(files?.["/a.txt"]?.content, "one");
});

await observe("a sub-agent's approval needs adoption, and says so otherwise", async () => {
  const defaultModel = new ScriptedModel(inTurn([["weather", { city: "Oslo" }]], "Sunny"));
  const middleware = [
    deep.createSubAgentMiddleware({ defaultModel, defaultTools: [weather], defaultInterruptOn: { weather: true } }),
  ];
  const model = new ScriptedModel(
    inTurn([["task", { description: "Look", subagent_type: "general-purpose" }]], "Done"),
  );
  const agent = pawl.createAgent({ model, middleware, checkpointer: new pawl.MemorySaver() });
  let result = await agent.invoke(say("Go"), thread("t"));
  if (adopted)
    result = await agent.invoke(new pawl.Command({ resume: { decisions: [{ type: "approve" }] } }), thread("t"));
  assert.match(result.messages.at(-2)?.text ?? "", adopted ? /^Sunny$/ : /No checkpointer set/);
});

await observe("streamTransformers are refused", () => {
  const middleware = [langchain.createMiddleware({ name: "Watching", streamTransformers: [] })];
  assert.throws(() => pawl.createAgent({ model: scriptedModel([]), middleware }), /streamTransformers/);
});

await onPawl("Pawl's own graphs stay strict, and each kind calls the other", async () => {
  const { MessagesAnnotation: State, START } = pawl;
  const inner = new pawl.StateGraph(State)
    .addNode("strict", ({ messages }) => {
      assert.throws(() => messages.pop(), TypeError);
      return { messages: [new pawl.AIMessage(pawl.interrupt("Well?"))] };
    })
    .addEdge(START, "strict")
    .compile();
  const middle = new langGraph.StateGraph(langGraph.MessagesAnnotation)
    .addNode("call", (state, config) => inner.invoke(state, config as never) as never)
    .addEdge(START, "call")
    .compile();
  const outer = new pawl.StateGraph(State)
    .addNode("middle", middle)
    .addEdge(START, "middle")
    .compile({ checkpointer: new pawl.MemorySaver() });
  await outer.invoke(say("Go"), thread("t"));
  const { messages } = await outer.invoke(new pawl.Command({ resume: "Yes" }), thread("t"));
  assert.deepEqual(texts(messages), ["human: Go", "ai: Yes"]);
});
