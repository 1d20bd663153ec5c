import type { Awaitable } from "@pawl/base";
import type { Runtime } from "@pawl/graph";
import { type BindableTool, type ChatModel, type ChatModelLike, chatModel } from "@pawl/models";
import type { RunnableTool } from "@pawl/tools";
import { AgentOptionError } from "../errors.ts";
import type { LoopState } from "./loop-state.ts";
import { isProviderDefined, type Toolset } from "./toolset.ts";

/** A model, or a function that picks one before each model call. */
export type AgentModel<State, Context> =
  | ChatModelLike
  | ((state: State, runtime: Runtime<Context>) => Awaitable<ChatModelLike>);

/** A model with the tools of one call bound to it. */
export interface BoundModel {
  readonly model: ChatModel;
  /** The tools that it may call, when they are not all of the agent's. */
  readonly only?: readonly string[];
  /** The tools that the model came bound to, if it did. */
  readonly chosen?: readonly BindableTool[];
}

export type ChooseModel = (state: LoopState, runtime: Runtime) => BoundModel | Promise<BoundModel>;

/** A provider's tool may be bound as the provider's own object, which has no name of the agent's. */
const callableNames = (model: ChatModel, tools: readonly RunnableTool[]): Set<string> =>
  new Set([...model.boundToolNames, ...tools.filter(isProviderDefined).map(({ name }) => name)]);

function bindModel(model: ChatModel, { node, declared }: Toolset): BoundModel {
  if (model.boundTools === undefined) return { model: declared.length > 0 ? model.bindTools(declared) : model };
  const bound = callableNames(model, node.tools);
  const only = node.tools.every((tool) => bound.has(tool.name)) ? undefined : [...bound];
  return { model, only, chosen: model.boundTools };
}

/**
 * Refuses a fixed model whose bound tools differ from the agent's: some tools could never be called, or never be run.
 */
function checkBinding(model: ChatModel, { node, declared }: Toolset): void {
  if (model.boundTools === undefined) return;
  const bound = callableNames(model, node.tools);
  const own = node.tools.map((tool) => tool.name);
  const sameLocal = bound.size === own.length && own.every((name) => bound.has(name));
  if (sameLocal && model.boundTools.length >= declared.length) return;
  throw new AgentOptionError(
    "tools",
    `The model is bound to ${model.boundTools.length} tools [${[...bound].join(", ")}] but the agent has ${declared.length} [${own.join(", ")}]. ` +
      "Bind the same list, bind none, or choose tools for each turn in a model function.",
  );
}

/** How each call gets its model. Tools are bound once for each model, not once a call. */
export function modelChooser(source: AgentModel<LoopState, never>, toolset: Toolset): ChooseModel {
  if (typeof source !== "function") {
    const model = chatModel(source);
    checkBinding(model, toolset);
    const bound = bindModel(model, toolset);
    return () => bound;
  }
  const boundModels = new WeakMap<ChatModel, BoundModel>();
  return async (state, runtime) => {
    const model = chatModel((await source(state, runtime as Runtime<never>)) as ChatModelLike);
    const bound = boundModels.get(model) ?? bindModel(model, toolset);
    boundModels.set(model, bound);
    return bound;
  };
}
