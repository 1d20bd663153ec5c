import {
  chatModel,
  createMiddleware,
  createSupervisor,
  type Loose,
  MessagesAnnotation,
  START,
  StateGraph,
  summarizationMiddleware,
  ToolMessage,
  tool,
} from "pawl";
import { replay, scriptedModel } from "pawl/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import {
  bill,
  billing,
  callingModel,
  chat,
  DAY,
  effects,
  messagesOf,
  order,
  orderGraph,
  PROMPT,
  refundTool,
  shopAgent,
} from "./shop.ts";

type Planted = [name: string, change: Loose, found: Loose, text: string];

const hook = (hooks: Loose) => ({ middleware: [createMiddleware({ name: "planted", ...hooks })] });
const agentWith = ({ middleware, ...options }: Loose = {}) => shopAgent(options, middleware);
const prompt = PROMPT.replace("50", "80");
const PROMPT_DIFF = "  You work for a shop.\n- Refund up to 50 euros.\n+ Refund up to 80 euros.\n  Be brief.";
const halved = (request: Loose, handler: Loose[string]) =>
  handler({ ...request, toolCall: { ...request.toolCall, args: { ...request.toolCall.args, amount: 10 } } });

const AGENT: Planted[] = [
  ["a line of the prompt", { prompt }, { kind: "prompt", path: ["agent"], step: 1 }, PROMPT_DIFF],
  ["a tool's description", { tools: [refundTool({ description: "Pays back." })] }, { kind: "tools" }, "+ Pays back."],
  [
    "a tool's schema",
    { tools: [refundTool({ schema: z.object({ order: z.string(), amount: z.number().max(50) }) })] },
    { kind: "tools" },
    "refund.schema.properties.amount.maximum",
  ],
  ["another tool", { tools: [refundTool(), tool(() => "", { name: "track" })] }, { kind: "tools" }, "+ track"],
  ["a setting", { model: chatModel(callingModel(), { temperature: 1 }) }, { kind: "settings" }, "settings.temperature"],
  [
    "a provider's option",
    { model: chatModel(callingModel(), { providerOptions: { openai: { store: false } } }) },
    { kind: "settings" },
    '"store": false',
  ],
  [
    "a shorter history",
    hook({
      wrapModelCall: (request: Loose, handler: Loose[string]) =>
        handler({ ...request, messages: request.messages.slice(-3) }),
    }),
    { kind: "prompt", step: 6 },
    "- human: Refund A1",
  ],
  [
    "a tool's arguments",
    hook({ wrapToolCall: halved }),
    { kind: "arguments", path: ["tools"] },
    "args.amount\n- 20\n+ 10",
  ],
  [
    "a tool that is no longer run",
    hook({ wrapToolCall: ({ toolCall }: Loose) => new ToolMessage("No.", toolCall.id) }),
    { kind: "call" },
    'It no longer calls the tool "refund".',
  ],
  [
    "a new approval",
    { tools: [refundTool({ needsApproval: true })] },
    { kind: "interrupt" },
    "stops at a new interrupt",
  ],
  [
    "an earlier end",
    { tools: [refundTool({ returnDirect: true })] },
    { kind: "route" },
    'goes to the end, and went to "agent"',
  ],
  [
    "a hook's update",
    hook({ afterModel: () => ({ messages: [{ role: "user", content: "Noted." }] }) }),
    { kind: "state" },
    "+ human: Noted.",
  ],
  [
    "a hook that throws",
    hook({ beforeModel: () => Promise.reject(new RangeError("No budget.")) }),
    { kind: "error" },
    "+ RangeError: No budget.",
  ],
  [
    "a model call that is left out",
    hook({ beforeModel: () => ({ jumpTo: "end" }) }),
    { kind: "call" },
    "leaves out a model call",
  ],
  [
    "a summary",
    {
      middleware: [
        summarizationMiddleware({ model: scriptedModel([]), trigger: { messages: 5 }, keep: { messages: 1 } }),
      ],
    },
    { kind: "call", step: 6 },
    "Summarise this conversation",
  ],
];

const GRAPH: Planted[] = [
  ["a router's limit", { limit: 50 }, { kind: "route", path: ["decide"] }, 'It goes to "review", and went to "ship".'],
  ["a reducer", { add: Math.max }, { kind: "state", path: ["price"] }, "state.total\n- 70\n+ 40"],
  ["an edge", { afterShip: "review" }, { kind: "route", path: ["ship"] }, 'It goes to "review", and went to the end.'],
  ["a Send's input", { item: (n: number) => ({ n: -n }) }, { kind: "route" }, "sends[0].args.n\n- 30\n+ -30"],
  ["a join", { join: ["price", "fraud"] }, { kind: "route" }, "Other joins or deferred nodes are waiting."],
];

