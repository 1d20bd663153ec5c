// Agents whose threads are saved on LangGraph.js, and go on after `pawl adopt` and `pawl import`.
import { type BaseCheckpointSaver, interrupt } from "@langchain/langgraph";
import { createDeepAgent } from "deepagents";
import { createAgent, humanInTheLoopMiddleware, tool } from "langchain";
import { z } from "zod";
import { type Call, inTurn, ScriptedModel } from "./scripted-model.js";

/** The side effects so far. */
export const effects: string[] = [];

const effect = (name: string, ask: (what: string) => string = () => "") =>
  tool(
    ({ what }) => {
      const answers = ask(what);
      if (what === process.env.DIES_AT) process.kill(process.pid, "SIGKILL");
      effects.push(`${name} ${what}`);
      return `${name} ${what} ${answers}`;
    },
    { name, schema: z.object({ what: z.string() }) },
  );

const call = (name: string, what: string): Call => [name, { what }];
const write = (name: string): Call => ["write_file", { file_path: `/${name}.txt`, content: name }];
const delegate = (subagent_type: string): Call => ["task", { description: "Sell", subagent_type }];

/** The CLI calls these with a config, and a program with a saver. */
type Given = { checkpointer?: BaseCheckpointSaver };

export const approval = ({ checkpointer }: Given) =>
  createAgent({
    model: new ScriptedModel(inTurn([call("look", "up")], [call("refund", "hat"), call("look", "again")], "Done")),
    tools: [effect("look"), effect("refund")],
    middleware: [humanInTheLoopMiddleware({ interruptOn: { refund: true } })],
    checkpointer,
  });

export const askingTools = ({ checkpointer }: Given) =>
  createAgent({
    model: new ScriptedModel(inTurn([call("look", "up"), call("pay", "ada"), call("pay", "bob")], "Done")),
    tools: [effect("look"), effect("pay", (what) => [interrupt(`Pay ${what}?`), interrupt(`Tell ${what}?`)].join())],
    checkpointer,
  });

export function team({ checkpointer }: Given) {
  const clerk = (name: string, asks: boolean) => ({
    name,
    description: "Sells",
    systemPrompt: "Sell",
    model: new ScriptedModel(inTurn([write(name), call("charge", name)], [call("ship", `to ${name}`)], "Shipped")),
    tools: [effect("charge"), effect("ship")],
    ...(asks && { interruptOn: { ship: true } }),
  });
  const model = new ScriptedModel((messages, tools) => {
    const clerks = messages.some(({ text }) => text === "Alone") ? ["paris"] : ["oslo", "rome", "lima"];
    return inTurn([write("plan")], clerks.map(delegate), "Sold")(messages, tools);
  });
  const subagents = [clerk("oslo", true), clerk("rome", true), clerk("lima", false), clerk("paris", false)];
  return createDeepAgent({ model, subagents, checkpointer });
}
