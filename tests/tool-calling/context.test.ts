import {
  Command,
  createReactAgent,
  getConfig,
  getContextVariable,
  getCurrentTaskInput,
  getStore,
  getWriter,
  InjectedState,
  InjectedStore,
  InjectedToolCallId,
  InMemoryStore,
  InvalidToolResultError,
  type LangGraphRunnableConfig,
  MessagesZodState,
  type RunEvent,
  START,
  StateGraph,
  ToolMessage,
  ToolNode,
  type ToolRuntime,
  tool,
} from "pawl";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { calling, clients, offered, server, wire } from "./clients.ts";
import { asking, lateFee, results } from "./library.ts";

const schema = z.object({});
const stateSchema = MessagesZodState.extend({ reader: z.string().optional() });
const contextSchema = z.object({ branch: z.string() });
type State = z.infer<typeof stateSchema>;
const card = { configurable: { card: "k-17" } };

describe.each(Object.entries(clients))("tools of an agent on %s", (_, llm) => {
  /** Has the model call each tool once, with `args`. */
  function agentCalling(tools: ToolNode["tools"], args: object = {}, store?: InMemoryStore) {
    server.script([calling(...tools.map(({ name }): [string, object] => [name, args])), "Done."]);
    return createReactAgent({ llm, tools, stateSchema, store });
  }

  test("read the run's configurable values", async () => {
    const agent = agentCalling([
      tool((_, config: LangGraphRunnableConfig) => config.configurable?.card, { name: "by_config", schema }),
      tool((_, runtime) => runtime.config.configurable?.card, { name: "by_runtime", schema }),
      tool(() => getConfig().configurable?.card, { name: "by_function", schema }),
    ]);
    expect(results((await agent.invoke({ messages: "My card?" }, card)).messages)).toEqual(["k-17", "k-17", "k-17"]);
  });

  test("read the state, which the model neither sees nor sets", async () => {
    const agent = agentCalling(
      [
        tool(({ state }) => state.reader, { name: "whole", schema: z.object({ state: InjectedState<State>() }) }),
        tool(({ who }) => who, { name: "one_key", schema: z.object({ who: InjectedState<string>("reader") }) }),
        tool((_, { state }: ToolRuntime<typeof stateSchema>) => state.reader, { name: "by_runtime", schema }),
        tool(() => (getContextVariable("currentState") as State).reader, { name: "by_variable", schema }),
        tool(() => getCurrentTaskInput<State>().reader, { name: "by_input", schema }),
      ],
      { who: "Mallory", state: { reader: "Mallory" } },
    );
    const { messages } = await agent.invoke({ messages: "Who am I?", reader: "Ines" });
    expect(results(messages)).toEqual(Array(5).fill("Ines"));
    expect(offered(0).flatMap((declared) => Object.keys(declared.schema.properties))).toEqual([]);
  });

  test("find a state key unset until something writes it", async () => {
    const who = tool(({ who }) => who ?? "A stranger", {
      name: "who",
      schema: z.object({ who: InjectedState("reader") }),
    });
    expect(results((await agentCalling([who]).invoke({ messages: "Who am I?" })).messages)).toEqual(["A stranger"]);
  });

  test.each([
    ["a ToolMessage", (id: string) => new ToolMessage("Noted", id)],
    ["an assistant message", () => ({ role: "assistant", content: "Noted" })],
  ])("update the state with a Command that holds %s", async (_, reply) => {
    const rename = tool(({ to, id }) => new Command({ update: { reader: to, messages: [reply(id)] } }), {
      name: "rename",
      schema: z.object({ to: z.string(), id: InjectedToolCallId() }),
    });
    const { reader, messages } = await agentCalling([rename], { to: "Ines" }).invoke({ messages: "I am Ines" });
    expect([reader, ...results(messages)]).toEqual(["Ines", "Noted"]);
    expect(wire(1)).toContain("Noted");
  });

  test("fail the run with a Command that does not answer the call", async () => {
    const rename = tool(() => new Command({ update: { reader: "Ines" } }), { name: "rename", schema });
    await expect(agentCalling([rename]).invoke({ messages: "I am Ines" })).rejects.toThrow(InvalidToolResultError);
  });

  test("read the store", async () => {
    const store = new InMemoryStore();
    await store.put(["cards"], "k-17", { likes: "poetry" });
    const read = async (from: LangGraphRunnableConfig["store"]) => (await from?.get(["cards"], "k-17"))?.value;
    const tools = [
      tool((_, config: LangGraphRunnableConfig) => read(config.store), { name: "by_config", schema }),
      tool(() => read(getStore()), { name: "by_function", schema }),
      tool((args) => read(args.store), { name: "injected", schema: z.object({ store: InjectedStore() }) }),
    ];
    const { messages } = await agentCalling(tools, {}, store).invoke({ messages: "What do I like?" });
    expect(results(messages)).toEqual(Array(3).fill('{"likes":"poetry"}'));
  });

  test("write to the store, where the caller finds it", async () => {
    const store = new InMemoryStore();
    const save = tool(({ profile }, runtime) => runtime.store?.put(["cards"], runtime.configurable.card, profile), {
      name: "save",
      schema: z.object({ profile: z.object({ likes: z.string() }) }),
    });
    await agentCalling([save], { profile: { likes: "maps" } }, store).invoke({ messages: "I like maps" }, card);
    expect((await store.get(["cards"], "k-17"))?.value).toEqual({ likes: "maps" });
  });

  test("write a bare string to the store", async () => {
    const store = new InMemoryStore();
    const save = tool(
      async (input, config: LangGraphRunnableConfig) => {
        if (!config.store) throw new Error("There is no store");
        await config.store.put(["cards"], config?.configurable?.card, input.note);
        return "Saved";
      },
      { name: "save", schema: z.object({ note: z.string() }) },
    );
    await agentCalling([save], { note: "Likes maps" }, store).invoke({ messages: "I like maps" }, card);
    expect((await store.get(["cards"], "k-17"))?.value).toBe("Likes maps");
  });
});

