import type { Runtime } from "@pawl/graph";
import { type AIMessage, copyMessage, type InvalidToolCall } from "@pawl/messages";
import { type BindableTool, type ChatModel, type ChatModelLike, chatModel } from "@pawl/models";
import { suggestTools } from "@pawl/tools";
import { AgentOptionError } from "./errors.ts";
import type { AgentModel, LoopState } from "./options.ts";
import type { Toolset } from "./toolset.ts";

/** A model with the tools of one turn bound to it. */
export interface Offer {
  readonly model: ChatModel;
  /** The tools that it may call, when they are not all of the agent's. */
  readonly only?: readonly string[];
  /** The tools that the model came bound to, if it did. */
  readonly chosen?: readonly BindableTool[];
}

export type ChooseOffer = (state: LoopState, runtime: Runtime) => Offer | Promise<Offer>;

function offerOf(model: ChatModel, { node, declared }: Toolset): Offer {
  if (model.boundTools === undefined) return { model: declared.length > 0 ? model.bindTools(declared) : model };
  const bound = new Set(model.boundToolNames);
  const only = node.tools.every((tool) => bound.has(tool.name)) ? undefined : model.boundToolNames;
  return { model, only, chosen: model.boundTools };
}

/** A fixed model that is bound to other tools than the agent's could never call some, or have them run. */
function checkBinding(model: ChatModel, { node, declared }: Toolset): void {
  if (model.boundTools === undefined) return;
  const bound = new Set(model.boundToolNames);
  const own = node.tools.map((tool) => tool.name);
  const sameLocal = bound.size === own.length && own.every((name) => bound.has(name));
  if (sameLocal && model.boundTools.length >= declared.length) return;
  throw new AgentOptionError(
    "tools",
    `The model is bound to ${model.boundTools.length} tools [${[...bound].join(", ")}] but the agent has ${declared.length} [${own.join(", ")}]. ` +
      "Bind the same list, bind none, or choose tools for each turn in a model function.",
  );
}

/** How each turn gets its model. Tools are bound once for each model, not once a turn. */
export function offerChooser(source: AgentModel<LoopState, never>, toolset: Toolset): ChooseOffer {
  if (typeof source !== "function") {
    const model = chatModel(source);
    checkBinding(model, toolset);
    const offer = offerOf(model, toolset);
    return () => offer;
  }
  const offers = new WeakMap<ChatModel, Offer>();
  return async (state, runtime) => {
    const model = chatModel((await source(state, runtime as Runtime<never>)) as ChatModelLike);
    const offer = offers.get(model) ?? offerOf(model, toolset);
    offers.set(model, offer);
    return offer;
  };
}

/**
 * Moves calls of tools that were not on offer to `invalid_tool_calls`, which are answered and never run.
 * The refusal is then part of the saved message, so it holds in whichever process resumes the thread.
 */
export function refuseUnoffered(reply: AIMessage, offered: readonly string[]): AIMessage {
  const calls = reply.tool_calls ?? [];
  const refused = calls
    .filter((call) => !offered.includes(call.name))
    .map(
      ({ id, name, args }): InvalidToolCall => ({
        type: "invalid_tool_call",
        id,
        name,
        args: JSON.stringify(args),
        error: `That tool was not offered this turn. ${suggestTools(name, offered)}`,
      }),
    );
  if (refused.length === 0) return reply;
  return copyMessage(reply, {
    tool_calls: calls.filter((call) => offered.includes(call.name)),
    invalid_tool_calls: [...(reply.invalid_tool_calls ?? []), ...refused],
  });
}
