import * as z from "zod";

// Set before Mastra loads. Its tracing is off unless it is configured.
process.env.MASTRA_TELEMETRY_DISABLED = "1";
const { Agent } = await import("@mastra/core/agent");
const { createTool } = await import("@mastra/core/tools");

/** The counting agent on Mastra, which takes an AI SDK model as it is. */
export function counting(model, { name, description, execute }) {
  const inputSchema = z.object({ a: z.number(), b: z.number() });
  const tools = { [name]: createTool({ id: name, description, inputSchema, execute }) };
  const agent = new Agent({ id: "counter", name: "counter", instructions: "Count.", model, tools });
  return async () => {
    const { toolResults, text } = await agent.generate("0", { maxSteps: 25 });
    return [toolResults.length, text];
  };
}