describe("tools in a graph of your own", () => {
  const graphOf = (tools: ToolNode["tools"], store?: InMemoryStore) =>
    new StateGraph(stateSchema, contextSchema)
      .addNode("tools", new ToolNode(tools))
      .addEdge(START, "tools")
      .compile({ store });
  const east = { context: { branch: "East" } };

  test("save to the store that the graph was compiled with", async () => {
    const store = new InMemoryStore();
    const note = tool(({ text }) => getStore()?.put(["notes"], "k-17", { text }), {
      name: "note",
      schema: z.object({ text: z.string() }),
    });
    await graphOf([note], store).invoke({ messages: [asking(["note", { text: "Prefers large print" }])] }, east);
    expect((await store.get(["notes"], "k-17"))?.value).toEqual({ text: "Prefers large print" });
  });

  test("get read-only context, the call's id, and where and for whom they run", async () => {
    let seen: ToolRuntime<State, typeof contextSchema> | undefined;
    const look = tool(
      (_, runtime: ToolRuntime<State, typeof contextSchema>) => {
        seen = runtime;
      },
      { name: "look", schema },
    );
    const serverInfo = { assistantId: "desk", graphId: "library" };
    await graphOf([look]).invoke({ messages: [asking(["look"])] }, { ...east, serverInfo });
    expect([seen?.context, seen?.toolCallId, seen?.serverInfo]).toEqual([east.context, "c0", serverInfo]);
    expect(seen?.executionInfo?.nodeAttempt).toBe(1);
    expect(Object.isFrozen(seen?.context)).toBe(true);
  });

  test("stream their progress", async () => {
    const scan = tool(
      (_, { writer }) => {
        writer("aisle 1");
        getWriter()?.("aisle 2");
      },
      { name: "scan", schema },
    );
    const chunks = await graphOf([scan]).invoke({ messages: [asking(["scan"])] }, { ...east, streamMode: "custom" });
    expect(chunks).toEqual(["aisle 1", "aisle 2"]);
  });

  test("are traced, with their arguments and their result or error", async () => {
    const events: RunEvent[] = [];
    const listeners = [
      { wants: (type: string) => type.startsWith("call:"), onEvent: (event: RunEvent) => events.push(event) },
    ];
    for (const days of [2, 400]) {
      await graphOf([lateFee]).invoke({ messages: [asking(["late_fee", { days, rate: 1 }])] }, { ...east, listeners });
    }
    expect(events).toMatchObject([
      { type: "call:start", kind: "tool", name: "late_fee", input: { days: 2 } },
      { type: "call:end", output: { content: "2" } },
      { type: "call:start", input: { days: 400 } },
      { type: "call:end", error: { message: "That book counts as lost" } },
    ]);
  });
});
