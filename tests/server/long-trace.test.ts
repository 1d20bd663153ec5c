import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SqlSaver } from "@pawl/savers";
import { Annotation, START, StateGraph } from "pawl";
import { createServer } from "pawl/server";
import { SqliteSaver } from "pawl/sqlite";
import { expect, it, onTestFinished, vi } from "vitest";
import { stateAt } from "../../packages/trace/src/format.ts";

const State = Annotation.Root({ log: Annotation<object[]>({ reducer: (a, b) => [...a, ...b], default: () => [] }) });
const graph = new StateGraph(State)
  .addNode("note", ({ log }) => ({ log: [{ count: log.length }] }))
  .addEdge(START, "note")
  .compile();

async function chatOf(turns: number, db = ":memory:") {
  const server = await createServer({ graphs: { graph }, db });
  onTestFinished(() => server.close({ graceMs: 0 }));
  async function send(path: string, body?: object) {
    const init = body && {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    };
    const response = await server.fetch(new Request(`http://127.0.0.1/threads/${path}`, init));
    expect(response.status).toBe(200);
    return response.json();
  }
  for (let turn = 0; turn < turns; turn++) {
    await send("t/runs/wait", { assistant_id: "graph", input: { log: [{ turn }] }, if_not_exists: "create" });
  }
  return send;
}

it("builds the trace of many turns without reading the state anew for each", async () => {
  const send = await chatOf(12);
  const reads = vi.spyOn(SqlSaver.prototype, "get");
  onTestFinished(() => reads.mockRestore());
  const { events } = await send("t/trace");
  expect(reads).toHaveBeenCalledTimes(1);

  const states = new Map();
  for (const event of events)
    if (event.type === "checkpoint")
      states.set(
        event.id,
        stateAt(event, (id) => states.get(id)),
      );
  expect([...states.values()].at(-1)).toEqual((await send("t/state")).values);
});

it("leaves out of the trace the turns that built on pruned checkpoints", async () => {
  const folder = mkdtempSync(join(tmpdir(), "pawl-trace-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const send = await chatOf(4, join(folder, "threads.db"));
  // The server's own pruning removes the runs' events too.
  const saver = SqliteSaver.fromConnString(join(folder, "threads.db"));
  await saver.prune({ threadId: "t", keepLast: 1 });
  await saver.close();
  const { events } = await send("t/trace");
  expect(events.filter(({ type }) => type === "task:start")).toHaveLength(1);
});
