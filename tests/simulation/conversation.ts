import {
  type BaseCheckpointSaver,
  createAgent,
  createHandoffTool,
  createSupervisor,
  createSwarm,
  END,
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
import { nodeName, versioned, withFault } from "./versions.ts";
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
  const { version, migrationFails = false } = world.release;
  const root = (...nodes: string[]) => ({ checkpointer, ...withFault(versioned(version, nodes), migrationFails) });
  const [lead, modelNode, toolsNode] = ["lead", "model", "tools"].map((name) => nodeName(name, version));
  const agent = (role: Role, ...more: RunnableTool[]) =>
    createAgent({ ...parts(role, ...more), name: role, description: `The ${role}.`, ...versioned(version, []) });

  switch (program.shape) {
    case "agent":
      return createAgent({ ...parts("lead"), ...root() });
    case "agent-as-tool":
      return createAgent({ ...parts("lead", agent("helper").asTool()), ...root() });
    case "agent-as-node":
      return emptyGraph().addNode(lead, agent("lead")).addEdge(START, lead).compile(root("lead"));
    case "supervisor":
      return createSupervisor({ ...parts("lead"), agents: [agent("helper")] }).compile(root());
    case "swarm": {
      const handoff = (agentName: Role) => createHandoffTool({ agentName });
      const agents = [agent("lead", handoff("helper")), agent("helper", handoff("lead"))];
      return createSwarm({ agents, defaultActiveAgent: "lead", contextSchema: Context }).compile(root());
    }
    case "wrapped-tool-node": {
      const model = modelFor(world, program, "lead");
      const toolNode = new ToolNode(tools);
      return emptyGraph()
        .addNode(modelNode, async ({ messages }: Loose) => ({ messages: [await model.invoke(messages)] }))
        .addNode(toolsNode, (state: Loose, config: Loose) => toolNode.invoke({ messages: state.messages }, config))
        .addEdge(START, modelNode)
        .addConditionalEdges(modelNode, toolsCondition, { tools: toolsNode, [END]: END })
        .addEdge(toolsNode, modelNode)
        .compile(root("model", "tools"));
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
