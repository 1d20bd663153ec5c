import { tool } from "pawl";
import { expect } from "vitest";
import { call, type Feature } from "../cell.ts";

export const TOOL_SEARCH: Feature[] = [
  {
    name: "an offer that changes within a turn and between turns",
    async check(cell) {
      const forecast = tool(() => "Rain", { name: "forecast", description: "The weather for the coming days" });
      const agent = cell.agent({ tools: [cell.pay, forecast], toolSearch: true });
      await cell.turn(agent, "Hello", [call("search_tools", { query: "fee" }), call("pay", { cents: 45 }), "Paid."]);
      await cell.turn(agent, "How is the weather?", [call("forecast"), "It rains."]);
      expect(cell.paid).toEqual([45]);
      expect(cell.server.requests.map(({ tools }) => tools.length)).toEqual([1, 2, 2, 3, 3]);
    },
  },
];
