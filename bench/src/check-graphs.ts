// The project that `pawl check` is measured on, in two versions. Its model is scripted.
import { Annotation, createAgent, interrupt, type Loose, MessagesAnnotation, START, StateGraph, tool } from "pawl";
import { scriptedModel } from "pawl/testing";

const toV2 = (nodes: Record<string, string>, state: (old: Loose) => Loose) => ({
  version: 2,
  migrations: { 2: { nodes, state } },
});

/** An order whose review waits beside a task that has finished, and has written to a key that version 2 changes. */
export function orders(version: number): Loose {
  const [total, review] = version === 1 ? ["euros", "approve"] : ["cents", "review"];
  const sum = Annotation<number>({ reducer: (a, b) => a + b, default: () => 0 });
  return new StateGraph(Annotation.Root({ items: Annotation<object[]>, [total]: sum }))
    .addNode("price", () => ({ [total]: 12 }))
    .addNode(review, () => void interrupt("Ship it?"))
    .addConditionalEdges(START, () => ["price", review])
    .compile(version === 1 ? {} : toV2({ approve: review }, ({ euros, ...rest }) => ({ ...rest, cents: euros * 100 })));
}

/** A chat whose agent is a subgraph, and waits for an approval when it is asked for a refund. */
export function support(version: number): Loose {
  const refund = tool(() => "Refunded", { name: "refund", needsApproval: true });
  const model = scriptedModel((messages) =>
    messages.at(-1)?.text === "Refund"
      ? { tool_calls: [{ name: "refund", args: {} }] }
      : `Reply ${messages.length}. ${"Some words of help. ".repeat(15)}`,
  );
  const node = version === 1 ? "agent" : "clerk";
  return new StateGraph(Annotation.Root({ ...MessagesAnnotation.spec, language: Annotation<string> }))
    .addNode(node, createAgent({ model, tools: [refund] }))
    .addEdge(START, node)
    .compile(version === 1 ? {} : toV2({ agent: node }, (old) => ({ ...old, language: "en" })));
}

export const newOrders = (): Loose => orders(2);
export const newSupport = (): Loose => support(2);
