import type { Loose } from "@pawl/base";
import { type Command, isCommand, isGraphBubbleUp, previewUpdate, type Runtime } from "@pawl/graph";
import {
  type AIMessage,
  type BaseMessage,
  coerceMessage,
  copyMessage,
  isAIMessage,
  isSystemMessage,
} from "@pawl/messages";
import { ContextOverflowError, chatModel, isProviderTool, type ModelCallOptions } from "@pawl/models";
import { runWrapper, type Wrapper } from "@pawl/tools";
import { AgentOptionError } from "../errors.ts";
import { messageShower, type ShowMessages } from "../middleware/show-messages.ts";
import type { AgentTool, AnyMiddleware, ModelRequest } from "../middleware/types.ts";
import type { AnswerFormat } from "../structured/answer-format.ts";
import type { BoundModel, ChooseModel } from "./choose-model.ts";
import { withMessageIds } from "./draft.ts";
import { HELD_TAGS } from "./held-reply.ts";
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

/** One pass of a model call through the wrappers. */
interface Pass {
  /** The wrappers' updates, innermost first. */
  readonly updates: Loose[];
  /** Whether the reply is kept out of streams until middleware has seen it. */
  readonly held: boolean;
  savesReply: boolean;
  /** Whether the model rejected the last request as too long, even if a wrapper then caught or changed the error. */
  overflowed: boolean;
}

const newPass = (held: boolean): Pass => ({ updates: [], held, savesReply: false, overflowed: false });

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
  readonly #show: ShowMessages | undefined;
  readonly #recoveries: NonNullable<AnyMiddleware["onContextOverflow"]>[];
  readonly #prompts = new WeakMap<BaseMessage, typeof NO_PROMPT>();

  constructor(parts: ModelCallParts) {
    const { middleware, toolset } = parts;
    this.#parts = parts;
    this.#wrappers = middleware.flatMap(({ name, wrapModelCall }) =>
      wrapModelCall ? { name, wrapper: wrapModelCall as never } : [],
    );
    this.#show = messageShower(middleware);
    this.#recoveries = middleware.flatMap(({ onContextOverflow }) => onContextOverflow ?? []);
    this.#added = (toolset.added ?? []) as AgentTool[];
    this.#asBound = this.#wrappers.length + this.#added.length === 0 && parts.format === undefined;
    // A wrapToolCall may supply a tool that the agent does not have.
    const open = toolset.node.wrappers.length > 0;
    this.#runnable = open ? undefined : new Set(toolset.node.tools.map(({ name }) => name));
  }

  /**
   * The call's updates, in order: any that shortened the history after an overflow, the reply, and the wrappers' own.
   */
  run(state: LoopState, runtime: Runtime, held: boolean): Promise<Loose[]> {
    const pass = newPass(held);
    return this.#recoveries.length === 0 ? this.#call(state, runtime, pass) : this.#callWithRoom(state, runtime, pass);
  }

  async #callWithRoom(state: LoopState, runtime: Runtime, pass: Pass): Promise<Loose[]> {
    const first = this.#call(state, runtime, pass);
    await first.catch((error: unknown) => isGraphBubbleUp(error) && Promise.reject(error));
    for (const recover of pass.overflowed ? this.#recoveries : []) {
      const given = await recover(state, runtime);
      if (given === undefined) continue;
      const update = withMessageIds(given);
      return [update, ...(await this.#call(await previewUpdate(state, update), runtime, newPass(pass.held)))];
    }
    return first;
  }

  async #call(state: LoopState, runtime: Runtime, pass: Pass): Promise<Loose[]> {
    const { choose, render, name } = this.#parts;
    const bound = await choose(state, runtime);
    const given = state.llmInputMessages?.length ? state.llmInputMessages : state.messages;
    const history = this.#show?.(given) ?? given;
    const messages = await render(history === state.messages ? state : { ...state, messages: history }, runtime);
    const { updates } = pass;
    let reply: Result;
    if (this.#asBound && !pass.held) {
      reply = await this.#watched(bound.model.invoke(messages, this.#parts.settings), pass);
      if (bound.only) reply = refuseOtherTools(reply, bound.only);
    } else {
      // A wrapper may interrupt once the model has answered, so there the reply is saved at once.
      pass.savesReply = this.#wrappers.length > 0 && mayRestart(runtime);
      reply = await this.#from(0, this.#request(bound, messages, history, state, runtime), pass);
    }
    if (isCommand(reply)) return updates;
    return [{ messages: [name === undefined ? reply : copyMessage(reply, { name })] }, ...updates];
  }

  #request(
    { model, chosen }: BoundModel,
    rendered: BaseMessage[],
    history: BaseMessage[],
    state: LoopState,
    runtime: Runtime,
  ): ModelRequest {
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

  /** Records whether a request overflowed, if some middleware can handle an overflow. */
  #watched(reply: Promise<AIMessage>, pass: Pass): Promise<AIMessage> {
    if (this.#recoveries.length === 0) return reply;
    pass.overflowed = false;
    return reply.catch((error: unknown) => {
      pass.overflowed = error instanceof ContextOverflowError;
      throw error;
    });
  }

  #from(depth: number, request: ModelRequest, pass: Pass): Promise<Result> {
    const layer = this.#wrappers[depth];
    if (!layer) {
      return this.#watched(
        pass.savesReply ? namedTask("reply", () => this.#invoke(request, pass)) : this.#invoke(request, pass),
        pass,
      );
    }
    const before = { systemPrompt: request.systemPrompt, systemMessage: request.systemMessage };
    const replies: Promise<Result>[] = [];
    const returned = runWrapper(layer.wrapper, request, (passed) => {
      const reply = this.#from(depth + 1, withPromptInStep(passed, before), pass);
      replies.push(reply);
      return reply;
    });
    return returned.then((result) =>
      isAIMessage(result) ? (coerceMessage(result) as AIMessage) : keepReply(layer.name, result, replies, pass.updates),
    );
  }

  async #invoke(request: ModelRequest, { held }: Pass): Promise<AIMessage> {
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
    if (held) options.tags = [...(options.tags ?? []), ...HELD_TAGS];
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
