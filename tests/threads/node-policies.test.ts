import {
  Annotation,
  Command,
  createAgent,
  entrypoint,
  getConfig,
  InMemoryCache,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  Send,
  START,
  StateGraph,
  task,
} from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import { scriptedModel } from "pawl/testing";
import { describe, expect, test, vi } from "vitest";

const State = Annotation.Root({
  log: Annotation<string[]>({ reducer: (log, more) => [...log, ...more], default: () => [] }),
  item: Annotation<string>,
});
const on = (thread_id: string) => ({ configurable: { thread_id } });
const forever = () => new Promise<never>(() => {});

const graphOf = (work, options, compile = {}) =>
  new StateGraph(State)
    .addNode("work", work, options)
    .addNode("ship", () => ({ log: ["shipped"] }))
    .addEdge(START, "work")
    .addEdge("work", "ship")
    .compile(compile);

describe("an error handler", () => {
  const declined = () => {
    throw new RangeError("Declined");
  };

  test("runs after the last attempt, in place of the node's edges", async () => {
    const work = vi.fn(declined);
    const errorHandler = (state, { node, error }) => ({ log: [`${node} ${error.message} ${state.item}`] });
    const retryPolicy = { maxAttempts: 2, initialInterval: 1 };
    const graph = graphOf(work, { errorHandler, retryPolicy }, { checkpointer: new MemorySaver() });
    const chunks = await graph.invoke({ item: "tea" }, { ...on("t"), streamMode: "updates" });
    expect(chunks).toEqual([{ __error_handler__work: { log: ["work Declined tea"] } }]);
    expect(work).toHaveBeenCalledTimes(2);
    const before = await graph.getState((await graph.getState(on("t"))).parentConfig);
    expect(before.tasks[0]?.error).toEqual({ name: "RangeError", message: "Declined" });
  });

  test("goes on after its interrupt and a restart, and the node does not run again", async () => {
    const checkpointer = SqliteSaver.fromConnString(":memory:");
    const booked = [];
    const book = task("book", async (cents: number) => void booked.push(cents));
    const work = vi.fn(async () => (await book(5)) ?? declined());
    async function errorHandler(_, { error }) {
      await book(-5);
      return new Command({ goto: "ship", update: { log: [`${error.name} ${interrupt("Ship anyway?")}`] } });
    }
    const deploy = () => graphOf(work, { errorHandler }, { checkpointer });
    await deploy().invoke({}, on("t"));
    expect((await deploy().invoke(new Command({ resume: "yes" }), on("t"))).log).toEqual(["RangeError yes", "shipped"]);
    expect([booked, work.mock.calls.length]).toEqual([[5, -5], 1]);
  });

  test("that throws fails the run, and continuing tries the node again", async () => {
    const work = vi
      .fn()
      .mockImplementationOnce(declined)
      .mockReturnValue({ log: ["paid"] });
    const errorHandler = (_, { error }) => Promise.reject(error);
    const graph = graphOf(work, { errorHandler }, { checkpointer: new MemorySaver() });
    await expect(graph.invoke({}, on("t"))).rejects.toThrow("Declined");
    expect((await graph.invoke(null, on("t"))).log).toEqual(["paid", "shipped"]);
  });

  test("gets a timeout, but no pause, cancel or mismatch", async () => {
    const errorHandler = vi.fn((_, { error }) => ({ log: [error.name] }));
    expect((await graphOf(forever, { errorHandler, timeout: 5 }).invoke({})).log).toEqual(["NodeTimeoutError"]);
    await expect(graphOf(forever, { errorHandler }).invoke({}, { timeout: 5 })).rejects.toThrow("did not finish");
    let amount = 0;
    const pay = task("pay", async (cents: number) => cents);
    const work = async () => ({ log: [`${await pay(++amount)} ${interrupt("Sure?")}`] });
    const graph = graphOf(work, { errorHandler }, { checkpointer: new MemorySaver() });
    await graph.invoke({}, on("t"));
    await expect(graph.invoke(new Command({ resume: 1 }), on("t"))).rejects.toMatchObject({ code: "REPLAY_MISMATCH" });
    expect(errorHandler).toHaveBeenCalledOnce();
  });
});

