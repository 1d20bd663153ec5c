import type { Json } from "@pawl/model-server";
import { Command, humanInTheLoopMiddleware } from "pawl";
import { expect } from "vitest";
import { type Cell, call, type Feature } from "../cell.ts";

export const resume = (...decisions: Json[]) => new Command({ resume: { decisions } });

const edit = (cents: number) => ({ type: "edit", editedAction: { name: "pay", args: { cents } } });

async function paused(cell: Cell): Promise<Json> {
  const agent = cell.agent({ tools: [cell.payTool({ needsApproval: true })] });
  const state = await cell.run(agent, "Pay", [call("pay", { cents: 98765 })]);
  expect([state.__interrupt__.length, cell.paid]).toEqual([1, []]);
  return agent;
}

export const APPROVALS: Feature[] = [
  {
    name: "approve",
    async check(cell) {
      await cell.turn(await paused(cell), resume({ type: "approve" }), ["Paid."]);
      expect(cell.paid).toEqual([98765]);
    },
  },
  {
    name: "edit",
    async check(cell) {
      const agent = await paused(cell);
      await cell.turn(agent, resume(edit(20)), ["Paid less."]);
      expect(cell.paid).toEqual([20]);
      expect(cell.wire).not.toMatch(/\b98765\b/);
      await cell.goOn(agent);
    },
  },
  {
    name: "reject",
    async check(cell) {
      await cell.turn(await paused(cell), resume({ type: "reject", message: "Too much" }), ["I did not pay."]);
      expect(cell.paid).toEqual([]);
      expect(cell.wire).toContain("Too much");
    },
  },
  {
    name: "new input in place of a decision",
    async check(cell) {
      await cell.goOn(await paused(cell));
      expect(cell.paid).toEqual([]);
    },
  },
  {
    name: "humanInTheLoopMiddleware",
    async check(cell) {
      const agent = cell.agent({ middleware: [humanInTheLoopMiddleware({ interruptOn: { pay: true } })] });
      await cell.run(agent, "Pay", [{ toolCalls: [1, 2, 3].map((cents) => ({ name: "pay", args: { cents } })) }]);
      await cell.turn(agent, resume({ type: "approve" }, edit(20), { type: "reject" }), ["I paid two."]);
      expect(cell.paid).toEqual([1, 20]);
      await cell.goOn(agent);
    },
  },
];
