// Every middleware of `langchain`, and those of `deepagents`, in `langchain`'s own agent.
import assert from "node:assert/strict";
import { Command, MemorySaver } from "@langchain/langgraph";
import * as langchain from "langchain";
import { CASES, setUp } from "./support/middleware-cases.js";
import { collect, observe, thread } from "./support/observe.js";

const untested = Object.keys(langchain).filter((name) => /[a-z]Middleware$/.test(name) && !(name in CASES));
assert.deepEqual(untested, []);

for (const [name, make] of Object.entries(CASES)) {
  await observe(name, async () => {
    const given = make();
    const { options, input } = setUp(given);
    const agent = langchain.createAgent({ ...options, checkpointer: new MemorySaver() });
    const config = { ...thread("one"), streamMode: "updates" as const };
    const updates = [await collect(agent.stream(input, config))];
    for (const resume of given.answers ?? [])
      updates.push(await collect(agent.stream(new Command({ resume }), config)));
    const { values, next } = await agent.graph.getState(config);
    const nodes = updates.map((chunks) => chunks.flatMap((chunk) => Object.keys(chunk)));
    return { values, next, nodes, sent: options.model.seen };
  });
}
