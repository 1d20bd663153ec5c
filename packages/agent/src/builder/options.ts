import { type Awaitable, didYouMean } from "@pawl/base";
import type { Command, CompileOptions, NodeResult, Runtime } from "@pawl/graph";
import type { Messages, MessagesAnnotation, SystemMessage } from "@pawl/messages";
import type { PromptCaching } from "@pawl/models";
import type { ToolNode, ToolRecord } from "@pawl/tools";
import { AgentOptionError } from "../errors.ts";
import type { AgentModel } from "../loop/choose-model.ts";
import type { Prompt } from "../loop/prompt.ts";
import type { ToolSearchOptions } from "../middleware/built-in/tool-search.ts";
import type { AgentTool } from "../middleware/types.ts";
import type { AgentState, AgentUpdate, ContextOf } from "./agent-types.ts";

/** The nodes of an agent's graph. The hooks' nodes exist only when the hooks are given. */
export type AgentNode = "agent" | "tools" | "pre_model_hook" | "post_model_hook";

type HookFunction<State, Update, Context> = (state: State, runtime: Runtime<Context>) => Awaitable<NodeResult<Update>>;

type Hook<State, Update, Context> =
  | HookFunction<State, Update, Context>
  | { invoke(state: State, runtime: never): Promise<Update | Command> };

type InterruptNodes = readonly AgentNode[] | "*";

interface Options<Schema, ContextSchema, State, Update, Context> {
  /** A list of tools, a record of AI SDK tools, or a ToolNode when you want its options. */
  tools?: ToolNode | readonly AgentTool[] | ToolRecord;
  /** A system prompt, or a function that returns every message for the model. */
  prompt?: Prompt<State, Context>;
  /** LangChain's name for a `prompt` that is text or a system message. */
  systemPrompt?: string | SystemMessage;
  /** Enables prompt caching on providers that do not cache automatically. */
  promptCaching?: PromptCaching;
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
  /** Saved with each thread. Raise it when the state changes shape. */
  version?: CompileOptions["version"];
  migrations?: CompileOptions["migrations"];
  interruptBefore?: InterruptNodes;
  interruptAfter?: InterruptNodes;
}

type OneModel<Model> = { llm: Model; model?: never } | { model: Model; llm?: never };

/** What `createReactAgent` takes. Give the model as `llm` or as `model`. */
export type CreateReactAgentParams<
  Schema = typeof MessagesAnnotation,
  ContextSchema = undefined,
  Middleware = [],
  Format = undefined,
> = Options<
  Schema,
  ContextSchema,
  NoInfer<AgentState<Schema, Middleware>>,
  NoInfer<AgentUpdate<Schema, Middleware>>,
  NoInfer<ContextOf<ContextSchema>>
> &
  OneModel<AgentModel<NoInfer<AgentState<Schema, Middleware>>, NoInfer<ContextOf<ContextSchema>>>> & {
    /** Code around the agent's model calls and tool calls. The first is outermost. */
    middleware?: Middleware;
    /** The shape of the answer, which the result then has as `structuredResponse`. */
    responseFormat?: Format;
    /** Offers the model only the tools that suit the conversation, and a tool to search for more. */
    toolSearch?: boolean | ToolSearchOptions;
  };

const SUPPORTED = [
  ...["systemPrompt", "middleware", "responseFormat", "toolSearch", "promptCaching"],
  ...["llm", "model", "tools", "prompt", "stateSchema", "contextSchema", "preModelHook", "postModelHook"],
  ...["name", "description", "store", "checkpointer", "checkpointSaver", "interruptBefore", "interruptAfter"],
  ...["version", "migrations"],
];

const ALIASES = [
  ["checkpointer", "checkpointSaver"],
  ["prompt", "systemPrompt"],
] as const;

const INSTEAD = new Map([
  ["stateModifier", "Pass the same value as `prompt`."],
  ["messageModifier", "Use `prompt`; as a function it receives the state, so read `state.messages`."],
  ["signal", "Pass it to invoke() or stream(), or to withConfig()."],
  ["includeAgentName", "Each reply has `name` set; write it into the content in a `prompt` function."],
]);

/** Refuses what would otherwise be ignored. */
export function checkOptions(options: Record<string, unknown>): void {
  for (const [option, value] of Object.entries(options)) {
    if (value === undefined || SUPPORTED.includes(option)) continue;
    const advice = INSTEAD.has(option) ? ` ${INSTEAD.get(option)}` : didYouMean(option, SUPPORTED);
    throw new AgentOptionError(option, `createReactAgent does not support the option "${option}".${advice}`);
  }
  if (options.version === "v1" || options.version === "v2") {
    throw new AgentOptionError(
      "version",
      `The option "version" is the number of your agent's own version. Remove "${options.version}": each tool call already is a durable unit of its own.`,
    );
  }
  if ((options.llm === undefined) === (options.model === undefined)) {
    throw new AgentOptionError("llm", "Give createReactAgent one model, as either `llm` or `model`.");
  }
  for (const [option, alias] of ALIASES) {
    if (options[option] === undefined || options[alias] === undefined) continue;
    throw new AgentOptionError(alias, `Give createReactAgent \`${option}\` or \`${alias}\`, not both.`);
  }
}

/**
 * Refuses `preModelHook` and `postModelHook` together with middleware whose hooks or jumps would bypass those nodes.
 */
export function checkHooks(
  options: { preModelHook?: unknown; postModelHook?: unknown },
  hooked: string | undefined,
): void {
  const option = options.preModelHook ? "preModelHook" : options.postModelHook ? "postModelHook" : undefined;
  if (option === undefined || hooked === undefined) return;
  throw new AgentOptionError(
    option,
    `\`${option}\` cannot be combined with the hooks of middleware "${hooked}". Move it into a middleware's beforeModel or afterModel.`,
  );
}
