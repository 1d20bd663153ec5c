import { setTimeout as sleep } from "node:timers/promises";
import { Annotation, END, interrupt, Send, START, StateGraph } from "pawl";

const Log = Annotation.Root({
  log: Annotation<string[]>({ reducer: (all, more) => all.concat(more), default: () => [] }),
});

const chain = (...nodes: [string, unknown, object?][]) =>
  new StateGraph(Log).addSequence(nodes as never).addEdge(START, nodes[0][0] as never);
const logs = (text: string) => () => ({ log: [text] });
const hang = (_: unknown, { signal }: { signal: AbortSignal }) => sleep(600_000, undefined, { signal });
const throws = (name: string) => () => Promise.reject(Object.assign(new Error("The order is gone"), { name }));

/** What the graphs have done to the world, and how the next call of `pay` goes. */
export const till = { paid: 0, next: "ask" as "ask" | "fail" | "hang" | "pay" };

async function pay(state: unknown, runtime: { signal: AbortSignal }) {
  if (till.next === "fail") throw new Error("The bank is down");
  if (till.next === "hang") await hang(state, runtime);
  if (till.next === "ask") interrupt("Pay?");
  till.paid++;
  return { log: ["paid"] };
}

/** Pays within a subgraph. */
export const checkout = chain(
  ["plan", logs("plan")],
  ["billing", chain(["quote", logs("quote")], ["pay", pay]).compile()],
).compile();

/** Gets past one error by a handler, and then fails beside a task that is still at work. */
export const order = new StateGraph(Log)
  .addNode("lookup", throws("AbortError"), { errorHandler: logs("handled") })
  .addNode("unreached", logs("unreached"))
  .addEdge(START, "lookup")
  .addEdge("lookup", "unreached")
  .addNode("prepare", logs("prepare"))
  .addNode("ship", throws("OrderCancelledError"))
  .addNode("notify", hang)
  .addEdge(START, "prepare")
  .addEdge("prepare", "ship")
  .addEdge("prepare", "notify")
  .compile();

/** Works until it is cancelled. */
export const stuck = chain(["work", hang]).compile();

/** Runs out of time. */
export const late = chain(["work", hang]).compile({ stepTimeout: 20 });

const Part = Annotation.Root({ ...Log.spec, part: Annotation<number> });

const worker = new StateGraph(Part)
  .addNode("check", async ({ part }) => {
    // The other two have finished by then, and this one is not the last to have started.
    if (part === 1) await sleep(50).then(throws("Error"));
    return {};
  })
  .addEdge(START, "check")
  .compile();

/** One of three Sends fails within its subgraph. */
export const parts = new StateGraph(Log)
  .addNode("worker", worker)
  .addNode("merge", logs("merge"))
  .addConditionalEdges(START, () => [0, 1, 2].map((part) => new Send("worker", { part })), ["worker"])
  .addEdge("worker", "merge")
  .compile();

/** Runs one node three times, of which the first is slow. */
export const thrice = new StateGraph(Log)
  .addNode("work", async ({ log }) => ({ log: [await sleep(log.length === 0 ? 1100 : 0, "work")] }))
  .addEdge(START, "work")
  .addConditionalEdges("work", ({ log }) => (log.length < 3 ? "work" : END), ["work", END])
  .compile();
