import {
  Annotation,
  type AnyMiddleware,
  Command,
  createReactAgent,
  END,
  entrypoint,
  interrupt,
  type Loose,
  MemorySaver,
  Send,
  START,
  StateGraph,
  sleep,
  task,
  tool,
  waitFor,
} from "pawl";
import { type ReplayReport, scriptedModel, testClock } from "pawl/testing";
import { z } from "zod";

export const config = { configurable: { thread_id: "t" } };
export const PROMPT = "You work for a shop.\nRefund up to 50 euros.\nBe brief.";
export const DAY = 86_400_000;

/** The side effects and model calls that have been made. */
export const effects: string[] = [];

export const messagesOf = ({ differences }: ReplayReport): string[] => differences.map(({ message }) => message);

export function refundTool(options: Loose = {}) {
  const schema = z.object({ order: z.string(), amount: z.number() });
  const refund = ({ order }: Loose): string => `${effects.push(`refund ${order}`) && "Refunded"} ${order}.`;
  return tool(refund, { name: "refund", description: "Refunds an order.", schema, ...options });
}

/** A scripted model that calls one tool with the last word that it was told, and then repeats the tool's answer. */
export function callingModel(name = "refund", args = (word: string): Loose => ({ order: word, amount: 20 })) {
  return scriptedModel((messages) => {
    effects.push("model");
    const { type, text } = messages.at(-1) as Loose;
    return type === "tool" ? `Done: ${text}` : { tool_calls: [{ name, args: args(text.split(" ").at(-1)) }] };
  });
}

export function shopAgent(options: Loose = {}, middleware: AnyMiddleware[] = []): Loose {
  const defaults = { model: callingModel(), tools: [refundTool()], prompt: PROMPT, name: "clerk", middleware };
  return createReactAgent({ ...defaults, ...options });
}

/** Runs two turns of an agent or a team, and approves whatever it asks. */
export async function chat(graph: Loose, extra: Loose = {}): Promise<MemorySaver> {
  const checkpointer = extra.checkpointer ?? new MemorySaver();
  const given = { ...config, ...extra, checkpointer };
  for (const order of ["A1", "B2"]) {
    const result = await graph.invoke({ messages: `Refund ${order}` }, given);
    if (result.__interrupt__) await graph.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), given);
  }
  return checkpointer;
}

/** Prices each item, joins two checks, and ships or reviews. */
export function orderGraph(change: Loose = {}): Loose {
  const { limit = 100, add = (a: number, b: number) => a + b, fee = 0, item = (n: number) => ({ n }) } = change;
  const State = Annotation.Root({
    items: Annotation<number[]>,
    total: Annotation<number>({ reducer: add, default: () => 0 }),
    status: Annotation<string>,
  });
  const step = (status: string) => () => ({ status: effects.push(status) ? status : "" });
  const graph: Loose = new StateGraph(State)
    .addNode("price", ({ n }: Loose) => ({ total: effects.push("price") && n + fee }))
    .addNode("stock", () => ({}))
    .addNode("fraud", () => ({}))
    .addNode("decide", step("decided"))
    .addNode("review", step("held"))
    .addNode("ship", step("shipped"));
  graph.addConditionalEdges(START, ({ items }: Loose) => items.map((n: number) => new Send("price", item(n))), [
    "price",
  ]);
  graph.addEdge("price", "stock").addEdge("stock", "fraud");
  graph.addEdge(change.join ?? ["stock", "fraud"], "decide");
  graph.addConditionalEdges("decide", ({ total }: Loose) => (total > limit ? "review" : "ship"), ["review", "ship"]);
  return graph.addEdge("ship", change.afterShip ?? END).compile();
}

export async function order(graph: Loose): Promise<MemorySaver> {
  const checkpointer = new MemorySaver();
  await graph.invoke({ items: [30, 40] }, { ...config, checkpointer });
  return checkpointer;
}

/** Waits for a payment, asks for an approval, sleeps and charges. */
export function billing(change: Loose = {}): Loose {
  const { signal = "paid", question = "Ship?", days = 3, timeout = 7 * DAY, rate = 1, audits = true } = change;
  const charge = task("charge", async (amount: number) => effects.push("charge") && `receipt ${amount}`);
  const audit = task("audit", async () => effects.push("audit") > 0);
  return entrypoint("billing", async () => {
    const { amount } = await waitFor(signal);
    const answer = interrupt(question, { timeout, defaultAnswer: change.defaultAnswer ?? "no" });
    await sleep(days * DAY);
    if (audits) await audit();
    return `${answer}: ${await charge(amount * rate)}${change.suffix ?? ""}`;
  });
}

export async function bill(graph: Loose): Promise<MemorySaver> {
  const checkpointer = new MemorySaver();
  const given = { ...config, checkpointer, onWait: "return" };
  const clock = testClock();
  try {
    await graph.invoke({}, given);
    await graph.sendSignal(given, "paid", { amount: 25 });
    await graph.invoke(null, given);
    await graph.invoke(new Command({ resume: "yes" }), given);
    await clock.advance(3 * DAY);
    await graph.invoke(null, given);
  } finally {
    clock.restore();
  }
  return checkpointer;
}
