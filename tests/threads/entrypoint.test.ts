import {
  Annotation,
  Command,
  createAgent,
  entrypoint,
  getPreviousState,
  interrupt,
  MemorySaver,
  START,
  StateGraph,
  task,
} from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import { scriptedModel } from "pawl/testing";
import { describe, expect, test } from "vitest";

const thread = { configurable: { thread_id: "t" } };
async function all(stream) {
  const chunks = [];
  for await (const chunk of await stream) chunks.push(chunk);
  return chunks;
}

describe.each([
  ["MemorySaver", () => new MemorySaver()],
  ["SqliteSaver", () => SqliteSaver.fromConnString(":memory:")],
])("an entrypoint on %s", (_, saver) => {
  test("pauses, keeps its finished tasks over a restart, and streams them", async () => {
    const checkpointer = saver();
    const paid = [];
    const pay = task("pay", async (cents: number) => paid.push(cents));
    const deploy = () =>
      entrypoint({ name: "order", checkpointer }, async (cents: number) => [await pay(cents), interrupt("Ship?")]);
    expect(await all(deploy().stream(5, thread))).toMatchObject([{ pay: 1 }, { __interrupt__: [{ value: "Ship?" }] }]);
    expect(await deploy().getState(thread)).toMatchObject({ values: null, next: ["order"] });
    expect(await all(deploy().stream(new Command({ resume: "yes" }), thread))).toEqual([
      { pay: 1, __metadata__: { cached: true } },
      { order: [1, "yes"] },
    ]);
    expect((await deploy().getState(thread)).values).toEqual([1, "yes"]);
    expect(paid).toEqual([5]);
  });

  test("gets what it saved, which it may change, and which an update or a fork replaces", async () => {
    const notes = entrypoint({ name: "notes", checkpointer: saver() }, async (added: string[]) => {
      const kept = getPreviousState<string[] | undefined>() ?? [];
      kept.push(...added.splice(0));
      return entrypoint.final({ value: kept.join(), save: kept });
    });
    await notes.invoke(["a"], thread);
    const { config: afterFirst } = await notes.getState(thread);
    expect(await notes.invoke(["b"], thread)).toBe("a,b");
    expect(await notes.invoke(["c"], afterFirst)).toBe("a,c");
    await notes.updateState(thread, ["x"]);
    expect(await notes.invoke(["y"], thread)).toBe("x,y");
  });

  test("called twice from a node keeps each call's own work, whatever their order on a restart", async () => {
    const started = [];
    const start = task("start", async (item: string) => void started.push(item));
    const ask = entrypoint("ask", async ({ item }: { item: string }) => {
      await start(item);
      return `${item}: ${interrupt(item)}`;
    });
    const items = ["tea", "cake"];
    const graph = new StateGraph(Annotation.Root({ said: Annotation }))
      .addNode("both", async () => ({ said: (await Promise.all(items.map((item) => ask.invoke({ item })))).sort() }))
      .addEdge(START, "both")
      .compile({ checkpointer: saver() });
    const { __interrupt__: open = [] } = await graph.invoke({}, thread);
    items.reverse();
    const resume = Object.fromEntries(open.map(({ id, value }) => [id, value === "tea" ? "yes" : "no"]));
    expect((await graph.invoke(new Command({ resume }), thread)).said).toEqual(["cake: no", "tea: yes"]);
    expect(started).toEqual(["tea", "cake"]);
  });
});

test("an entrypoint streams the tokens of an agent that it calls, and none of the agent's own bookkeeping", async () => {
  const middleware = [{ name: "after", afterModel: () => undefined }];
  const agent = createAgent({ model: scriptedModel(["Hello there."]), middleware });
  const chat = entrypoint(
    { name: "chat", checkpointer: new MemorySaver() },
    async (text: string) => (await agent.invoke({ messages: text })).messages.at(-1)?.text,
  );
  const chunks = await all(chat.stream("Hi", { ...thread, streamMode: ["messages", "updates"], subgraphs: true }));
  const of = (mode: string) => chunks.filter((chunk) => chunk[1] === mode).map((chunk) => chunk[2]);
  expect(of("messages").map(([{ text }]) => text)).toEqual(["Hello ", "there."]);
  expect(of("updates").flatMap(Object.keys)).toEqual(["agent", "chat"]);
});

test("a task's timeout applies to each try", async () => {
  let tries = 0;
  const retry = { maxAttempts: 2, initialInterval: 1, jitter: false };
  const slow = (options = {}) =>
    task({ name: "slow", timeout: 200, ...options }, () => (++tries % 2 ? new Promise(() => {}) : "done"));
  expect(await entrypoint("run", slow({ retry })).invoke(1)).toBe("done");
  await expect(entrypoint("run", slow()).invoke(1)).rejects.toMatchObject({ name: "NodeTimeoutError", node: "slow" });
});

test("a generator, a missing name and an unknown option are refused", () => {
  expect(() => entrypoint("steps", async function* () {})).toThrow("no generator");
  expect(() => entrypoint({} as never, () => 1)).toThrow("takes a name");
  expect(() => entrypoint({ name: "a", checkpoint: 1 } as never, () => 1)).toThrow("checkpointer");
});
