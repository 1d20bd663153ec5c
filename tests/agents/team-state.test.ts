import {
  Annotation,
  type AnyMiddleware,
  type BaseMessage,
  Command,
  createAgent,
  createHandoffTool,
  createMiddleware,
  createSupervisor,
  createSwarm,
  MemorySaver,
  modelCallLimitMiddleware,
  summarizationMiddleware,
  ToolMessage,
  tool,
  toolCallLimitMiddleware,
} from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import { scriptedModel } from "pawl/testing";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { answers, calls, hi, look, thread } from "./desk.ts";

const stateSchema = Annotation.Root({
  ticket: Annotation<string>(),
  notes: Annotation<string[]>({ reducer: (all, more) => [...all, ...more], default: () => [] }),
  total: Annotation<number>({ reducer: (sum, more) => sum + more, default: () => 0 }),
});

const writing = (name: string, update: object) =>
  tool(
    (_, { toolCallId }) =>
      new Command({ update: { ...update, messages: [new ToolMessage({ content: "ok", tool_call_id: toolCallId })] } }),
    { name },
  );
const file = writing("file", { ticket: "T-1", notes: ["filed"], total: 1 });
const to = (agentName: string) => createHandoffTool({ agentName });
const saved = () => ({ checkpointer: SqliteSaver.fromConnString(":memory:") });
const texts = (messages: BaseMessage[]): string[] => messages.map(({ text }) => text);
const saying = (text: string) => scriptedModel(() => text);
/** Makes the calls when a person has spoken last, and otherwise answers. */
const calling = (...names: string[]) =>
  scriptedModel((messages) =>
    messages.at(-1)?.type === "human" ? calls(...names.map((name): [string] => [name])) : "Done.",
  );

describe.each([
  ["in an earlier step", [calls(["file"]), calls(["transfer_to_fees"])]],
  ["in the same reply", [calls(["file"], ["transfer_to_fees"])]],
])("what an agent writes %s as its handoff arrives once", (_, script) => {
  const input = { ...hi, notes: ["given"], total: 5 };
  const expected = { ticket: "T-1", notes: ["given", "filed"], total: 6 };
  const fees = () => createAgent({ name: "fees", model: saying("Paid."), stateSchema });
  const desk = () =>
    createAgent({ name: "desk", model: scriptedModel(script), tools: [file, to("fees")], stateSchema });

  test("in a swarm", async () => {
    const team = createSwarm({ agents: [desk(), fees()], defaultActiveAgent: "desk", stateSchema });
    expect(await team.compile(saved()).invoke(input, thread)).toMatchObject(expected);
  });

  test("from a supervisor", async () => {
    const model = scriptedModel([...script, "Done."]);
    const team = createSupervisor({ agents: [fees()], model, tools: [file], stateSchema });
    expect(await team.compile(saved()).invoke(input, thread)).toMatchObject(expected);
  });

  test("from a supervised agent", async () => {
    const team = createSupervisor({ agents: [desk(), fees()], model: calling("transfer_to_desk"), stateSchema });
    expect(await team.compile(saved()).invoke(input, thread)).toMatchObject(expected);
  });
});

describe("a handoff that a tool writes by hand", () => {
  async function handOver(script: object[], params: object = {}) {
    const leave = tool(() => new Command({ graph: Command.PARENT, goto: "fees", ...params }), { name: "leave" });
    const model = scriptedModel(script as never);
    const desk = createAgent({ name: "desk", model, tools: [file, leave], stateSchema });
    const agents = [desk, createAgent({ name: "fees", model: saying("Paid."), stateSchema })];
    const team = createSwarm({ agents, defaultActiveAgent: "desk", stateSchema }).compile(saved());
    return team.invoke({ ...hi, notes: ["given"], total: 5 }, thread);
  }
  const [earlier, together] = [[calls(["file"]), calls(["leave"])], [calls(["file"], ["leave"])]];

  test.each([[earlier], [together]])("gives the parent the agent's updates once", async (script) => {
    expect(await handOver(script)).toMatchObject({ ticket: "T-1", notes: ["given", "filed"], total: 6 });
  });

  test.each([[earlier], [together]])("adds to what the agent has written to the same key", async (script) => {
    expect(await handOver(script, { update: { total: 10 } })).toMatchObject({ ticket: "T-1", total: 16 });
  });

  test("chooses the messages that the parent gets", async () => {
    const { messages } = await handOver(earlier, { update: { messages: "About fees." } });
    expect(texts(messages)).toEqual(["hi", "About fees.", "Paid."]);
  });

  test("keeps earlier updates back with withWrites: false", async () => {
    expect(await handOver(earlier, { withWrites: false })).toMatchObject({ notes: ["given"], total: 5 });
  });
});

