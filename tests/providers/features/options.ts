import { expect } from "vitest";
import { call, type Feature } from "../cell.ts";

/** How a request asks for caching, where it has to. */
const CACHE_MARKS: Record<string, string> = { anthropic: '"cache_control"', bedrock: '"cachePoint"' };

export const OPTIONS: Feature[] = [
  {
    name: "promptCaching over three turns",
    async check(cell) {
      const agent = cell.agent({ promptCaching: true });
      for (const cents of [1, 2]) await cell.turn(agent, "Pay", [call("pay", { cents }), "Paid."]);
      await cell.goOn(agent);
      expect(cell.wire.match(/"cache_control"|"cachePoint"/)?.[0]).toBe(CACHE_MARKS[cell.client.endpoint]);
    },
  },
  {
    name: "strict, for a tool with an optional field",
    async check(cell) {
      const agent = cell.agent({ model: cell.model.withConfig({ strict: true }) });
      await cell.turn(agent, "Pay", [call("pay", { cents: 45 }), "Paid."]);
      expect(cell.paid).toEqual([45]);
      if (/^(openai|anthropic)/.test(cell.client.endpoint)) expect(cell.wire).toContain('"strict":true');
    },
  },
  {
    name: "parallel_tool_calls: false",
    async check(cell) {
      const agent = cell.agent({ model: cell.model.withConfig({ parallel_tool_calls: false }) });
      const toolCalls = [1, 2].map((cents) => ({ name: "pay", args: { cents } }));
      await cell.turn(agent, "Pay both", [{ toolCalls }, "I paid one."]);
      expect(cell.paid).toEqual([1]);
    },
  },
];
