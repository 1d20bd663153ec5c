import type { Awaitable, JsonSchema, Loose } from "@pawl/base";
import type { Command, Runtime, StateOf, UpdateOf } from "@pawl/graph";
import type { AIMessage, BaseMessage, MessageContent, Messages, SystemMessage, ToolMessage } from "@pawl/messages";
import type { ChatModel, ChatModelLike, ModelCallOptions, ToolChoice } from "@pawl/models";
import type { CallRequest, ReviewPolicy, RunnableTool } from "@pawl/tools";

/** A tool that the provider runs, such as `{ type: "web_search_preview" }`. */
export type ProviderTool = { readonly type?: string; readonly name?: string; readonly [field: string]: unknown };

/** Anything in an agent's list of tools. */
export type AgentTool = RunnableTool | ProviderTool;

/** The keys that every middleware can read. */
export type BuiltInState = { messages: BaseMessage[]; structuredResponse?: JsonSchema };

/** Where a hook can send the agent next. */
export type JumpTarget = "model" | "tools" | "end";

/** The system message of a model request. */
export type SystemPrompt = SystemMessage & {
  /** A copy with more content at its end. */
  concat(more: MessageContent | SystemMessage): SystemPrompt;
};

/** A model call that is about to be made. */
export interface ModelRequest<State = unknown, Context = Loose> {
  model: ChatModelLike;
  /** The conversation, without the system prompt. */
  messages: BaseMessage[];
  /** The text of `systemMessage`. Change either one. */
  systemPrompt: string;
  systemMessage: SystemPrompt;
  /** The tools on offer. A call to any other is answered with an error and never runs. */
  tools: AgentTool[];
  toolChoice?: ToolChoice;
  /** Further options of the call, such as `temperature`, or a LangChain client's own, such as `container`. */
  modelSettings?: ModelCallOptions & Record<string, unknown>;
  state: State & BuiltInState;
  runtime: Runtime<Context>;
}

/** A tool call that is about to be made. */
export type ToolCallRequest<State = unknown, Context = Loose> = CallRequest<State & BuiltInState, Context>;

/** Calls the model, through the middleware further in. */
export type ModelCallHandler<State = unknown, Context = Loose> = (
  request: Omit<ModelRequest<State, Context>, "systemMessage"> & { systemMessage: SystemMessage },
) => Promise<AIMessage>;

/** Calls the tool, through the middleware further in. Rejects with what the tool throws. */
export type ToolCallHandler<State = unknown, Context = Loose> = (
  request: ToolCallRequest<State, Context>,
) => Promise<ToolMessage | Command>;

type HookFunction<State, Update, Context> = (
  state: State & BuiltInState,
  runtime: Runtime<Context>,
  // biome-ignore lint/suspicious/noConfusingVoidType: a function without a return statement must fit
) => Awaitable<(Update & { messages?: Messages; jumpTo?: JumpTarget }) | undefined | void>;

/** Reads the state, and may return an update and a `jumpTo`. */
export type MiddlewareHook<State = unknown, Update = unknown, Context = Loose> =
  | HookFunction<State, Update, Context>
  | { hook: HookFunction<State, Update, Context>; canJumpTo?: readonly JumpTarget[] };

/** What a middleware does. `State`, `Update` and `Context` are those that its own schemas declare. */
export interface MiddlewareHooks<State, Update, Context> {
  /** Once in each run, before anything else. */
  beforeAgent?: MiddlewareHook<State, Update, Context>;
  beforeModel?: MiddlewareHook<State, Update, Context>;
  /** After each reply, before its calls run. */
  afterModel?: MiddlewareHook<State, Update, Context>;
  /** Once in each run, when the agent has its answer. */
  afterAgent?: MiddlewareHook<State, Update, Context>;
  /** Surrounds each model call. Return the reply, or a Command to update the state and keep the handler's reply. */
  wrapModelCall?: (
    request: ModelRequest<State, Context>,
    handler: ModelCallHandler<State, Context>,
  ) => Awaitable<AIMessage | Command>;
  /** Keeps the model's tokens out of all streams, which get the reply whole, as the hooks and wrappers have left it. */
  holdReply?: boolean | ((runtime: Runtime<Context>) => Awaitable<boolean>);
  /** Surrounds each tool call. */
  wrapToolCall?: (
    request: ToolCallRequest<State, Context>,
    handler: ToolCallHandler<State, Context>,
  ) => Awaitable<ToolMessage | Command>;
  /** Gives what the model sees in place of a message of the state. It may be asked only once for each message. */
  showMessage?: (message: BaseMessage) => BaseMessage;
  /** When the model has refused the history as too long. If it returns an update, the call is made once more after that. */
  onContextOverflow?: (
    state: State & BuiltInState,
    runtime: Runtime<Context>,
  ) => Awaitable<(Update & { messages?: Messages }) | undefined>;
  /** Picks the calls of a reply that a person decides on together. One middleware of an agent may have it. */
  review?: ReviewPolicy;
  /**
   * Called when the agent is built, with its tool names and its model (unless a function picks the model). It may
   * throw, or return hooks that depend on them. If any middleware has a `showMessage`, `show` returns a history as the
   * model sees it.
   */
  forTools?: (
    toolNames: readonly string[],
    model?: ChatModel,
    show?: (history: BaseMessage[]) => BaseMessage[],
    /** During a run: whether a call of that name may run a tool, be it one that a `wrapToolCall` supplies. */
    mayRun?: (toolName: string) => boolean,
  ) => Omit<MiddlewareHooks<State, Update, Context>, "forTools" | "showMessage"> | undefined;
}

/** What a middleware adds to an agent. */
export interface MiddlewareParts<Schema, ContextSchema, Tools> {
  /** Unique among an agent's middleware. */
  name: string;
  /** State keys of its own. One that starts with `_` is left out of the agent's input and output. */
  stateSchema?: Schema;
  /** What it needs in a run's `context`. */
  contextSchema?: ContextSchema;
  tools?: Tools;
}

type Declared<Schema, Value, Otherwise> = [Schema] extends [undefined] ? Otherwise : Value;

/** A middleware, as `createMiddleware` takes and returns it. */
export type AgentMiddleware<
  Schema = undefined,
  ContextSchema = undefined,
  Tools = readonly AgentTool[],
> = MiddlewareParts<Schema, ContextSchema, Tools> &
  MiddlewareHooks<
    NoInfer<Declared<Schema, StateOf<Schema>, unknown>>,
    NoInfer<Declared<Schema, UpdateOf<Schema>, unknown>>,
    NoInfer<Declared<ContextSchema, StateOf<ContextSchema>, Loose>>
  >;

/** A middleware with any schemas. */
export type AnyMiddleware = MiddlewareParts<unknown, unknown, readonly AgentTool[]> &
  MiddlewareHooks<Loose[string], Loose[string], Loose[string]>;
