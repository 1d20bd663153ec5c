import {
  Annotation,
  type AnyMiddleware,
  type Checkpointer,
  createAgent,
  createHandoffTool,
  createMiddleware,
  createSupervisor,
  createSwarm,
  getIdempotencyKey,
  humanInTheLoopMiddleware,
  interrupt,
  type RunnableTool,
  START,
  StateGraph,
  task,
  tool,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { z } from "zod";

/** The index of the store in `stopped-1`. The stand-in model gives one number for food and one for travel. */
export const indexWith = (onEmbed: (texts: string[]) => void = () => {}) => ({
  dims: 2,
  model: "two-topics",
  fields: ["text"],
  embeddings(texts: string[]): number[][] {
    onEmbed(texts);
    return texts.map((text) => [+/pizza|hungry/.test(text), +/train|trip/.test(text)]);
  },
});

/** Called where the writer of the fixture stops a run for good, with the idempotency key at that place. */
export type CutOff = (place: string, idempotencyKey: string) => void | Promise<void>;

const Notes = Annotation.Root({
  notes: Annotation<string[]>({ reducer: (notes, added) => [...notes, ...added], default: () => [] }),
});
const Sum = Annotation.Root({ sum: Annotation<number>({ reducer: (sum, added) => sum + added, default: () => 0 }) });
const Item = Annotation.Root({ item: Annotation<string>, receipt: Annotation<string> });

/**
 * The graphs that wrote `stopped-1`, each named as its thread is. `effects` lists the side effects that happen and
 * `modelCalls` the models that are called, so that a test can tell whether finished work is repeated.
 */
export function stoppedProgram(checkpointer: Checkpointer, cutOff: CutOff = () => {}) {
  const effects: string[] = [];
  const modelCalls: string[] = [];
  const effect = (text: string): string => {
    effects.push(text);
    return text;
  };

  const schema = z.object({ euros: z.number() });
  const charge = tool(({ euros }) => effect(`charge ${euros}`), { name: "charge", schema });
  const refund = tool(({ euros }) => effect(`refund ${euros}`), { name: "refund", schema });
  const guardedRefund = tool(({ euros }) => effect(`refund ${euros}`), { name: "refund", schema, needsApproval: true });
  const call = (name: string, args: Record<string, unknown> = {}) => ({ name, args, id: `${name}-call` });
  const CHARGE = call("charge", { euros: 5 });
  const REFUND = call("refund", { euros: 20 });

  /** An agent whose model makes each turn's calls until the history has their results, and then answers. */
  function agent(
    name: string,
    turns: ReturnType<typeof call>[][],
    options: { tools?: RunnableTool[]; middleware?: AnyMiddleware[]; checkpointer?: Checkpointer },
  ) {
    return createAgent({ name, model: modelOf(name, turns), ...options });
  }
  function modelOf(name: string, turns: ReturnType<typeof call>[][]) {
    return scriptedModel((messages) => {
      modelCalls.push(name);
      const answered = new Set(messages.map((message) => Reflect.get(message, "tool_call_id")));
      const tool_calls = turns.find((turn) => !turn.every(({ id }) => answered.has(id)));
      return tool_calls ? { tool_calls } : `${name} is done`;
    });
  }
  const billing = () => agent("billing", [[CHARGE], [REFUND]], { tools: [charge, guardedRefund] });
  const passThrough = createMiddleware({ name: "passThrough", wrapToolCall: (request, handler) => handler(request) });
  const delegate = [[call("billing", { task: "Settle the order" })]];

  // afterModel hooks run last to first, so `audit` has finished when `review` asks.
  const hook = agent("clerk", [], {
    middleware: [
      createMiddleware({ name: "review", afterModel: () => void effect(`review ${interrupt("Send the reply?")}`) }),
      createMiddleware({ name: "audit", afterModel: () => void effect("audit") }),
    ],
    checkpointer,
  });

  const confirm = createMiddleware({
    name: "confirm",
    async wrapToolCall(request, handler) {
      const result = await handler(request);
      effect(`confirm ${interrupt("Keep the result?")}`);
      return result;
    },
  });
  const wrappers = (middleware: AnyMiddleware[]) =>
    agent("clerk", [[CHARGE]], { tools: [charge], middleware, checkpointer });

  const reserve = task("reserve", (seat: string) => effect(`reserve ${seat}`));
  const book = tool(async () => effect(`book after ${await reserve("12A")}: ${interrupt("Book it?")}`), {
    name: "book",
    schema: z.object({}),
  });

  const hookBilling = billing();
  const settle = createMiddleware({
    name: "settle",
    async beforeModel() {
      const { messages } = await hookBilling.invoke({ messages: "Settle the order" });
      effect(`hook got: ${messages.at(-1)?.text}`);
    },
  });
  const desk = agent("desk", [[call("transfer_to_billing")]], { tools: [createHandoffTool({ agentName: "billing" })] });

  const twoInterrupts = new StateGraph(Notes)
    .addNode("form", () => ({ notes: [`${interrupt("Name?")}`, `${interrupt("Town?")}`] }))
    .addEdge(START, "form")
    .compile({ checkpointer });

  const join = new StateGraph(Notes)
    .addNode("a", () => ({ notes: [effect("a")] }))
    .addNode("beforeB", () => ({ notes: [effect("beforeB")] }))
    .addNode("b", () => ({ notes: [effect(`b ${interrupt("Run b?")}`)] }))
    .addNode("c", () => ({ notes: [effect("c")] }))
    .addEdge(START, "a")
    .addEdge(START, "beforeB")
    .addEdge("beforeB", "b")
    .addEdge(["a", "b"], "c")
    .compile({ checkpointer });

  const adder = new StateGraph(Sum)
    .addNode("add", () => {
      effect("add 1");
      return { sum: 1 };
    })
    .addNode("ask", () => void effect(`ask ${interrupt("Keep the sum?")}`))
    .addEdge(START, "add")
    .addEdge("add", "ask")
    .compile();
  const sum = new StateGraph(Sum).addNode("child", adder).addEdge(START, "child").compile({ checkpointer });

  const diary = new StateGraph(Notes)
    .addNode("write", ({ notes }) => void effect(`diary has ${notes.length}`))
    .addEdge(START, "write")
    .compile({ checkpointer: true });
  const statefulChild = new StateGraph(Item)
    .addNode("keep", async ({ item }) => ({ receipt: (await diary.invoke({ notes: [item] })).notes.join() }))
    .addEdge(START, "keep")
    .compile({ checkpointer });

  const ship = tool(
    async () => {
      await cutOff("ship", getIdempotencyKey());
      return effect("ship");
    },
    { name: "ship", schema: z.object({}) },
  );

  const order = new StateGraph(Item)
    .addNode("pay", ({ item }) => ({ receipt: effect(`pay ${item}`) }))
    .addNode("send", async ({ item }) => {
      if (item === "ink") await cutOff("send", getIdempotencyKey());
      effect(`send ${item}`);
    })
    .addEdge(START, "pay")
    .addEdge("pay", "send")
    .compile();
  const twoChildren = new StateGraph(Notes)
    .addNode("orders", async () => {
      const first = await order.invoke({ item: "pen" });
      const second = await order.invoke({ item: "ink" });
      return { notes: [first.receipt, second.receipt] };
    })
    .addEdge(START, "orders")
    .compile({ checkpointer });

  const agents = {
    hook,
    outerWrapper: wrappers([confirm, passThrough]),
    innerWrapper: wrappers([passThrough, confirm]),
    taskInTool: agent("clerk", [[call("book")]], { tools: [book], checkpointer }),
    agentAsTool: agent("desk", delegate, { tools: [billing().asTool()], checkpointer }),
    wrappedAgentAsTool: agent("desk", delegate, {
      tools: [billing().asTool()],
      middleware: [passThrough],
      checkpointer,
    }),
    agentInHook: agent("desk", [], { middleware: [settle], checkpointer }),
    swarm: createSwarm({ agents: [desk, billing()], defaultActiveAgent: "desk" }).compile({ checkpointer }),
    supervisor: createSupervisor({
      agents: [billing()],
      model: modelOf("supervisor", [[call("transfer_to_billing")]]),
    }).compile({ checkpointer }),
    needsApproval: agent("clerk", [[CHARGE, REFUND]], { tools: [charge, guardedRefund], checkpointer }),
    // This middleware asks before any call of a turn runs, so the finished call is that of the turn before.
    humanInTheLoop: agent("clerk", [[CHARGE], [{ ...call("charge", { euros: 7 }), id: "second-charge" }, REFUND]], {
      tools: [charge, refund],
      middleware: [humanInTheLoopMiddleware({ interruptOn: { refund: true } })],
      checkpointer,
    }),
  };
  const cutOffTool = agent("clerk", [[CHARGE], [call("ship")]], { tools: [charge, ship], checkpointer });
  return { agents, cutOffTool, twoInterrupts, join, sum, statefulChild, twoChildren, effects, modelCalls };
}
