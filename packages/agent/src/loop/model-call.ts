import type { Loose } from "@pawl/base";
import { type Command, isCommand, type Runtime } from "@pawl/graph";
import {
  type AIMessage,
  type BaseMessage,
  coerceMessage,
  copyMessage,
  isAIMessage,
  isSystemMessage,
} from "@pawl/messages";
import { chatModel, isProviderTool, type ModelCallOptions } from "@pawl/models";
import { runWrapper, type Wrapper } from "@pawl/tools";
import { AgentOptionError } from "../errors.ts";
import type { AgentTool, AnyMiddleware, ModelRequest } from "../middleware/types.ts";
import type { AnswerFormat } from "../structured/answer-format.ts";
import type { BoundModel, ChooseModel } from "./choose-model.ts";
import { withMessageIds } from "./draft.ts";
import type { LoopState } from "./loop-state.ts";
import { mayRestart, namedTask } from "./named-task.ts";
import type { RenderPrompt } from "./prompt.ts";
import { refuseOtherTools } from "./refuse-calls.ts";
import { promptFields, withPromptInStep } from "./system-prompt.ts";
import { isInvokable, isProviderDefined, type Toolset } from "./toolset.ts";

/** What an agent's model calls are made from. */
export interface ModelCallParts {
  readonly choose: ChooseModel;
  readonly render: RenderPrompt;
  /** All tools, those of middleware included. */
  readonly toolset: Toolset;
  readonly middleware: readonly AnyMiddleware[];
  readonly format: AnswerFormat | undefined;
  readonly name: string | undefined;
  /** Options of every model call, under those that middleware gives. */
  readonly settings: ModelCallOptions | undefined;
}

type Result = AIMessage | Command;

const NO_PROMPT = promptFields("");

/** For a wrapper that returned a Command: notes its update, and gives the last reply that its handler had. */
async function keepReply(name: string, result: unknown, replies: Promise<Result>[], updates: Loose[]): Promise<Result> {
  if (!isCommand(result) || result.goto.length > 0 || result.graph !== undefined) {
    throw new AgentOptionError(
      "middleware",
      `The wrapModelCall of "${name}" must return an AIMessage, as handler(request) does, or a Command with only an update.`,
    );
  }
  const reply = (await Promise.allSettled(replies)).findLast((each) => each.status === "fulfilled")?.value;
  if (result !== reply) updates.push(withMessageIds(result.update));
  return reply ?? result;
}

/** One model call, through every `wrapModelCall`. */
export class ModelCall {
  readonly #parts: ModelCallParts;
  readonly #wrappers: { name: string; wrapper: Wrapper<ModelRequest, Result> }[];
  readonly #added: readonly AgentTool[];
  readonly #runnable: ReadonlySet<string> | undefined;
  /** Whether nothing can change the request, so that the model is called as it is bound. */
  readonly #asBound: boolean;
  readonly #prompts = new WeakMap<BaseMessage, typeof NO_PROMPT>();

  constructor(parts: ModelCallParts) {
    const { middleware, toolset } = parts;
    this.#parts = parts;
    this.#wrappers = middleware.flatMap(({ name, wrapModelCall }) =>
      wrapModelCall ? { name, wrapper: wrapModelCall as never } : [],
    );
    this.#added = (toolset.added ?? []) as AgentTool[];
    this.#asBound = this.#wrappers.length + this.#added.length === 0 && parts.format === undefined;
    // A wrapToolCall may supply a tool that the agent does not have.
    const open = toolset.node.wrappers.length > 0;
    this.#runnable = open ? undefined : new Set(toolset.node.tools.map(({ name }) => name));
  }

  /** The call's updates: the reply, and then those of the wrappers from the inside out. */
  async run(state: LoopState, runtime: Runtime): Promise<Loose[]> {
    const { choose, render, name } = this.#parts;
    const bound = await choose(state, runtime);
    const shown = state.llmInputMessages?.length ? { ...state, messages: state.llmInputMessages } : state;
    const messages = await render(shown, runtime);
    const updates: Loose[] = [];
    let reply: Result;
    if (this.#asBound) {
      reply = await bound.model.invoke(messages, this.#parts.settings);
      if (bound.only) reply = refuseOtherTools(reply, bound.only);
    } else {
      // A wrapper may interrupt once the model has answered, so there the reply is saved at once.
      const savesReply = this.#wrappers.length > 0 && mayRestart(runtime);
      reply = await this.#from(0, this.#request(bound, messages, state, runtime), updates, savesReply);
    }
    if (isCommand(reply)) return updates;
    return [{ messages: [name === undefined ? reply : copyMessage(reply, { name })] }, ...updates];
  }

  #request({ model, chosen }: BoundModel, rendered: BaseMessage[], state: LoopState, runtime: Runtime): ModelRequest {
    const history = state.llmInputMessages?.length ? state.llmInputMessages : state.messages;
    const { toolset } = this.#parts;
    const messages = [...rendered];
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

  #from(depth: number, request: ModelRequest, updates: Loose[], savesReply: boolean): Promise<Result> {
    const layer = this.#wrappers[depth];
    if (!layer) return savesReply ? namedTask("reply", () => this.#invoke(request)) : this.#invoke(request);
    const before = { systemPrompt: request.systemPrompt, systemMessage: request.systemMessage };
    const replies: Promise<Result>[] = [];
    const returned = runWrapper(layer.wrapper, request, (passed) => {
      const reply = this.#from(depth + 1, withPromptInStep(passed, before), updates, savesReply);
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
    const options: ModelCallOptions = { ...this.#parts.settings, ...modelSettings };
    // Settings that Pawl does not know are the client's own.
    if (modelSettings) options.clientOptions = { ...modelSettings };
    if (toolChoice !== undefined) options.tool_choice = toolChoice;
    if (tools.length > 0 || model.boundTools) options.tools = tools;
    const input = systemMessage.content.length > 0 ? [systemMessage, ...messages] : messages;
    const reply = await model.invoke(input, format ? format.request(model, options) : options);
    if (all) return reply;
    const offered = model.bindTools(tools).boundToolNames;
    const unnamed = tools.some(isProviderTool) ? toolset.node.tools.filter(isProviderDefined) : [];
    return refuseOtherTools(reply, [...offered, ...unnamed.map(({ name }) => name), ...(format?.toolNames ?? [])]);
  }

  #checkRunnable(tools: readonly AgentTool[]): void {
    const stranger = tools.find((tool) => isInvokable(tool) && this.#runnable?.has(tool.name as string) === false);
    if (!stranger) return;
    throw new AgentOptionError(
      "tools",
      `The model was offered "${stranger.name}", which the agent cannot run. Add it to the tools of the agent or of a middleware, or supply it in wrapToolCall.`,
    );
  }
}
