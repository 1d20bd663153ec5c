import { Annotation, createAgent, interrupt, MessagesAnnotation, START, StateGraph, StateSchema, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import * as z from "zod";

/** What these graphs have done, in order. */
export const done: unknown[] = [];

const pay = tool(
  (args) => {
    done.push(args);
    return `Paid ${args.amount}`;
  },
  {
    name: "pay",
    needsApproval: true,
    schema: z.looseObject({
      to: z.string(),
      amount: z.number().max(100),
      memo: z.string().optional(),
      note: z.string().nullish(),
      rush: z.boolean().optional(),
    }),
  },
);

/** The payments that `payer` asks for. */
export const PAYMENTS = ["Ada", "Ben", "Cy"].map((to) => ({
  to,
  amount: 50,
  memo: "",
  note: null,
  rush: false,
  ref: 7,
}));

/** An agent, on a scripted model, that answers each message with three payments to approve. */
export const payer = createAgent({
  tools: [pay],
  model: scriptedModel((messages) =>
    messages.at(-1)?.type === "human"
      ? { tool_calls: PAYMENTS.map((args) => ({ name: "pay", args })) }
      : "All settled.",
  ),
});

const Nothing = Annotation.Root({ unused: Annotation<string> });

/** Raises two interrupts, one after the other. */
export const twice = new StateGraph(Nothing)
  .addNode("one", () => void done.push(interrupt("First?")))
  .addNode("two", () => void done.push(interrupt("Second?")))
  .addEdge(START, "one")
  .addEdge("one", "two")
  .compile();

/** Fails at each of its nodes the first time. */
export const stumbling = new StateGraph(Nothing)
  .addSequence(
    ["a", "b"].map((name): [string, () => undefined] => [
      name,
      () => {
        done.push(name);
        if (done.filter((each) => each === name).length === 1) throw new Error(`${name} stumbled`);
      },
    ]),
  )
  .addEdge(START, "a")
  .compile();

/** Asks in a subgraph, where the first interrupt has a deadline an hour away. */
export const hurried = new StateGraph(Nothing)
  .addNode(
    "desk",
    new StateGraph(Nothing)
      .addNode("one", () => void done.push(interrupt("Ship?", { timeout: 3_600_000, defaultAnswer: "no" })))
      .addNode("two", () => void done.push(interrupt("Delete?")))
      .addEdge(START, "one")
      .addEdge("one", "two")
      .compile(),
  )
  .addEdge(START, "desk")
  .compile();

/** Pauses before each of its nodes. */
export const halting = new StateGraph(Nothing)
  .addSequence(["a", "b", "c", "d", "e"].map((name) => [name, () => void done.push(name)] as [string, () => undefined]))
  .addEdge(START, "a")
  .compile({ interruptBefore: "*" });

const Typed = new StateSchema({
  phone: z.string().nullable(),
  zip: z.string().nullish(),
  separator: z.string().default("-"),
  version: z.any(),
  count: z.number().max(9).optional(),
});

/** Notes its input. */
export const typed = new StateGraph(Typed)
  .addNode("note", (state) => void done.push(state))
  .addEdge(START, "note")
  .compile();

/** `listener` replies only once this is settled. */
export const gate = { opened: Promise.resolve() };

/** Notes each message. It refuses a user whose name is one letter. */
export const listener = new StateGraph({
  state: MessagesAnnotation,
  context: z.object({ user: z.string().min(2).optional() }),
})
  .addNode("listen", async ({ messages }) => {
    done.push(messages.at(-1)?.text);
    await gate.opened;
    return { messages: [{ role: "assistant", content: "Heard." }] };
  })
  .addEdge(START, "listen")
  .compile();