test("of two supervised agents that work at once, one may write a key that both have", async () => {
  const agents = [
    createAgent({ name: "a", model: scriptedModel([calls(["file"]), "Filed."]), tools: [file], stateSchema }),
    createAgent({ name: "b", model: saying("Idle."), stateSchema }),
  ];
  const team = createSupervisor({ agents, model: calling("transfer_to_a", "transfer_to_b"), stateSchema });
  const state = await team.compile(saved()).invoke({ ...hi, ticket: "none", total: 5 }, thread);
  expect(state).toMatchObject({ ticket: "T-1", notes: ["filed"], total: 6 });
});

function summaries(messages = 10) {
  const writer = saying("Short.");
  return {
    writer,
    middleware: [summarizationMiddleware({ model: writer, trigger: { messages }, keep: { messages: 2 } })],
  };
}

describe("summaries", () => {
  type Runnable = { invoke(input: typeof hi, config: typeof thread): Promise<{ messages: BaseMessage[] }> };
  const memory = () => ({ checkpointer: new MemorySaver() });
  const member = (name: string, middleware: AnyMiddleware[] = []) =>
    createAgent({ name, model: saying("Noted."), middleware });

  async function talk(build: (middleware: AnyMiddleware[]) => Runnable) {
    const { writer, middleware } = summaries();
    const graph = build(middleware);
    let messages: BaseMessage[] = [];
    for (let turn = 0; turn < 30; turn++) ({ messages } = await graph.invoke({ messages: `Question ${turn}` }, thread));
    return { history: texts(messages), written: writer.calls.length };
  }

  test("in a swarm and in a supervisor are those of the agent alone", async () => {
    const alone = await talk((middleware) => createAgent({ model: saying("Noted."), middleware, ...memory() }));
    const swarm = await talk((middleware) =>
      createSwarm({ agents: [member("a", middleware)], defaultActiveAgent: "a" }).compile(memory()),
    );
    const supervisor = await talk((middleware) =>
      createSupervisor({ agents: [member("a")], model: saying("Noted."), middleware }).compile(memory()),
    );
    expect([swarm, supervisor]).toEqual([alone, alone]);
  });

  const supervised = (outputMode: "last_message" | "full_history") => (middleware: AnyMiddleware[]) =>
    createSupervisor({ agents: [member("a", middleware)], model: calling("transfer_to_a"), outputMode }).compile(
      memory(),
    );

  test.each<[string, (middleware: AnyMiddleware[]) => Runnable]>([
    ["a supervised agent that adds its last message", supervised("last_message")],
    ["a supervised agent that adds its full history", supervised("full_history")],
    [
      "a supervisor that hands over",
      (middleware) =>
        createSupervisor({ agents: [member("a")], model: calling("transfer_to_a"), middleware }).compile(memory()),
    ],
    [
      "swarm members that hand over",
      (middleware) => {
        const passing = (name: string, other: string) =>
          createAgent({ name, model: calling(`transfer_to_${other}`), tools: [to(other)], middleware });
        return createSwarm({ agents: [passing("a", "b"), passing("b", "a")], defaultActiveAgent: "a" }).compile(
          memory(),
        );
      },
    ],
  ])("by %s keep the thread short", async (_, build) => {
    const { history, written } = await talk(build);
    expect(history.length).toBeLessThan(16);
    expect(written).toBeLessThan(30);
    expect(history.filter((text) => text.includes("Short."))).toEqual([history[0]]);
    expect(history.at(-1)).toBe("Done.");
  });

  test.each([["a"], ["b"], ["ab"]])("by %s, of two agents that work at once, drop no reply", async (who) => {
    const agents = ["a", "b"].map((name) =>
      createAgent({
        name,
        model: saying(`From ${name}.`),
        middleware: who.includes(name) ? summaries(4).middleware : [],
      }),
    );
    const model = calling("transfer_to_a", "transfer_to_b");
    const desk = createAgent({ name: "desk", model, tools: [to("a"), to("b")] });
    const teams: Runnable[] = [
      createSwarm({ agents: [desk, ...agents], defaultActiveAgent: "desk" }).compile(saved()),
      createSupervisor({ agents, model }).compile(saved()),
    ];
    for (const team of teams) {
      const history = texts((await team.invoke({ messages: ["one", "two", "three"] as never }, thread)).messages);
      expect(history).toEqual(expect.arrayContaining(["From a.", "From b.", expect.stringContaining("Short.")]));
      expect(history).not.toContain("one");
    }
  });
});