describe("a cachePolicy", () => {
  test("shares a result between equal inputs, but not between contexts, until the cache is cleared", async () => {
    const work = vi.fn((state, { context }) => ({ log: [`${context.user} ${state.item}`] }));
    const graph = graphOf(work, { cachePolicy: true }, { cache: new InMemoryCache() });
    const ask = async (user: string, item = "tea") => (await graph.invoke({ item }, { context: { user } })).log[0];
    expect([await ask("ada"), await ask("ada"), await ask("bo"), await ask("ada", "cake")]).toEqual([
      "ada tea",
      "ada tea",
      "bo tea",
      "ada cake",
    ]);
    expect(work).toHaveBeenCalledTimes(3);
    await graph.clearCache();
    await ask("ada");
    expect(work).toHaveBeenCalledTimes(4);
  });

  test.each(["node", "task"])("of a %s shares between threads, but not between configurables", async (kind) => {
    const greet = vi.fn(() => ({ log: [getConfig().configurable.user] }));
    const options = { cachePolicy: true };
    const compile = { cache: new InMemoryCache(), checkpointer: new MemorySaver() };
    const cached = task({ name: "greet", ...options }, greet);
    const graph = kind === "node" ? graphOf(greet, options, compile) : graphOf(() => cached(), {}, compile);
    const ask = async (thread_id: string, user: string) =>
      (await graph.invoke({}, { configurable: { thread_id, run_id: thread_id, user } })).log[0];
    expect([await ask("1", "ada"), await ask("2", "bo"), await ask("3", "ada")]).toEqual(["ada", "bo", "ada"]);
    expect(greet).toHaveBeenCalledTimes(2);
  });

  test.each(["in the node", "by a factory"])("does not mix up tasks made %s from the same code", async (where) => {
    const make = (item: string) => task({ name: `price ${where}`, cachePolicy: true }, () => item);
    const made = where === "by a factory" ? { tea: make("tea"), cake: make("cake") } : {};
    const work = async ({ item }) => ({ log: [await (made[item] ?? make(item))()] });
    const graph = graphOf(work, {}, { cache: new InMemoryCache() });
    for (const item of ["tea", "cake"]) expect((await graph.invoke({ item })).log[0]).toBe(item);
  });

  test("never gives one thread what followed from another's answer", async () => {
    const child = graphOf(() => ({ log: [interrupt("Pay?")] }), {});
    const graph = graphOf(
      child,
      { cachePolicy: true },
      { cache: new InMemoryCache(), checkpointer: new MemorySaver() },
    );
    await graph.invoke({}, on("a"));
    await graph.invoke(new Command({ resume: "yes" }), on("a"));
    expect((await graph.invoke({}, on("b"))).__interrupt__).toHaveLength(1);
  });

  test("never gives one thread what followed from another's edit at a breakpoint", async () => {
    const child = graphOf((state) => ({ log: [state.item] }), {}, { interruptBefore: ["work"] });
    const options = { cache: new InMemoryCache(), checkpointer: new MemorySaver() };
    const graph = graphOf(child, { cachePolicy: true }, options);
    await graph.invoke({ item: "tea" }, on("a"));
    await graph.updateState((await graph.getState(on("a"), { subgraphs: true })).tasks[0].state.config, {
      item: "gin",
    });
    expect((await graph.invoke(null, on("a"))).log).toContain("gin");
    expect((await graph.invoke({ item: "tea" }, on("b"))).log).toEqual([]);
  });

  test("tells functions and private state apart", async () => {
    class Account {
      #owner: string;
      constructor(owner: string) {
        this.#owner = owner;
      }
      owner = () => this.#owner;
    }
    const work = vi.fn((_state, { context }) => ({ log: [context.account.owner()] }));
    const graph = graphOf(work, { cachePolicy: true }, { cache: new InMemoryCache() });
    const ask = async (account) => (await graph.invoke({}, { context: { account } })).log[0];
    const ada = new Account("ada");
    const accounts = [ada, new Account("bo"), { owner: () => "cy" }, { owner: () => "di" }, ada];
    const owners = [];
    for (const account of accounts) owners.push(await ask(account));
    expect(owners).toEqual(["ada", "bo", "cy", "di", "ada"]);
    expect(work).toHaveBeenCalledTimes(4);
  });

  test.each(["reply", "whole history", "agent"])(
    "holds only the new messages of a node that gives a %s",
    async (kind) => {
      const reply = vi.fn(() => "Paris");
      const model = scriptedModel(reply);
      const answer = async ({ messages }) => ({
        messages: [...(kind === "reply" ? [] : messages), await model.invoke(messages)],
      });
      const cachePolicy = { keyFunc: ([state]) => state.messages.at(-1).text };
      const graph = new StateGraph(MessagesAnnotation)
        .addNode("answer", kind === "agent" ? createAgent({ model }) : answer, { cachePolicy })
        .addEdge(START, "answer")
        .compile({ cache: new InMemoryCache(), checkpointer: new MemorySaver() });
      const ask = async (thread: string, ...messages: string[]) =>
        (await graph.invoke({ messages }, on(thread))).messages.map(({ text }) => text);
      await ask("a", "My secret", "Capital?");
      expect(await ask("a", "Capital?")).toEqual(["My secret", "Capital?", "Paris", "Capital?", "Paris"]);
      expect(await ask("b", "Capital?")).toEqual(["Capital?", "Paris"]);
      expect(reply).toHaveBeenCalledTimes(1);
    },
  );

  test("leaves out the keys that a subgraph only hands back", async () => {
    const graph = graphOf(
      graphOf(() => ({}), {}),
      { cachePolicy: { keyFunc: () => "k" } },
      { cache: new InMemoryCache() },
    );
    await graph.invoke({ item: "ada's" });
    expect((await graph.invoke({ item: "bo's" })).item).toBe("bo's");
  });

  test.each(["get", "set"])("runs a node once when the cache's %s fails", async (method) => {
    const warned = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    const cache = Object.assign(new InMemoryCache(), { [method]: () => Promise.reject(new Error("Cache is down")) });
    const work = vi.fn(() => ({ log: ["worked"] }));
    const graph = graphOf(work, { cachePolicy: true, retryPolicy: { initialInterval: 1 } }, { cache });
    expect((await graph.invoke({})).log).toEqual(["worked", "shipped"]);
    expect(work).toHaveBeenCalledTimes(1);
    expect(warned.mock.calls[0][0]).toContain("Cache is down");
    warned.mockRestore();
  });

  test("keeps two tasks of one name apart", async () => {
    const user = task({ name: "fetch", cachePolicy: true }, (id: number) => `user ${id}`);
    const order = task({ name: "fetch", cachePolicy: true }, (id: number) => `order ${id}`);
    const cache = new InMemoryCache();
    expect(await entrypoint({ name: "users", cache }, (id: number) => user(id)).invoke(1)).toBe("user 1");
    expect(await entrypoint({ name: "orders", cache }, (id: number) => order(id)).invoke(1)).toBe("order 1");
  });

  test.each([true, false])(
    "keeps the nodes of two subgraphs apart in their parent's cache (named: %s)",
    async (named) => {
      const child = (name: string) =>
        graphOf(() => ({ log: [name] }), { cachePolicy: { keyFunc: () => "k" } }, named ? { name } : {});
      const both = entrypoint({ name: "both", cache: new InMemoryCache() }, async () => [
        (await child("a").invoke({})).log[0],
        (await child("b").invoke({})).log[0],
      ]);
      expect(await both.invoke(1)).toEqual(["a", "b"]);
    },
  );

  test("of a task expires, gives copies, and makes room", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const look = vi.fn(async (item: string) => ({ item, tags: [] }));
    const cached = task({ name: "look", cachePolicy: { ttl: 60 } }, look);
    const flow = entrypoint({ name: "flow", cache: new InMemoryCache({ maxEntries: 2 }) }, async (item: string) =>
      (await cached(item)).tags.push("seen"),
    );
    const callsAfter = async (...items: string[]) => {
      for (const item of items) expect(await flow.invoke(item)).toBe(1);
      return look.mock.calls.length;
    };
    expect(await callsAfter("a", "a", "b", "a")).toBe(2);
    expect(await callsAfter("c", "a")).toBe(3);
    expect(await callsAfter("b")).toBe(4);
    vi.setSystemTime(Date.now() + 61_000);
    expect(await callsAfter("b")).toBe(5);
    vi.useRealTimers();
  });

  test("without a cache is refused", async () => {
    await expect(graphOf(() => ({}), { cachePolicy: true }).invoke({})).rejects.toThrow("no cache");
  });
});

test("a Send's own timeout is saved with it", async () => {
  const graph = new StateGraph(State)
    .addNode("slow", forever)
    .addConditionalEdges(START, () => new Send("slow", {}, { timeout: 5 }))
    .compile({ checkpointer: SqliteSaver.fromConnString(":memory:"), interruptBefore: ["slow"] });
  await graph.invoke({}, on("t"));
  await expect(graph.invoke(null, on("t"))).rejects.toMatchObject({ name: "NodeTimeoutError", timeout: 5 });
});

test("an entrypoint that is a node hands off with a Command for its parent", async () => {
  const route = entrypoint(
    "route",
    () => new Command({ graph: Command.PARENT, goto: "ship", update: { item: "tea" } }),
  );
  const graph = new StateGraph(State)
    .addNode("route", route, { ends: ["ship"] })
    .addNode("ship", ({ item }) => ({ log: [item] }))
    .addEdge(START, "route")
    .compile();
  expect((await graph.invoke({})).log).toEqual(["tea"]);
});
