import { existsSync } from "node:fs";
import { Command } from "pawl";
import { openStorage } from "./open.ts";
import { on } from "./program.ts";
import { indexWith, stoppedProgram } from "./stopped-program.ts";

// As write.ts, for threads that stopped in the middle of their work, and a store with vectors.
const [db] = process.argv.slice(2);
if (db === undefined || existsSync(db)) throw new Error("Name a new file. That of an older format never changes.");

const { saver, store } = openStorage(db, { index: indexWith() });
let onCutOff = (): void => {};
const graphs = stoppedProgram(saver, async (place, idempotencyKey) => {
  await store.put(["idempotency-keys"], place, idempotencyKey, false);
  onCutOff();
  await new Promise(() => {});
});

/** Leaves the run hanging. Closing the saver then drops it with no record of a failure, as a kill does. */
const untilCutOff = (start: () => Promise<unknown>): Promise<void> =>
  new Promise((resolve) => {
    onCutOff = resolve;
    start().catch(() => {});
  });

for (const [name, agent] of Object.entries(graphs.agents)) await agent.invoke({ messages: "Hello" }, on(name));
await graphs.twoInterrupts.invoke({}, on("twoInterrupts"));
await graphs.twoInterrupts.invoke(new Command({ resume: "Ada" }), on("twoInterrupts"));
await graphs.join.invoke({}, on("join"));
await graphs.sum.invoke({ sum: 5 }, on("sum"));
for (const item of ["one", "two"]) await graphs.statefulChild.invoke({ item }, on("statefulChild"));
await untilCutOff(() => graphs.cutOffTool.invoke({ messages: "Hello" }, on("cutOffTool")));
await untilCutOff(() => graphs.twoChildren.invoke({}, on("twoChildren")));

await store.put(["memories", "ada"], "travel", { text: "Prefers the train" });
await store.put(["memories", "ada"], "food", { text: "Likes pizza" });
await store.stop();
await saver.close();
