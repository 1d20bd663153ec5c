import { checkOptions, defined, GraphValueError, hasAsyncContext, linkSignal } from "@pawl/base";
import { currentTask, getParentKeys, isGraphBubbleUp, noAsyncContext, type RunConfig, withRuntime } from "@pawl/graph";
import {
  AIMessage,
  type BaseMessageLike,
  latestToolTurn,
  readResults,
  type SavedCall,
  type ToolCall,
  type ToolMessage,
  type ToolTurn,
  turnWrites,
} from "@pawl/messages";
import { needsReview, type ReviewPolicy, reviewTurn } from "../approval/turn-review.ts";
import { toolCallUnit } from "../call-request.ts";
import { type ToolRecord, toolList } from "../define/ai-sdk-tools.ts";
import { ToolDefinitionError, ToolNodeInputError } from "../errors.ts";
import { type RunnableTool, toolsByName } from "../tool-list.ts";
import type { CallSite } from "../tool-runtime.ts";
import { historyOf, type ToolNodeInput } from "../turn-input.ts";
import { settleAll } from "./call-limits.ts";
import { CallRunner, type WrapToolCall } from "./call-runner.ts";
import type { ToolErrorHandling } from "./error-handling.ts";

export interface ToolNodeOptions {
  /** Defaults to `"tools"`. */
  name?: string;
  /** Added to each tool's `runtime.tags`. */
  tags?: string[];
  /** What becomes of a failed call. Defaults to `true`: the model is told. */
  handleToolErrors?: ToolErrorHandling;
  /** How many calls run at once. Defaults to all of them. */
  maxConcurrency?: number;
  /** Milliseconds that one call may take, counted from its start. */
  timeout?: number;
  /** Code around each call. In a list, the first is outermost. */
  wrapToolCall?: WrapToolCall | readonly WrapToolCall[];
  /** Picks the calls of a turn that a person decides on together, before any call runs. */
  review?: ReviewPolicy;
}

const OPTIONS = ["name", "tags", "handleToolErrors", "maxConcurrency", "timeout", "wrapToolCall", "review"];

const wrappersOf = ({ wrapToolCall = [] }: ToolNodeOptions): WrapToolCall[] => [wrapToolCall].flat();

function checkNodeOptions(options: ToolNodeOptions): void {
  checkOptions(options, OPTIONS, "ToolNode", (message) => new ToolDefinitionError(message));
  const { maxConcurrency = 1, timeout = 1, handleToolErrors = true, review } = options;
  let problem: string | undefined;
  if (!(maxConcurrency >= 1)) problem = "needs a maxConcurrency of 1 or more";
  else if (!(timeout > 0)) problem = "needs a timeout above 0 ms";
  else if (!["boolean", "string", "function"].includes(typeof handleToolErrors)) {
    problem = "needs a boolean, a string or a function as handleToolErrors";
  } else if (wrappersOf(options).some((wrapper) => typeof wrapper !== "function")) {
    problem = "needs a function, or a list of them, as wrapToolCall";
  } else if (review !== undefined && (typeof review?.covers !== "function" || typeof review.review !== "function")) {
    problem = "needs { covers(toolName), review(request) } as review";
  }
  if (problem) throw new ToolDefinitionError(`ToolNode ${problem}.`);
}

/** The calls to run: those of the latest AI message, or the one that a Send carries as `lg_tool_call`. */
function readTurn(input: ToolNodeInput): ToolTurn | undefined {
  const sent = (input as { lg_tool_call?: ToolCall } | undefined)?.lg_tool_call;
  return latestToolTurn(sent ? [new AIMessage({ content: "", tool_calls: [sent] })] : historyOf(input, "ToolNode"));
}

/**
 * The values of all results, or else throws. A failure is thrown in preference to an interrupt, which would hide it.
 */
function valuesOf<Value>(settled: PromiseSettledResult<Value>[]): Value[] {
  const rejected = settled.filter((result) => result.status === "rejected");
  const first = rejected.find(({ reason }) => !isGraphBubbleUp(reason)) ?? rejected[0];
  if (first) throw first.reason;
  return (settled as PromiseFulfilledResult<Value>[]).map(({ value }) => value);
}

/**
 * A node that runs the tool calls of the latest AI message at once, and answers them in call order. The type argument
 * is accepted for programs that give one; `invoke` infers the state by itself.
 */
