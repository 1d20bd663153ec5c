import {
  type Awaitable,
  type Command,
  type CompileOptions,
  didYouMean,
  type Loose,
  type NodeResult,
  type Runtime,
  type StateOf,
  type UpdateOf,
} from "@pawl/graph";
import type { BaseMessage, Messages, MessagesAnnotation } from "@pawl/messages";
import type { ChatModelLike } from "@pawl/models";
import type { RunnableTool, ToolNode } from "@pawl/tools";
import { AgentOptionError } from "./errors.ts";
import type { Prompt } from "./prompt.ts";

type Base = typeof MessagesAnnotation;
type WithBase<Own, Extra> = { [Key in keyof (Own & Omit<Extra, keyof Own>)]: (Own & Omit<Extra, keyof Own>)[Key] };

/** An agent's state: its messages, and the keys of its `stateSchema`. */
export type AgentState<Schema = Base> = WithBase<StateOf<Base>, StateOf<Schema>>;

/** An update to an agent's state. */
export type AgentUpdate<Schema = Base> = WithBase<UpdateOf<Base>, UpdateOf<Schema>>;

/** The nodes of an agent's graph. The hooks' nodes exist only when the hooks are given. */
export type AgentNode = "agent" | "tools" | "pre_model_hook" | "post_model_hook";

type HookFunction<State, Update, Context> = (state: State, runtime: Runtime<Context>) => Awaitable<NodeResult<Update>>;

type Hook<State, Update, Context> =
  | HookFunction<State, Update, Context>
  | { invoke(state: State, runtime: never): Promise<Update | Command> };

/** A model, or a function that picks one before each model call. */
export type AgentModel<State, Context> =
  | ChatModelLike
  | ((state: State, runtime: Runtime<Context>) => Awaitable<ChatModelLike>);

/** A tool that the provider runs, such as `{ type: "web_search_preview" }`. */
export type ProviderTool = { readonly type?: string; readonly [field: string]: unknown };

type Pauses = readonly AgentNode[] | "*";

interface Options<Schema, ContextSchema, State, Update, Context> {
  /** The tools, or a ToolNode when you want its options. */
  tools: ToolNode | readonly (RunnableTool | ProviderTool)[];
  /** A system prompt, or a function that returns every message for the model. */
  prompt?: Prompt<State, Context>;
  /** Keys that the state holds besides `messages`, in any of the three forms. */
  stateSchema?: Schema;
  /** The shape of a run's `context`. */
  contextSchema?: ContextSchema;
  /** Runs before each model call. Return `llmInputMessages` to change what the model sees and keep the history. */
  preModelHook?: Hook<State, Update & { llmInputMessages?: Messages }, Context>;
  /** Runs after each model call, and may edit or answer its tool calls. */
  postModelHook?: Hook<State, Update, Context>;
  /** Names the graph and each of the agent's replies. */
  name?: string;
  description?: string;
  store?: CompileOptions["store"];
  checkpointer?: CompileOptions["checkpointer"];
  /** Another name for `checkpointer`. */
  checkpointSaver?: CompileOptions["checkpointer"];
  interruptBefore?: Pauses;
  interruptAfter?: Pauses;
}

type OneModel<Model> = { llm: Model; model?: never } | { model: Model; llm?: never };

/** The context that a `contextSchema` declares. */
export type ContextOf<ContextSchema> = [ContextSchema] extends [undefined] ? Loose : StateOf<ContextSchema>;

/** What `createReactAgent` takes. Give the model as `llm` or as `model`. */
export type CreateReactAgentParams<Schema = Base, ContextSchema = undefined> = Options<
  Schema,
  ContextSchema,
  NoInfer<AgentState<Schema>>,
  NoInfer<AgentUpdate<Schema>>,
  NoInfer<ContextOf<ContextSchema>>
> &
  OneModel<AgentModel<NoInfer<AgentState<Schema>>, NoInfer<ContextOf<ContextSchema>>>>;

/** The state as the agent's own nodes read it. */
export type LoopState = { messages: BaseMessage[]; llmInputMessages?: BaseMessage[] };

const SUPPORTED = [
  ...["llm", "model", "tools", "prompt", "stateSchema", "contextSchema", "preModelHook", "postModelHook"],
  ...["name", "description", "store", "checkpointer", "checkpointSaver", "interruptBefore", "interruptAfter"],
];

const INSTEAD = new Map([
  ["stateModifier", "Pass the same value as `prompt`."],
  ["messageModifier", "Use `prompt`; as a function it receives the state, so read `state.messages`."],
  ["responseFormat", "Call chatModel(llm).withStructuredOutput(schema) on the agent's messages."],
  ["includeAgentName", "Each reply has `name` set; write it into the content in a `prompt` function."],
  ["version", "Remove it: each tool call already is a durable unit of its own."],
]);

/** Refuses what would otherwise be ignored. */
export function checkOptions(options: Record<string, unknown>): void {
  for (const [option, value] of Object.entries(options)) {
    if (value === undefined || SUPPORTED.includes(option)) continue;
    const advice = INSTEAD.has(option) ? ` ${INSTEAD.get(option)}` : didYouMean(option, SUPPORTED);
    throw new AgentOptionError(option, `createReactAgent does not support the option "${option}".${advice}`);
  }
  if ((options.llm === undefined) === (options.model === undefined)) {
    throw new AgentOptionError("llm", "Give createReactAgent one model, as either `llm` or `model`.");
  }
  if (options.checkpointer !== undefined && options.checkpointSaver !== undefined) {
    throw new AgentOptionError(
      "checkpointSaver",
      "Give createReactAgent `checkpointer` or `checkpointSaver`, not both.",
    );
  }
}
