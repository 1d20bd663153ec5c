import { toolStrategy } from "pawl";
import { expect } from "vitest";
import { z } from "zod";
import { type Cell, call, type Feature, type Step } from "../cell.ts";

const Receipt = z.object({ total: z.number().positive(), note: z.string().optional() }).meta({ title: "Receipt" });

/** Answers in the way that the request asks for: as JSON text, or with the tool that is not `pay`. */
const answer =
  (value: object): Step =>
  ({ hasFormat, tools }) => {
    const name = tools.find((each) => each !== "pay");
    return hasFormat || !name ? { text: JSON.stringify(value) } : call(name, value);
  };

async function expectAnswers(cell: Cell, responseFormat: unknown): Promise<void> {
  const agent = cell.agent({ responseFormat });
  const first = await cell.run(agent, "Pay", [call("pay", { cents: 45 }), answer({ total: 45 })]);
  expect([cell.paid, first.structuredResponse]).toEqual([[45], { total: 45 }]);
  const second = await cell.run(agent, "And now?", [answer({ total: -1 }), answer({ total: 7 })]);
  expect(second.structuredResponse).toEqual({ total: 7 });
}

export const STRUCTURED_ANSWERS: Feature[] = [
  { name: "a schema beside tools, with a bad answer", check: (cell) => expectAnswers(cell, Receipt) },
  { name: "toolStrategy beside tools, with a bad answer", check: (cell) => expectAnswers(cell, toolStrategy(Receipt)) },
  {
    name: "a schema beside tools, with an answer that was cut off",
    async check(cell) {
      const cutOff = { text: '{"total": 4', finish: cell.endings.length };
      const state = await cell.run(cell.agent({ responseFormat: Receipt }), "Total?", [cutOff, answer({ total: 45 })]);
      expect(state.structuredResponse).toEqual({ total: 45 });
    },
  },
  {
    name: "a schema without tools, after a cut-off answer and prose",
    async check(cell) {
      const agent = cell.agent({ tools: [], responseFormat: Receipt });
      const cutOff = { text: '{"total": 4', finish: cell.endings.length };
      const state = await cell.run(agent, "Total?", [cutOff, { text: "It is 45." }, answer({ total: 45 })]);
      expect(state.structuredResponse).toEqual({ total: 45 });
    },
  },
];