describe("private middleware state", () => {
  const limit = (threadLimit: number) => [modelCallLimitMiddleware({ threadLimit })];

  test("lasts across turns and handoffs in a swarm, for each agent apart, and stays out of the output", async () => {
    const [first, second] = [calling("transfer_to_b"), calling("transfer_to_a")];
    const agents = [
      createAgent({ name: "a", model: first, tools: [to("b")], middleware: limit(3) }).withConfig({ tags: ["a"] }),
      createAgent({ name: "b", model: second, tools: [to("a")], middleware: limit(100) }),
    ];
    const team = createSwarm({ agents, defaultActiveAgent: "a" }).compile(saved());
    for (let turn = 0; turn < 5; turn++) await team.invoke(hi, thread);
    const state = await team.invoke(hi, thread);
    expect([first.calls.length, second.calls.length, Object.keys(state).sort()]).toEqual([
      3,
      4,
      ["activeAgent", "messages"],
    ]);
    expect(state.messages.at(-1)?.text).toContain("limit of 3 model calls for this thread");
  });

  test("lasts in a supervisor and in its agents", async () => {
    const [lead, model] = [calling("transfer_to_a"), saying("Noted.")];
    const agents = [createAgent({ name: "a", model, middleware: limit(2) })];
    const team = createSupervisor({ agents, model: lead, middleware: limit(7) }).compile(saved());
    for (let turn = 0; turn < 6; turn++) await team.invoke(hi, thread);
    expect([lead.calls.length, model.calls.length]).toEqual([7, 2]);
  });

  test("limits a member's tool calls over the thread", async () => {
    const middleware = [toolCallLimitMiddleware({ threadLimit: 1 })];
    const agents = [createAgent({ name: "a", model: calling("look"), tools: [look], middleware })];
    const team = createSwarm({ agents, defaultActiveAgent: "a" }).compile(saved());
    await team.invoke(hi, thread);
    expect(answers((await team.invoke(hi, thread)).messages)).toEqual(["seen", expect.stringContaining("Not run")]);
  });

  test("keeps what a tool wrote beside a handoff", async () => {
    const seen: unknown[] = [];
    const marker = createMiddleware({
      name: "marker",
      stateSchema: z.object({ _mark: z.string().optional() }),
      tools: [writing("mark", { _mark: "set" })],
      beforeAgent: ({ _mark }) => void seen.push(_mark),
    });
    const agents = [
      createAgent({ name: "a", model: calling("mark", "transfer_to_b"), tools: [to("b")], middleware: [marker] }),
      createAgent({ name: "b", model: scriptedModel([calls(["transfer_to_a"])]), tools: [to("a")] }),
    ];
    await createSwarm({ agents, defaultActiveAgent: "a" }).compile(saved()).invoke(hi, thread);
    expect(seen).toEqual([undefined, "set"]);
  });
});
