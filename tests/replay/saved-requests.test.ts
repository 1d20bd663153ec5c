import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  type BaseMessage,
  CheckpointCodec,
  chatModel,
  createMiddleware,
  entrypoint,
  getPreviousState,
  HumanMessage,
  InMemoryStore,
  type Loose,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import { replay, savedModelCalls, scriptedModel } from "pawl/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { callingModel, chat, config, messagesOf, PROMPT, shopAgent } from "./shop.ts";

const said = (messages: readonly BaseMessage[]) =>
  messages.map((one: Loose) => [one.type, one.content, one.tool_calls]);
const wrapping = (wrapModelCall: Loose[string]) => [createMiddleware({ name: "wrap", wrapModelCall })];

async function storedText(saver: MemorySaver): Promise<string> {
  const codec = new CheckpointCodec();
  const steps = await saver.list("t", "", { limit: 1000 });
  return steps.flatMap(({ checkpoint, log }) => [checkpoint, ...log].map((item) => codec.encode(item))).join("\n");
}

test("each call's messages, tools, settings and reply can be read back without the graph", async () => {
  const model = callingModel();
  const reminds = wrapping((request: Loose, handler: Loose[string]) =>
    handler({ ...request, messages: [new HumanMessage("Mind the rules."), ...request.messages.slice(-3)] }),
  );
  const calls = await savedModelCalls(
    await chat(shopAgent({ model: chatModel(model, { temperature: 0.5 }) }, reminds)),
    "t",
  );
  expect(calls.map(({ messages }) => said(messages))).toEqual(model.calls.map(({ messages }) => said(messages)));
  expect(calls[3]).toMatchObject({
    node: "agent",
    settings: { provider: "scripted", model: "scripted", temperature: 0.5 },
    tools: [{ name: "refund", description: "Refunds an order.", schema: model.calls[3]?.tools[0]?.schema }],
    reply: { content: "Done: Refunded B2." },
  });
});

test("a call that failed keeps its request", async () => {
  const checkpointer = new MemorySaver();
  const agent = shopAgent({ model: scriptedModel([new Error("Too long.")]) });
  await expect(agent.invoke({ messages: "Hi" }, { ...config, checkpointer })).rejects.toThrow();
  const [call] = await savedModelCalls(checkpointer, "t");
  expect(call).toMatchObject({ messages: [{ content: PROMPT }, { content: "Hi" }], error: { message: "Too long." } });
});

test("a turn that calls a model takes as many commits and records as one that does not", async () => {
  async function saves(graph: Loose): Promise<number[]> {
    const saver = new MemorySaver();
    const [acquire, counts] = [saver.acquire.bind(saver), { commits: 0, entries: 0 }];
    vi.spyOn(saver, "acquire").mockImplementation(async (...args) => {
      const lease = await acquire(...args);
      const stage: typeof lease.stage = (entries) => {
        counts.entries += entries.length;
        lease.stage(entries);
      };
      return { ...lease, stage, commit: () => void (++counts.commits && lease.commit()) };
    });
    await graph.invoke({ messages: "Hi" }, { ...config, checkpointer: saver });
    return Object.values(counts);
  }
  const plain = new StateGraph(MessagesAnnotation)
    .addNode("agent", () => ({ messages: "Hello." }))
    .addEdge(START, "agent");
  expect(await saves(shopAgent({ model: scriptedModel(["Hello."]) }))).toEqual(await saves(plain.compile()));
});

const wordy = (nth: number) =>
  Array.from({ length: 30 }, (_, word) => ((nth + 1) * 7919 * (word + 3)).toString(36)).join(" ");
const talker = () => scriptedModel((messages) => wordy(messages.length + 5000), { record: false });
const shouting = wrapping((request: Loose, handler: Loose[string]) =>
  handler({
    ...request,
    messages: request.messages.map(({ type, text }: Loose) => ({ role: type, content: text.toUpperCase() })),
  }),
);

function chatInEntrypoint(): Loose {
  const model = talker();
  return entrypoint("chat", async ({ messages }: Loose) => {
    const history = [...(getPreviousState<BaseMessage[]>() ?? []), new HumanMessage(messages)];
    return entrypoint.final({ save: [...history, await model.invoke(history)] });
  });
}

