import { AgentOptionError, createReactAgent as createPawlAgent } from "@pawl/agent";
import { checkChoice, type Loose } from "@pawl/base";
import { Annotation, type Runtime, type StateDefinition } from "@pawl/graph";
import { MessagesAnnotation } from "@pawl/messages";
import { ToolNode as PawlToolNode } from "@pawl/tools";
import { inlineNames, modelWithin } from "./agent-name.ts";
import { adoptGraph, type CompiledStateGraph } from "./graph.ts";
import { NotInPawlError, refuseMethods } from "./refusals.ts";

/** Pawl's ToolNode, which refuses a subclass that overrides what it does not have. */
export class ToolNode extends PawlToolNode {
  constructor(...args: ConstructorParameters<typeof PawlToolNode>) {
    super(...args);
    const overridden = ["run", "runTool"].find(
      (method) => Reflect.get(this, method) !== Reflect.get(ToolNode.prototype, method),
    );
    if (overridden === undefined) return;
    const instead = "Pawl would never call it. Give the ToolNode a wrapToolCall option, or override invoke().";
    throw new NotInPawlError(`Overriding ${overridden}() in ${new.target.name}`, instead);
  }
}

refuseMethods(ToolNode, "run runTool", "Call invoke().");

/** The state of an agent that was given no other. */
export const createReactAgentAnnotation = (): StateDefinition =>
  Annotation.Root({ ...MessagesAnnotation.spec, structuredResponse: Annotation });

/** A `messageModifier` as a `prompt`: a function or runnable gets the messages, where a prompt gets the state. */
function fromMessageModifier(modifier: Loose[string]): unknown {
  if (typeof modifier === "function") return ({ messages }: Loose) => modifier(messages);
  if (typeof modifier?.invoke !== "function") return modifier;
  return ({ messages }: Loose, runtime: Runtime) => modifier.invoke(messages, runtime);
}

/** Pawl's agent, with the options that only LangGraph.js has translated. */
export function createReactAgent(params: Loose): CompiledStateGraph {
  const { llm, prompt, stateModifier, messageModifier, version, includeAgentName, ...others } = params;
  const prompts = [prompt, stateModifier, fromMessageModifier(messageModifier)].filter((given) => given != null);
  if (prompts.length > 1) {
    throw new AgentOptionError(
      "prompt",
      "Give createReactAgent only one of prompt, stateModifier and messageModifier.",
    );
  }
  // In both, the calls of a turn run at once and are saved one by one, which is what "v2" is chosen for.
  if (typeof version === "number") others.version = version;
  else checkChoice("version", version, ["v1", "v2"]);
  checkChoice("includeAgentName", includeAgentName, ["inline"]);
  const inner = modelWithin(llm);
  const middleware = inner || includeAgentName ? [inlineNames()] : undefined;
  const agent = createPawlAgent({ middleware, ...others, llm: inner ?? llm, prompt: prompts[0] } as never);
  const tools = others.tools?.tools ?? others.tools;
  const holdsCode = [llm, prompts[0]].some((option) => typeof option === "function");
  return adoptGraph(agent as never, new Map([["tools", { tools }]]), holdsCode ? [] : ["agent"]);
}
