// An order that the test kills while it waits. It prints each side effect, and then its result.
import { entrypoint, sleep, task, waitFor } from "pawl";
import { openSaver } from "../crashes/programs.ts";

const [database, thread_id, input] = process.argv.slice(2);
const say = task("say", (line: string) => console.log(line));
const checkpointer = openSaver(database);
const order = entrypoint({ name: "order", checkpointer }, async () => {
  await say("ordered");
  const payment = await waitFor("payment");
  await say(`paid ${payment}`);
  await sleep(new Date(Date.now() + 86_400_000));
  return "followed up";
});
await order.invoke(input ?? null, { configurable: { thread_id } });
