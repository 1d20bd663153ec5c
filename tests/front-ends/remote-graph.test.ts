import { Command } from "@langchain/langgraph";
import { RemoteGraph } from "@langchain/langgraph/remote";
import { describe, expect, test } from "vitest";
import { eventually, newThread } from "../server/harness.ts";
import { GREETING, openDesk, WORKED } from "./desk.ts";

const say = (content: string) => ({ messages: [{ role: "user", content }] });
const textsOf = (state: unknown) =>
  (state as { messages: { content: string }[] }).messages.map(({ content }) => content);

async function all<T>(items: AsyncIterable<T>): Promise<T[]> {
  const list: T[] = [];
  for await (const item of items) list.push(item);
  return list;
}

describe.each(["desk", "office"])("RemoteGraph with the graph %s", (graphId) => {
  async function setUp() {
    const desk = await openDesk();
    const config = { configurable: { thread_id: await newThread(desk.client) } };
    const connect = () => new RemoteGraph({ graphId, url: desk.url, apiKey: "none" });
    return { ...desk, config, connect, remote: connect() };
  }

  test("streams a turn's tokens, and answers an approval", async () => {
    const { remote, config } = await setUp();
    const chunks = await all(await remote.stream(say("Hi."), { ...config, streamMode: "messages", subgraphs: true }));
    expect(chunks.length).toBeGreaterThan(1);
    expect(chunks.map((chunk) => (chunk as [unknown, [{ content: string }]])[1][0].content).join("")).toBe(GREETING);
    await expect(remote.invoke(say("Pay."), config)).rejects.toMatchObject({ name: "GraphInterrupt" });
    expect((await remote.getState(config)).tasks[0]?.interrupts).toMatchObject([{ value: "Pay Ada?" }]);
    expect(textsOf(await remote.invoke(new Command({ resume: "yes" }), config)).at(-1)).toBe("The tool said paid 1.");
  });

  test("streamEvents v3 gives each turn's own output, and answers an approval", async () => {
    const { remote, config } = await setUp();
    async function turn(input: unknown) {
      const run = await remote.streamEvents(input, { ...config, version: "v3" });
      const texts = textsOf(await run.output);
      return { texts, run };
    }
    const greeted = await turn(say("Hi."));
    expect(greeted.texts).toEqual(["Hi.", GREETING]);
    const asked = await turn(say("Pay."));
    await eventually(() => asked.run.interrupted).toBe(true);
    expect(asked.run.interrupts).toMatchObject([{ payload: "Pay Ada?" }]);
    const paid = await turn(new Command({ resume: "yes" }));
    expect(paid.texts.slice(2)).toEqual(["Pay.", "", "paid 1", "The tool said paid 1."]);
    for (const { run } of [greeted, asked, paid])
      await (run as unknown as { thread: { close(): Promise<void> } }).thread.close();
  });

  test("a run outlives its client, and another reads where it ended", async () => {
    const { remote, connect, config, started, finishWork } = await setUp();
    const leaving = new AbortController();
    const left = remote.invoke(say("Work."), { ...config, signal: leaving.signal }).catch(() => "left");
    await eventually(() => started.work).toBe(1);
    leaving.abort();
    await left;
    finishWork();
    const next = connect();
    await eventually(async () => textsOf((await next.getState(config)).values)).toEqual(WORKED);
  });

  test.each(["invoke", "streamEvents"])("%s follows a run through a restart of the server", async (method) => {
    const { remote, config, started, finishWork, restart } = await setUp();
    const run = method === "invoke" ? undefined : await remote.streamEvents(say("Work."), { ...config, version: "v3" });
    const output = run?.output ?? remote.invoke(say("Work."), config);
    await eventually(() => started.work).toBe(1);
    await restart();
    await eventually(() => started.work).toBe(2);
    finishWork();
    expect(textsOf(await output)).toEqual(WORKED);
    run?.abort();
  });
});