test.each<[string, () => Loose]>([
  ["an agent with a long prompt", () => shopAgent({ model: talker(), prompt: wordy(0).repeat(50) })],
  ["middleware that rewrites every message", () => shopAgent({ model: talker() }, shouting)],
  ["an entrypoint with a history of its own", chatInEntrypoint],
])("storage grows in step with the conversation for %s", async (_, build) => {
  const folder = mkdtempSync(join(tmpdir(), "pawl-replay-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [graph, file, sizes] = [build(), join(folder, "threads.db"), [] as number[]];
  for (let turn = 0; turn < 160; ) {
    const checkpointer = SqliteSaver.fromConnString(file, { synchronous: "normal" });
    for (const end = turn + 40; turn < end; turn++)
      await graph.invoke({ messages: wordy(turn) }, { ...config, checkpointer });
    if (turn === 160) expect(messagesOf(await replay(graph as never, { threadId: "t", checkpointer }))).toEqual([]);
    await checkpointer.close();
    sizes.push(readFileSync(file).length);
  }
  const [a = 0, b = 0, c = 0, d = 0] = sizes;
  // A copy of each request would make the last quarter more than twice the second.
  expect((d - c) / (b - a)).toBeLessThan(1.5);
  expect(d / 160).toBeLessThan(8000);
});

test("no value of the context, and no credential, is saved with a request, a read or an error", async () => {
  class Account {
    readonly plan = { name: "platinum-plan" };
  }
  const context = { token: 'tok "en"/é 123', pin: 4711, user: { names: ["Ada"] }, account: new Account(), lang: "en" };
  const [store, seen] = [new InMemoryStore(), [] as string[]];
  const model = scriptedModel(([system]) =>
    seen.push(system?.text ?? "") === 1 ? new Error(`Bad ${context.token}`) : "Hello.",
  );
  const prompt = async ({ messages }: Loose, { context: given, configurable }: Loose) => {
    await store.get(["users", given.user.names[0]], "notes");
    const forms = [
      JSON.stringify(given),
      encodeURIComponent(given.token),
      given.token.toUpperCase(),
      configurable.tenant,
    ];
    return [["system", `${forms.join(" ")} Be gentle. ⟦context.pin⟧`], ...messages];
  };
  const options = {
    headers: { "x-key": "header-secret" },
    providerOptions: { acme: { apiKey: "key-secret", user: "user-secret" } },
  };
  const retries = wrapping((request: Loose, handler: Loose[string]) => handler(request).catch(() => handler(request)));
  const agent = shopAgent({ model: chatModel(model, options), prompt }, retries);
  const configurable = { tenant: "tenant-secret" };
  const saver = await chat(agent, { context, configurable: { ...config.configurable, ...configurable } });

  const stored = await storedText(saver);
  expect(stored).not.toMatch(/tok |tok%|\b4711\b|\bAda\b|platinum|-secret/i);
  expect(stored).toContain("Be gentle.");
  expect((await savedModelCalls(saver, "t"))[0]?.messages[0]?.text).toContain('"names":["⟦context.user.names.0⟧"]');
  const calls = await savedModelCalls(saver, "t", { context, configurable });
  expect(calls.map(({ messages }) => messages[0]?.text)).toEqual(seen);
  expect(
    messagesOf(await replay(agent as never, { threadId: "t", checkpointer: saver, context, configurable })),
  ).toEqual([]);
});

test("a context with too many values to look for keeps every text of a request out of the thread", async () => {
  const context = { names: Array.from({ length: 3000 }, (_, nth) => `name-${nth}`) };
  const agent = shopAgent({
    prompt: ({ messages }: Loose, runtime: Loose) => [["system", runtime.context.names.at(-1)], ...messages],
  });
  const checkpointer = await chat(agent, { context });
  expect(await storedText(checkpointer)).not.toContain("name-2999");
  const { differences, skipped } = await replay(agent as never, { threadId: "t", checkpointer, context });
  expect([differences, skipped[0]?.reason]).toEqual([[], expect.stringContaining("too many values")]);
});

test("a reply that no saver could store does not fail a node that keeps only its text", async () => {
  const model = scriptedModel([
    { content: "Hello.", response_metadata: { abort: () => undefined, at: new WeakMap() } },
  ]);
  const graph = entrypoint(
    { name: "ask", checkpointer: new MemorySaver() },
    async () => (await model.invoke("Hi")).text,
  );
  expect(await graph.invoke({}, config)).toBe("Hello.");
  expect(await replay(graph, { threadId: "t" })).toMatchObject({ differences: [], modelCalls: 1 });
});
