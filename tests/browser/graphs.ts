import { setTimeout as sleep } from "node:timers/promises";
import {
  Annotation,
  createReactAgent,
  END,
  interrupt,
  MessagesAnnotation,
  ReducedValue,
  Send,
  START,
  StateGraph,
  StateSchema,
  tool,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import * as z from "zod";

/** Markup that would show, or ask for an image, if a page took it for more than text. */
export const MARKUP = `</script><img src="injected.png" onerror="document.title='injected'"><b>bold</b>`;

const list = () => new ReducedValue(z.array(z.string()).default([]), { reducer: (a, b) => [...a, ...b] });
const usage_metadata = { input_tokens: 412, output_tokens: 38, total_tokens: 450 };

const lookup = tool(({ order }) => ({ order, item: "Kettle", paid: 120 }), {
  name: "find_order",
  schema: z.object({ order: z.string() }),
});

const refundSchema = z.object({ order: z.string(), amount: z.number() });

/** The amounts that `support` has paid back. */
export const refunds: number[] = [];

const refund = tool(
  (args) => {
    const { decisions } = interrupt({
      actionRequests: [{ name: "refund", args, description: "Money goes back to the card that paid." }],
      reviewConfigs: [
        {
          actionName: "refund",
          allowedDecisions: ["approve", "edit", "reject"],
          argsSchema: z.toJSONSchema(refundSchema),
        },
      ],
    });
    const [{ type, editedAction, message }] = decisions;
    if (type === "reject") return `Not refunded: ${message}`;
    const { amount } = editedAction?.args ?? args;
    refunds.push(amount);
    return `Refunded ${amount}`;
  },
  { name: "refund", schema: refundSchema },
);

/** An agent, on a scripted model, that finds an order and asks before it refunds it. */
export const support = createReactAgent({
  tools: [lookup, refund],
  model: scriptedModel((messages) => {
    const last = messages.at(-1);
    if (last?.name === "refund") return { content: `All done. ${last.text}.`, usage_metadata };
    const call =
      last?.type === "human"
        ? { name: "find_order", args: { order: "A-1042" } }
        : { name: "refund", args: { order: "A-1042", amount: 120 } };
    return { content: last?.type === "human" ? "Let me find that order." : "", tool_calls: [call], usage_metadata };
  }),
});

const Report = new StateSchema({
  topic: z.string().describe("What to write about"),
  sources: z.number().default(3),
  notes: list(),
  drafts: z.number().default(0),
});

const check = new StateGraph(Report)
  .addNode("facts", () => ({ notes: ["facts checked"] }))
  .addNode("style", () => ({ notes: ["style checked"] }))
  .addEdge(START, "facts")
  .addEdge("facts", "style")
  .compile();

/** Has a fan-out, a labelled loop and a subgraph. */
export const report = new StateGraph(Report)
  .addNode("read", ({ source }: { source: number }) => ({ notes: [`source ${source}`] }))
  .addNode("write", ({ drafts }) => ({ drafts: drafts + 1 }))
  .addNode("review", check, { output: "updates" })
  .addConditionalEdges(
    START,
    ({ sources }) => Array.from({ length: sources }, (_, source) => new Send("read", { source })),
    ["read"],
  )
  .addEdge("read", "write")
  .addEdge("write", "review")
  .addConditionalEdges("review", ({ drafts }) => (drafts < 3 ? "revise" : "accept"), { revise: "write", accept: END })
  .compile();

/** Raises three kinds of interrupt at once, and then pauses at a breakpoint. */
export const survey = new StateGraph(new StateSchema({ answers: list() }))
  .addNode("name", () => ({ answers: [`name ${interrupt("What is your name?")}`] }))
  .addNode("agree", () => ({ answers: [`agree ${interrupt({ terms: "v2" })}`] }))
  .addNode("seats", () => {
    const { count } = interrupt("How many seats?", { responseSchema: z.object({ count: z.int().max(9) }) });
    return { answers: [`seats ${count}`] };
  })
  .addNode("file", () => ({ answers: ["filed"] }))
  .addEdge(START, "name")
  .addEdge(START, "agree")
  .addEdge(START, "seats")
  .addEdge(["name", "agree", "seats"], "file")
  .compile({ interruptBefore: ["file"] });

const narrator = scriptedModel(() => "Still thinking this over");

/** Streams a scripted reply, and then works until it is cancelled. */
export const endless = new StateGraph(MessagesAnnotation)
  .addNode("ponder", async ({ messages }, { signal }) => {
    const reply = await narrator.invoke(messages);
    await sleep(600_000, undefined, { signal });
    return { messages: [reply] };
  })
  .addEdge(START, "ponder")
  .compile();

let attempts = 0;

/** Fails both attempts of one run, and passes in the next. */
export const flaky = new StateGraph(Annotation.Root({ page: Annotation<string> }))
  .addNode(
    "download",
    () => {
      if (++attempts % 3 !== 0) throw new Error("The mirror is down");
      return { page: "fetched" };
    },
    { retryPolicy: { maxAttempts: 2, initialInterval: 20 } },
  )
  .addEdge(START, "download")
  .compile();

/** Has markup in a node's name, an edge's label, a state key and value, a message and an interrupt. */
export const marked = new StateGraph(Annotation.Root({ ...MessagesAnnotation.spec, [MARKUP]: Annotation<string> }))
  .addNode(MARKUP, () => ({ [MARKUP]: MARKUP, messages: [{ role: "assistant", content: MARKUP }] }))
  .addNode("__proto__", () => void interrupt(MARKUP))
  .addEdge(START, MARKUP)
  .addConditionalEdges(MARKUP, () => MARKUP, { [MARKUP]: "__proto__" })
  .compile();

/** Cannot run without a user in its context. */
export const greeter = new StateGraph({ state: MessagesAnnotation, context: z.object({ user: z.string() }) })
  .addNode("greet", (_, { context }) => ({ messages: [{ role: "assistant", content: `Hello, ${context?.user}.` }] }))
  .addEdge(START, "greet")
  .compile();

const Counter = new StateSchema({ count: z.number().default(0), log: list() });

/** A ring of `nodes` nodes that runs for `steps` steps. */
export function ring(nodes: number, steps: number) {
  const builder = new StateGraph(Counter);
  for (let index = 0; index < nodes; index++) {
    builder.addNode(`n${index}`, ({ count }) => ({ count: count + 1, log: [`n${index}`] }));
    builder.addEdge(index === 0 ? START : `n${index - 1}`, `n${index}`);
  }
  builder.addConditionalEdges(`n${nodes - 1}`, ({ count }) => (count < steps ? "n0" : END), ["n0", END]);
  return builder.compile().withConfig({ recursionLimit: steps });
}
