import { ENDPOINTS } from "@pawl/model-server";
import type { RealClient } from "@pawl/model-server/clients.fixture";
import { expect } from "vitest";
import { type Cell, call, type Feature } from "../cell.ts";

const pay = call("pay", { cents: 45 });

const has = (ending: "refusal" | "filter" | "error") => (client: RealClient) =>
  ending in ENDPOINTS[client.endpoint].endings;

/** This client drops a chunk without content, so to Pawl a blocked reply looks like a stream that ended early. */
const losesEnding = ({ client, streamed }: Cell): boolean => client.name === "ChatGoogleGenerativeAI" && streamed;

const stopped = (name: string, ending: "refusal" | "filter"): Feature => ({
  name,
  appliesTo: has(ending),
  async check(cell) {
    const agent = cell.agent({ model: cell.model.withConfig({ maxRetries: 0 }) });
    const finish = cell.endings[ending];
    for (const reply of [pay, { reasoning: undefined }]) {
      const run = cell.run(agent, "Pay", [{ ...reply, finish }]);
      if (losesEnding(cell)) await expect(run).rejects.toThrow("The stream ended before the reply did");
      else expect((await run).messages.at(-1).response_metadata.raw_finish_reason).toBe(finish);
    }
    await cell.goOn(agent);
    expect(cell.paid).toEqual([]);
  },
});

const failsInStream = (status: number): Feature => ({
  name: `a ${status} inside a stream is retried`,
  onlyStreamed: true,
  async check(cell) {
    await cell.turn(cell.agent(), "Hello", [{ streamError: status }, "Good day."]);
  },
});

export const ENDINGS: Feature[] = [
  {
    name: "no tool runs after the token limit",
    async check(cell) {
      const agent = cell.agent();
      const { messages } = await cell.turn(agent, "Pay", [{ ...pay, finish: cell.endings.length }, "I ran out."]);
      expect(messages[1].response_metadata.raw_finish_reason).toBe(cell.endings.length);
      await cell.goOn(agent);
      expect(cell.paid).toEqual([]);
    },
  },
  {
    name: "a thread goes on after a reply that was cut off while reasoning",
    async check(cell) {
      const agent = cell.agent();
      await cell.run(agent, "Think hard", [{ finish: cell.endings.length }]);
      await cell.goOn(agent);
    },
  },
  stopped("no tool runs after a refusal", "refusal"),
  stopped("no tool runs after a content filter", "filter"),
  {
    name: "no tool runs after a finish reason of error",
    appliesTo: has("error"),
    async check(cell) {
      const agent = cell.agent({ model: cell.model.withConfig({ maxRetries: 0 }) });
      const run = cell.run(agent, "Pay", [{ ...pay, finish: cell.endings.error }]);
      await expect(run).rejects.toMatchObject({ name: "ModelCallError", retryable: true });
      await cell.goOn(agent);
      expect(cell.paid).toEqual([]);
    },
  },
  {
    name: "an empty reply with a finish reason of error is retried",
    appliesTo: has("error"),
    async check(cell) {
      await cell.turn(cell.agent(), "Hello", [{ reasoning: undefined, finish: cell.endings.error }, "Good day."]);
    },
  },
  {
    name: "a paused turn is continued",
    appliesTo: (client) => client.endpoint === "anthropic",
    async check(cell) {
      const agent = cell.agent({ tools: [{ type: "web_search_20250305", name: "web_search" }] });
      await cell.turn(agent, "Search", [{ webSearch: "opening hours", finish: "pause_turn" }, "From nine."]);
      expect(cell.wire).toContain("opening hours");
      await cell.goOn(agent);
    },
  },
];

export const STREAM_FAILURES: Feature[] = [
  failsInStream(429),
  failsInStream(503),
  ...(["error", "end"] as const).map(
    (breakStream): Feature => ({
      name: `no tool runs after a stream that ${breakStream === "end" ? "ends early" : "fails midway"}`,
      onlyStreamed: true,
      async check(cell) {
        const agent = cell.agent({ model: cell.model.withConfig({ maxRetries: 0 }) });
        const run = cell.run(agent, "Pay", [{ ...pay, breakStream }]);
        await expect(run).rejects.toMatchObject({ name: "ModelCallError", retryable: true });
        expect(cell.paid).toEqual([]);
      },
    }),
  ),
];
