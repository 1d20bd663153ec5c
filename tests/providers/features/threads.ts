import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Json } from "@pawl/model-server";
import type { RealClient } from "@pawl/model-server/clients.fixture";
import { SqliteSaver } from "pawl/sqlite";
import { expect } from "vitest";
import { type Cell, call, type Feature, modelOf } from "../cell.ts";
import { resume } from "./approvals.ts";
import { expectReasoningReturned } from "./tool-loop.ts";

const histories = new Map<string, Promise<Json[]>>();

/** A finished turn and then a call with its result, as `origin` wrote them. Cells share it, to save time. */
function historyFrom(origin: RealClient, cell: Cell): Promise<Json[]> {
  async function write(): Promise<Json[]> {
    const agent = cell.agent({ model: modelOf(origin) });
    await cell.turn(agent, "Pay", [{ text: "Paying now.", ...call("pay", { cents: 101 }) }, "Paid."]);
    const { messages } = await cell.turn(agent, "Once more", [call("pay", { cents: 202 }), "Paid again."]);
    return messages.slice(0, -1);
  }
  const key = `${origin.name} ${cell.streamed}`;
  const history = histories.get(key) ?? write();
  histories.set(key, history);
  return history;
}

export const THREADS: Feature[] = [
  {
    name: "taking over in mid-turn from each other client",
    async check(cell) {
      const agent = cell.agent({ checkpointer: undefined });
      for (const origin of cell.clients.filter((client) => client !== cell.client)) {
        await cell.turn(agent, { messages: await historyFrom(origin, cell) }, [`I follow ${origin.name}.`]);
        expect(cell.wire, origin.name).toMatch(/Paying now.*Receipt 101.*Paid\..*Once more.*Receipt 202/);
      }
    },
  },
  {
    name: "a round trip through SQLite during an approval",
    async check(cell) {
      const folder = await mkdtemp(join(tmpdir(), "pawl-providers-"));
      async function reopened(use: (agent: Json) => Promise<unknown>): Promise<void> {
        const checkpointer = SqliteSaver.fromConnString(join(folder, "threads.db"));
        const agent = cell.agent({ tools: [cell.payTool({ needsApproval: true })], checkpointer });
        await use(agent).finally(() => checkpointer.close());
      }
      try {
        await reopened((agent) => cell.run(agent, "Pay", [call("pay", { cents: 45 })]));
        await reopened((agent) => cell.turn(agent, resume({ type: "approve" }), ["Paid."]));
        expect(cell.paid).toEqual([45]);
        expectReasoningReturned(cell);
        await reopened((agent) => cell.goOn(agent));
      } finally {
        await rm(folder, { recursive: true });
      }
    },
  },
];
