// The agent of the cluster benchmark, as the command loads it. Its model is scripted.
import { setTimeout } from "node:timers/promises";
import { createReactAgent, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import * as z from "zod";

const MODEL_MS = 200;

const lookUp = tool(() => "found", { name: "look_up", schema: z.object({}) });

/** The first message says how many times to call the tool before answering. */
const model = scriptedModel(
  async (messages) => {
    await setTimeout(MODEL_MS);
    const calls = (messages.length - 1) / 2;
    return calls < Number(messages[0]?.text) ? { tool_calls: [{ name: "look_up", args: {} }] } : "Done.";
  },
  { record: false },
);

export const agent = createReactAgent({ model, tools: [lookUp] });
