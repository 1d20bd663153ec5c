import { USAGE } from "@pawl/model-server";
import {
  dynamicSystemPromptMiddleware,
  modelCallLimitMiddleware,
  modelFallbackMiddleware,
  modelRetryMiddleware,
  summarizationMiddleware,
  tokenLimitMiddleware,
  tool,
  toolCallLimitMiddleware,
  toolErrorMiddleware,
  toolRetryMiddleware,
} from "pawl";
import { expect } from "vitest";
import { type Cell, call, type Feature, modelOf } from "../cell.ts";

const pay = (cents: number) => call("pay", { cents });

function failingOnce() {
  let runs = 0;
  return tool(() => (++runs === 1 ? Promise.reject(new Error("Jammed")) : `Printed at try ${runs}`), { name: "print" });
}

/** A limit ends the run with a message of Pawl's own, which the next turn sends as the model's. */
async function expectStopAtLimit(cell: Cell, middleware: unknown): Promise<void> {
  const agent = cell.agent({ middleware: [middleware] });
  const { messages } = await cell.run(agent, "Pay", [pay(1), pay(2)]);
  expect(messages.at(-1).text).toMatch(/limit/i);
  await cell.goOn(agent);
}

export const MIDDLEWARE: Feature[] = [
  {
    name: "toolRetryMiddleware",
    async check(cell) {
      const agent = cell.agent({ tools: [failingOnce()], middleware: [toolRetryMiddleware({ initialDelayMs: 0 })] });
      await cell.turn(agent, "Print", [call("print"), "Printed."]);
      expect(cell.wire).toContain("Printed at try 2");
    },
  },
  {
    name: "toolErrorMiddleware",
    async check(cell) {
      const middleware = [toolErrorMiddleware({ onError: () => "Try tomorrow" })];
      await cell.turn(cell.agent({ tools: [failingOnce()], middleware }), "Print", [call("print"), "Not today."]);
      expect(cell.wire).toContain("Try tomorrow");
    },
  },
  {
    name: "modelRetryMiddleware",
    async check(cell) {
      const agent = cell.agent({ middleware: [modelRetryMiddleware({ initialDelayMs: 0, maxRetries: 1 })] });
      await cell.turn(agent, "Pay", [{ status: 429 }, pay(45), { status: 503 }, "Paid."]);
      expect(cell.paid).toEqual([45]);
      await cell.run(agent, "Again", [{ status: 500 }, { status: 500 }]);
      await cell.goOn(agent);
    },
  },
  {
    name: "modelFallbackMiddleware",
    async check(cell) {
      const other = cell.clients.find(({ endpoint }) => endpoint !== cell.client.endpoint);
      const agent = cell.agent({ middleware: [modelFallbackMiddleware(modelOf(other ?? cell.client))] });
      await cell.turn(agent, "Pay", [pay(1), { status: 400 }, pay(2), "Paid."]);
      expect(cell.paid).toEqual([1, 2]);
      const [first, , third, last] = cell.server.requests.map((request) => request.model);
      expect([third === first, last === first]).toEqual([false, true]);
    },
  },
  {
    name: "modelCallLimitMiddleware",
    check: (cell) => expectStopAtLimit(cell, modelCallLimitMiddleware({ runLimit: 2 })),
  },
  {
    name: "tokenLimitMiddleware",
    check: (cell) => expectStopAtLimit(cell, tokenLimitMiddleware({ runLimit: USAGE.input + USAGE.output + 1 })),
  },
  {
    name: "toolCallLimitMiddleware",
    async check(cell) {
      const agent = cell.agent({ middleware: [toolCallLimitMiddleware({ runLimit: 1 })] });
      const toolCalls = [1, 2].map((cents) => ({ name: "pay", args: { cents } }));
      await cell.turn(agent, "Pay", [{ toolCalls }, "I paid one."]);
      expect(cell.paid).toEqual([1]);
      await cell.goOn(agent);
    },
  },
  {
    name: "summarizationMiddleware",
    async check(cell) {
      const summaries = summarizationMiddleware({ model: cell.model, trigger: { messages: 7 }, keep: { messages: 2 } });
      const agent = cell.agent({ middleware: [summaries] });
      await cell.turn(agent, "Pay the first fee", [pay(101), "Paid."]);
      await cell.turn(agent, "Pay the second", [pay(202), "One fee was settled.", "Paid again."]);
      expect(cell.wire).toMatch(/One fee was settled.*Receipt 202/);
      expect(cell.wire).not.toContain("Receipt 101");
      await cell.goOn(agent);
    },
  },
  {
    name: "dynamicSystemPromptMiddleware",
    async check(cell) {
      const counting = dynamicSystemPromptMiddleware(({ messages }) => `There are ${messages.length} messages.`);
      const agent = cell.agent({ middleware: [counting] });
      await cell.turn(agent, "Pay", [pay(45), "Paid."]);
      await cell.goOn(agent);
      expect(cell.wire).toContain("There are 5 messages.");
    },
  },
];
