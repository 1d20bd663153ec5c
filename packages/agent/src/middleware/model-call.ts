import { Command, isCommand, type Runtime } from "@pawl/graph";
import {
  type AIMessage,
  type BaseMessage,
  coerceMessage,
  copyMessage,
  isAIMessage,
  isSystemMessage,
  updateOf,
} from "@pawl/messages";
import { chatModel, isProviderTool, type ModelCallOptions, toolName } from "@pawl/models";
import { isRunnableTool, type Wrapper, wrap } from "@pawl/tools";
import { AgentOptionError } from "../errors.ts";
import { type ChooseOffer, refuseUnoffered } from "../offer.ts";
import type { LoopState } from "../options.ts";
import type { RenderPrompt } from "../prompt.ts";
import type { AnswerFormat } from "../structured/answer-format.ts";
import type { Toolset } from "../toolset.ts";
import type { Installed } from "./create-middleware.ts";
import { withMessageIds } from "./draft.ts";
import { savedStep } from "./saved-step.ts";
import { promptFields, withPromptInStep } from "./system-prompt.ts";
import type { AgentTool, ModelRequest } from "./types.ts";

/** What an agent's model calls are made from. */
export interface ModelCallParts {
  readonly choose: ChooseOffer;
  readonly render: RenderPrompt;
  /** All tools, those of middleware included. */
  readonly toolset: Toolset;
  readonly middleware: readonly Installed[];
  readonly format: AnswerFormat | undefined;
  readonly name: string | undefined;
}

type Result = AIMessage | Command;

const NO_PROMPT = promptFields("");

/** For a wrapper that returned a Command: notes its update, and gives the last reply that its handler had. */
async function keepReply(
  name: string,
  result: unknown,
  replies: Promise<Result>[],
  updates: Command[],
): Promise<Result> {
  if (!isCommand(result) || result.goto.length > 0 || result.graph !== undefined) {
    throw new AgentOptionError(
      "middleware",
      `The wrapModelCall of "${name}" must return an AIMessage, as handler(request) does, or a Command with only an update.`,
    );
  }
  const reply = (await Promise.allSettled(replies)).findLast((each) => each.status === "fulfilled")?.value;
  if (result !== reply) updates.push(new Command({ update: withMessageIds(updateOf(result)) }));
  return reply ?? result;
}

/** One model call, through every `wrapModelCall`. */
export class ModelCall {
  readonly #parts: ModelCallParts;
  readonly #wrappers: { name: string; wrapper: Wrapper<ModelRequest, Result> }[];
  readonly #added: readonly AgentTool[];
  readonly #runnable: ReadonlySet<string> | undefined;
  readonly #prompts = new WeakMap<BaseMessage, typeof NO_PROMPT>();

  constructor(parts: ModelCallParts) {
    const { middleware, toolset } = parts;
    this.#parts = parts;
    this.#wrappers = middleware.flatMap(({ name, wrapModelCall }) =>
      wrapModelCall ? { name, wrapper: wrapModelCall as never } : [],
    );
    this.#added = middleware.flatMap(({ tools = [] }) => tools);
    // A wrapToolCall may supply a tool that the agent does not have.
    const open = middleware.some(({ wrapToolCall }) => wrapToolCall);
    this.#runnable = open ? undefined : new Set(toolset.node.tools.map(({ name }) => name));
  }

  /** The call's updates: the reply, and then those of the wrappers from the inside out. */
  async run(state: LoopState, runtime: Runtime): Promise<Command[]> {
    const updates: Command[] = [];
    const reply = await this.#from(0, await this.#request(state, runtime), updates);
    if (isCommand(reply)) return updates;
    const { name } = this.#parts;
    const messages = [name === undefined ? reply : copyMessage(reply, { name })];
    return [new Command({ update: withMessageIds({ messages }) }), ...updates];
  }

  async #request(state: LoopState, runtime: Runtime): Promise<ModelRequest> {
    const { choose, render, toolset } = this.#parts;
    const { model, chosen } = await choose(state, runtime);
    const history = state.llmInputMessages?.length ? state.llmInputMessages : state.messages;
    const messages = [...(await render(history === state.messages ? state : { ...state, messages: history }, runtime))];
    const [first] = messages;
    let prompt = NO_PROMPT;
    if (isSystemMessage(first) && first !== history[0]) {
      prompt = this.#prompts.get(first) ?? promptFields(first);
      this.#prompts.set(first, prompt);
      messages.shift();
    }
    const tools = (chosen ? [...new Set([...chosen, ...this.#added])] : [...toolset.declared]) as AgentTool[];
    return { model, messages, ...prompt, tools, state, runtime };
  }

  #from(depth: number, request: ModelRequest, updates: Command[]): Promise<Result> {
    const layer = this.#wrappers[depth];
    // A wrapper may pause once the model has answered, so there the reply is saved at once.
    if (!layer) return depth === 0 ? this.#invoke(request) : savedStep("reply")(() => this.#invoke(request));
    const before = { systemPrompt: request.systemPrompt, systemMessage: request.systemMessage };
    const replies: Promise<Result>[] = [];
    const returned = wrap(layer.wrapper, request, (passed) => {
      const reply = this.#from(depth + 1, withPromptInStep(passed, before), updates);
      replies.push(reply);
      return reply;
    });
    return returned.then((result) =>
      isAIMessage(result) ? (coerceMessage(result) as AIMessage) : keepReply(layer.name, result, replies, updates),
    );
  }

  async #invoke(request: ModelRequest): Promise<AIMessage> {
    const { tools, systemMessage, messages, toolChoice, modelSettings } = request;
    const { format, toolset } = this.#parts;
    if ("responseFormat" in request) {
      throw new AgentOptionError(
        "responseFormat",
        "Middleware cannot change the responseFormat. Give the agent a list of schemas.",
      );
    }
    const model = chatModel(request.model);
    const all =
      tools.length === toolset.declared.length && tools.every((tool, index) => tool === toolset.declared[index]);
    if (!all) this.#checkRunnable(tools);
    const options: ModelCallOptions = { ...modelSettings };
    if (toolChoice !== undefined) options.tool_choice = toolChoice;
    if (tools.length > 0 || model.boundTools) options.tools = tools;
    const input = systemMessage.content.length > 0 ? [systemMessage, ...messages] : messages;
    const reply = await model.invoke(input, format ? format.request(model, options) : options);
    if (all) return reply;
    const offered = tools.filter((tool) => !isProviderTool(tool)).map(toolName);
    return refuseUnoffered(reply, [...offered, ...(format?.toolNames ?? [])]);
  }

  #checkRunnable(tools: readonly AgentTool[]): void {
    const stranger = tools.find((tool) => isRunnableTool(tool) && this.#runnable?.has(tool.name) === false);
    if (!stranger) return;
    throw new AgentOptionError(
      "tools",
      `The model was offered "${stranger.name}", which the agent cannot run. Add it to the tools of the agent or of a middleware, or supply it in wrapToolCall.`,
    );
  }
}
