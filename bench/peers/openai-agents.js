import { Agent, Runner, setTraceProcessors, setTracingDisabled, tool } from "@openai/agents";
import { aisdk } from "@openai/agents-extensions/ai-sdk";
import * as z from "zod";

setTracingDisabled(true);
setTraceProcessors([]);

/** The counting agent on OpenAI Agents, through its published adapter for AI SDK models. */
export function counting(model, add) {
  const tools = [tool({ ...add, parameters: z.object({ a: z.number(), b: z.number() }) })];
  const agent = new Agent({ name: "counter", model: aisdk(model), tools });
  const runner = new Runner({ tracingDisabled: true });
  return async () => {
    const { newItems, finalOutput } = await runner.run(agent, "0", { maxTurns: 25 });
    return [newItems.filter(({ type }) => type === "tool_call_output_item").length, finalOutput];
  };
}