const ENTRYPOINT: Planted[] = [
  ["a signal's name", { signal: "settled" }, { kind: "wait" }, 'It waits for the signal "settled", and did not.'],
  ["a question", { question: "Send?" }, { kind: "interrupt" }, "- Ship?\n+ Send?"],
  ["a deadline", { timeout: DAY }, { kind: "interrupt" }, "- 604800 s\n+ 86400 s"],
  ["a default answer", { defaultAnswer: "yes" }, { kind: "interrupt" }, "- no\n+ yes"],
  ["a sleep", { days: 2 }, { kind: "wait" }, "- 259200 s\n+ 172800 s"],
  ["a task's arguments", { rate: 2 }, { kind: "arguments" }, "- charge(25)\n+ charge(50)"],
  ["a task that is left out", { audits: false }, { kind: "call" }, 'It no longer calls the task "audit".'],
  ["the result", { suffix: "!" }, { kind: "state" }, "- yes: receipt 25\n+ yes: receipt 25!"],
];

const lead = (tools: Loose[]) => shopAgent({ name: "lead", model: callingModel("clerk", (task) => ({ task })), tools });
const within = (node: Loose, options?: Loose) =>
  new StateGraph(MessagesAnnotation)
    .addNode("desk", node as never, options)
    .addEdge(START, "desk")
    .compile();
const deep = (path: string[]): Planted[] => [["an inner prompt", { prompt }, { kind: "prompt", path }, PROMPT_DIFF]];

function team(change: Loose): Loose {
  const model = scriptedModel((messages) =>
    messages.at(-1)?.type === "human" ? { tool_calls: [{ name: "transfer_to_clerk", args: {} }] } : "Goodbye.",
  );
  const clerk = agentWith({ ...change, model: scriptedModel(() => "Hello.") });
  return createSupervisor({ model, agents: [clerk as never] }).compile();
}

function callsAgent(change: Loose): Loose {
  const agent = agentWith(change);
  return within((state: Loose) => effects.push("desk") && agent.invoke(state), { subgraphs: [agent] });
}

describe.each<[string, (change: Loose) => Loose, (graph: Loose) => Promise<Loose>, Planted[]]>([
  ["an agent", agentWith, chat, AGENT],
  [
    "an agent with an approval",
    ({ needsApproval = true }) => shopAgent({ tools: [refundTool({ needsApproval })] }),
    chat,
    [
      [
        "its removal",
        { needsApproval: false },
        { path: ["tools"] },
        'It calls the tool "refund", which it did not call here.',
      ],
    ],
  ],
  ["a graph", orderGraph, order, GRAPH],
  ["an entrypoint that waits", billing, bill, ENTRYPOINT],
  ["a subgraph of a subgraph", (change) => within(within(agentWith(change))), chat, deep(["desk", "desk", "agent"])],
  ["a graph that a node declares", callsAgent, chat, deep(["desk", "agent"])],
  ["a team", team, chat, deep(["clerk", "agent"])],
  [
    "an agent as a tool",
    ({ input, ...change }) => lead([agentWith(change).asTool({ input })]),
    chat,
    [
      ...deep(["tools", "agent"]),
      [
        "its input",
        { input: () => ({ messages: "Help" }) },
        { kind: "arguments" },
        "input.messages[0].content\n- A1\n+ Help",
      ],
    ],
  ],
])("in %s", (_, build, use, planted) => {
  async function replayed(change: Loose, options: Loose = {}) {
    const checkpointer = (await use(build({}))) as never;
    effects.length = 0;
    const report = await replay(build(change) as never, { threadId: "t", checkpointer, ...options });
    expect(effects).toEqual([]);
    return report;
  }

  test("unchanged code has no difference, and all of it is checked", async () => {
    const report = await replayed({});
    expect([messagesOf(report), report.skipped]).toEqual([[], []]);
  });

  test.each(planted)("a replay finds %s", async (_name, change, found, text) => {
    const { difference } = await replayed(change);
    expect(difference?.message).toContain(text);
    expect(difference).toMatchObject(found);
  });
});

test("a change within a user's own node shows only once the node is named to run", async () => {
  const options = { threadId: "t", checkpointer: await order(orderGraph()) };
  const graph = orderGraph({ fee: 1 }) as never;
  expect(messagesOf(await replay(graph, options))).toEqual([]);
  expect((await replay(graph, { ...options, run: ["price"] })).difference?.message).toBe(
    'In "price", step 1: The state key "total" gets another value.\nstate.total\n- 30\n+ 31',
  );
});
