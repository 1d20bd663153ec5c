// The same middleware in Pawl's own agent, which is compared with `langchain`'s in this process.
import assert from "node:assert/strict";
import * as langGraph from "@langchain/langgraph";
import * as langchain from "langchain";
import * as pawl from "pawl";
import { z } from "zod";
import { CASES, type Case, setUp } from "./support/middleware-cases.js";
import { observe, say, thread } from "./support/observe.js";
import { ScriptedModel } from "./support/scripted-model.js";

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