export class ToolNode<_State = unknown> {
  readonly name: string;
  /** Tells the graph to answer the open tool calls as cancelled if new input arrives before this node finishes. */
  readonly runsToolCalls = true;
  readonly tools: readonly RunnableTool[];
  readonly handleToolErrors: ToolErrorHandling;
  /** The wrappers around each call, outermost first. */
  readonly wrappers: readonly WrapToolCall[];
  readonly #byName: ReadonlyMap<string, RunnableTool>;
  readonly #options: ToolNodeOptions;
  readonly #runner: CallRunner;

  constructor(tools: readonly RunnableTool[] | ToolRecord, options: ToolNodeOptions = {}) {
    checkNodeOptions(options);
    this.#byName = toolsByName(toolList(tools));
    this.#options = { ...options };
    this.wrappers = Object.freeze(wrappersOf(options));
    this.#runner = new CallRunner(this.#byName, this.#options, this.wrappers);
    this.name = options.name ?? "tools";
    this.tools = Object.freeze([...this.#byName.values()]);
    this.handleToolErrors = options.handleToolErrors ?? true;
  }

  /** A new node with further tools and options. New wrappers go around this node's, and a review cannot be replaced. */
  extend(tools: readonly RunnableTool[] | ToolRecord, options: ToolNodeOptions = {}): ToolNode {
    if (options.review !== undefined && this.#options.review !== undefined) {
      throw new ToolDefinitionError("This ToolNode already has a review, and takes only one. Merge the two.");
    }
    return new ToolNode([...this.tools, ...toolList(tools)], {
      ...this.#options,
      ...defined(options),
      wrapToolCall: [...wrappersOf(options), ...this.wrappers],
    });
  }

  /** Gives the answers in the shape of the input. When a tool returns a Command, gives a list of writes instead. */
  invoke(input: readonly BaseMessageLike[], config?: RunConfig): Promise<ToolMessage[]>;
  invoke<State extends { readonly messages: readonly BaseMessageLike[] }>(
    input: State,
    config?: RunConfig,
  ): Promise<{ messages: ToolMessage[] }>;
  invoke(input: ToolNodeInput, config?: RunConfig): Promise<unknown> {
    return withRuntime(config, () => this.#answer(input, config));
  }

  async #answer(input: ToolNodeInput, config: RunConfig | undefined): Promise<unknown> {
    // Without async context this may be inside a run that cannot be seen, and a restart would repeat the calls.
    if (!hasAsyncContext && currentTask() === undefined)
      throw noAsyncContext("ToolNode.invoke", "invoke(state, runtime)");
    const asked = readTurn(input);
    if (!asked)
      throw new ToolNodeInputError("ToolNode found no AI message to take calls from. Run it after the model.");
    const { turn, results } = readResults(asked, await this.#runTurn(asked, input, config));
    if (results.some(({ outcome }) => Array.isArray(outcome))) {
      return turnWrites(turn, results, (key) => currentTask() === undefined || getParentKeys()?.includes(key) === true);
    }
    const answers = results.map(({ outcome }) => outcome);
    const messages = turn.edited ? [turn.message, ...answers] : answers;
    return Array.isArray(input) ? messages : { messages };
  }

  async #runTurn(turn: ToolTurn, state: unknown, config: RunConfig | undefined): Promise<SavedCall[]> {
    const { tags, review, maxConcurrency = Number.POSITIVE_INFINITY } = this.#options;
    const scope = currentTask();
    if (scope === undefined && turn.open.some(({ call }) => review?.covers(call.name))) {
      const message = "A ToolNode can ask for a review only in a graph. Compile one with a checkpointer.";
      throw new GraphValueError("MISSING_CHECKPOINTER", message);
    }
    // Each call may add an abort listener. A run's own signal has no listener limit, but a caller's signal does.
    const link = config?.signal && config.signal !== scope?.signal ? linkSignal(config.signal) : undefined;
    const own = link?.controller.signal;
    const site: CallSite = { state, config, tags, signal: own ?? scope?.signal };
    try {
      const reviews = scope !== undefined && needsReview(scope, review);
      const verdicts = reviews ? await reviewTurn({ turn, tools: this.#byName, site, scope }, review) : undefined;
      const settled = await settleAll(turn.open, maxConcurrency, (open) => {
        const settle = (): Promise<SavedCall> => this.#runner.settle(open, site, verdicts?.get(open.position));
        return scope === undefined ? settle() : scope.runUnit<SavedCall>(toolCallUnit(turn, open, own), settle);
      });
      return valuesOf(settled);
    } finally {
      link?.unlink();
    }
  }
}
