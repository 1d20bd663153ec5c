import {
  type BaseCheckpointSaver,
  createAgent,
  createHandoffTool,
  createSupervisor,
  createSwarm,
  type Loose,
  MessagesAnnotation,
  type RunnableTool,
  START,
  StateGraph,
  ToolNode,
  toolsCondition,
} from "pawl";
import type { Application } from "./application.ts";
import type { Conversation } from "./program.ts";
import { latestRequest, modelFor, type Role, request } from "./scripts.ts";
import { middlewareFor, toolsFor } from "./tools.ts";
import { Context, type World } from "./world.ts";

const emptyGraph = (): Loose => new StateGraph({ state: MessagesAnnotation, context: Context } as never);

function build(program: Conversation, world: World, checkpointer: BaseCheckpointSaver): Loose {
  const tools = toolsFor(world, program.shape !== "wrapped-tool-node");
  const parts = (role: Role, ...more: RunnableTool[]) => ({
    model: modelFor(world, program, role),
    tools: [...tools, ...more],
    middleware: middlewareFor(world),
    contextSchema: Context,
  });
  const agent = (role: Role, ...more: RunnableTool[]) =>
    createAgent({ ...parts(role, ...more), name: role, description: `The ${role}.` });

  switch (program.shape) {
    case "agent":
      return createAgent({ ...parts("lead"), checkpointer });
    case "agent-as-tool":
      return createAgent({ ...parts("lead", agent("helper").asTool()), checkpointer });
    case "agent-as-node":
      return emptyGraph().addNode("lead", agent("lead")).addEdge(START, "lead").compile({ checkpointer });
    case "supervisor":
      return createSupervisor({ ...parts("lead"), agents: [agent("helper")] }).compile({ checkpointer });
    case "swarm": {
      const handoff = (agentName: Role) => createHandoffTool({ agentName });
      const agents = [agent("lead", handoff("helper")), agent("helper", handoff("lead"))];
      return createSwarm({ agents, defaultActiveAgent: "lead", contextSchema: Context }).compile({ checkpointer });
    }
    case "wrapped-tool-node": {
      const model = modelFor(world, program, "lead");
      const toolNode = new ToolNode(tools);
      return emptyGraph()
        .addNode("model", async ({ messages }: Loose) => ({ messages: [await model.invoke(messages)] }))
        .addNode("tools", (state: Loose, config: Loose) => toolNode.invoke({ messages: state.messages }, config))
        .addEdge(START, "model")
        .addConditionalEdges("model", toolsCondition)
        .addEdge("tools", "model")
        .compile({ checkpointer });
    }
  }
}

/** One or two agents with scripted models. */
export function conversationApplication(program: Conversation): Application {
  return {
    build: (world, checkpointer) => build(program, world, checkpointer) as never,
    input: (nth, job) => ({ messages: [{ role: "user", content: request(nth, job) }] }),
    position: ({ messages = [] }) => latestRequest(messages),
    takesReminders: true,
    harmlessUpdate: { messages: [] },
    check({ record }, { messages = [] }, ended) {
      const answers = messages.flatMap((message: Loose) => message.tool_call_id ?? []);
      record.check("writes-count-once", new Set(answers).size === answers.length, () => `Answered: [${answers}].`);
      if (!ended) return;
      const last = messages.at(-1)?.text ?? "";
      const complete = last.includes(`has finished input ${latestRequest(messages)?.nth}.`);
      record.check("job-is-complete", complete, () => `The conversation ended with "${last}".`);
    },
  };
}
