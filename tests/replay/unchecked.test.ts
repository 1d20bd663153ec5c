import { execFile } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { promisify } from "node:util";
import { MemorySaver, MessagesAnnotation, START, StateGraph } from "pawl";
import { replay, replayThreads } from "pawl/testing";
import { expect, onTestFinished, test } from "vitest";

const oneNode = (work: () => unknown, checkpointer: MemorySaver | false) =>
  new StateGraph(MessagesAnnotation)
    .addNode("work", async () => void (await work()), { runsInReplay: true })
    .addEdge(START, "work")
    .compile({ checkpointer });

async function replayed(work: () => unknown) {
  const graph = oneNode(work, new MemorySaver());
  await graph.invoke({ messages: "hi" }, { configurable: { thread_id: "t" } });
  const report = await replay(graph, { threadId: "t" });
  expect([report.differences, (await replayThreads(graph)).passed]).toEqual([[], report.passed]);
  return [report.passed, ...report.skipped.map(({ reason }) => reason)];
}

test("a replay passes if all was checked and nothing differs", async () => {
  expect(await replayed(() => "nothing")).toEqual([true]);
});

test.each([
  ["saves nothing", false, {}],
  ["has its own thread", new MemorySaver(), { configurable: { thread_id: "own" } }],
] as const)("a replay does not pass a node that calls a graph that %s", async (_, checkpointer, config) => {
  const child = oneNode(() => "nothing", checkpointer);
  expect(await replayed(() => child.invoke({ messages: "hi" }, config))).toEqual([
    false,
    expect.stringContaining("does not save to this thread"),
  ]);
});

test("a replay does not pass a node that starts a program", async () => {
  expect(await replayed(() => promisify(execFile)(process.execPath, ["-v"]))).toEqual([
    false,
    expect.stringContaining("another program"),
  ]);
});

test("a replay does not pass a node that sends on an open connection, as a database client does", async () => {
  const server = createServer((peer) => peer.pipe(peer)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const socket = connect((server.address() as AddressInfo).port, "127.0.0.1");
  onTestFinished(() => void [socket.destroy(), server.close()]);
  await once(socket, "connect");
  expect(await replayed(() => socket.write("query") && once(socket, "data"))).toEqual([
    false,
    expect.stringContaining("network connection"),
  ]);
});
