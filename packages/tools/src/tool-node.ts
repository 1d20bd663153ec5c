import { ABANDON, currentTask, durable, isGraphBubbleUp, linkSignal, type RunConfig } from "@pawl/graph";
import { AIMessage, type BaseMessageLike, cancelledToolMessage, type ToolCall, type ToolMessage } from "@pawl/messages";
import { settleAll, withTimeout } from "./call-limits.ts";
import { answerError, type ToolErrorHandling } from "./error-handling.ts";
import { InvalidToolCallError, ToolDefinitionError, ToolNodeInputError, UnknownToolError } from "./errors.ts";
import { runTool } from "./run-tool.ts";
import { type RunnableTool, toolsByName } from "./tool-list.ts";
import { CallRuntime, type CallSite } from "./tool-runtime.ts";
import { historyOf, latestTurn, type OpenCall, type ToolNodeInput, type Turn, unitKey } from "./turn.ts";
import { abandonedWrites, type Outcome, type Settled, turnWrites } from "./turn-writes.ts";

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
}

const OPTIONS = ["name", "tags", "handleToolErrors", "maxConcurrency", "timeout"];

function checkOptions(options: ToolNodeOptions): void {
  const { maxConcurrency = 1, timeout = 1, handleToolErrors = true } = options;
  const unknown = Object.keys(options).find((option) => !OPTIONS.includes(option));
  let problem: string | undefined;
  if (unknown) problem = `has no option "${unknown}". Use ${OPTIONS.join(", ")}`;
  else if (!(maxConcurrency >= 1)) problem = "needs a maxConcurrency of 1 or more";
  else if (!(timeout > 0)) problem = "needs a timeout above 0 ms";
  else if (!["boolean", "string", "function"].includes(typeof handleToolErrors)) {
    problem = "needs a boolean, a string or a function as handleToolErrors";
  }
  if (problem) throw new ToolDefinitionError(`ToolNode ${problem}.`);
}

/** The calls to run: those of the latest AI message, or the one that a Send carries as `lg_tool_call`. */
function readTurn(input: ToolNodeInput): Turn | undefined {
  const sent = (input as { lg_tool_call?: ToolCall } | undefined)?.lg_tool_call;
  return latestTurn(sent ? [new AIMessage({ content: "", tool_calls: [sent] })] : historyOf(input, "ToolNode"));
}

/** The values, or else a throw. A failure outranks an interrupt, whose question would hide it. */
function valuesOf<Value>(settled: PromiseSettledResult<Value>[]): Value[] {
  const rejected = settled.filter((result) => result.status === "rejected");
  const first = rejected.find(({ reason }) => !isGraphBubbleUp(reason)) ?? rejected[0];
  if (first) throw first.reason;
  return (settled as PromiseFulfilledResult<Value>[]).map(({ value }) => value);
}

/** A node that runs the tool calls of the latest AI message at once, and answers them in call order. */
export class ToolNode {
  readonly name: string;
  readonly tools: readonly RunnableTool[];
  readonly handleToolErrors: ToolErrorHandling;
  readonly #byName: ReadonlyMap<string, RunnableTool>;
  readonly #options: ToolNodeOptions;

  constructor(tools: readonly RunnableTool[], options: ToolNodeOptions = {}) {
    checkOptions(options);
    this.#byName = toolsByName(tools);
    this.#options = { ...options };
    this.name = options.name ?? "tools";
    this.tools = Object.freeze([...tools]);
    this.handleToolErrors = options.handleToolErrors ?? true;
  }

  /** Gives the answers in the shape of the input. When a tool returns a Command, gives a list of writes instead. */
  invoke(input: readonly BaseMessageLike[], config?: RunConfig): Promise<ToolMessage[]>;
  invoke<State extends { readonly messages: readonly BaseMessageLike[] }>(
    input: State,
    config?: RunConfig,
  ): Promise<{ messages: ToolMessage[] }>;
  async invoke(input: ToolNodeInput, config?: RunConfig): Promise<unknown> {
    const turn = readTurn(input);
    if (!turn) throw new ToolNodeInputError("ToolNode found no AI message to take calls from. Run it after the model.");
    const results = await this.#runTurn(turn, input, config);
    if (results.some(({ outcome }) => Array.isArray(outcome))) {
      return turnWrites(turn, results, (key) => currentTask()?.parentHas(key) ?? true);
    }
    const messages = results.map(({ outcome }) => outcome);
    return Array.isArray(input) ? messages : { messages };
  }

  /** Keeps the results of the calls that finished and answers the rest as cancelled. */
  [ABANDON](input: ToolNodeInput, finished: (key: string) => unknown): Record<string, unknown>[] | undefined {
    const turn = readTurn(input);
    if (!turn?.open.length) return undefined;
    const results = turn.open.map((open) => ({
      call: open.call,
      outcome: (finished(unitKey(turn, open)) as Outcome | undefined) ?? cancelledToolMessage(open.call),
    }));
    return abandonedWrites(turn, results);
  }

  async #runTurn(turn: Turn, state: unknown, config: RunConfig | undefined): Promise<Settled[]> {
    const { tags, maxConcurrency = Number.POSITIVE_INFINITY } = this.#options;
    const runSignal = currentTask()?.runtime.signal;
    // A run's own signal has no listener limit. A caller's has, and each call may listen.
    const link = config?.signal && config.signal !== runSignal ? linkSignal(config.signal) : undefined;
    const site: CallSite = { state, config, tags, signal: link?.controller.signal ?? runSignal };
    const settled = await settleAll(turn.open, maxConcurrency, async (open) => ({
      call: open.call,
      outcome: await durable(unitKey(turn, open), () => this.#settle(open, site)),
    }));
    link?.unlink();
    return valuesOf(settled);
  }

  /** The body of a call's durable unit. A handled error is its result, and so is saved like any other. */
  async #settle(open: OpenCall, site: CallSite): Promise<Outcome> {
    const { call } = open;
    site.signal?.throwIfAborted();
    const task = currentTask();
    const trace = task?.listening("call:start")
      ? task.startCall({ kind: "tool", name: call.name, input: call.args, attributes: { toolCallId: call.id } })
      : undefined;
    try {
      const outcome = await this.#run(open, site);
      trace?.end({ output: outcome });
      return outcome;
    } catch (error) {
      trace?.fail(error);
      if (site.signal?.aborted) throw error;
      return answerError(this.handleToolErrors, call, error);
    }
  }

  #run({ call: asked, problem }: OpenCall, site: CallSite): Promise<Outcome> {
    if (problem !== undefined) throw new InvalidToolCallError(asked.name, problem);
    const tool = this.#byName.get(asked.name);
    if (!tool) throw new UnknownToolError(asked.name, [...this.#byName.keys()]);
    const call: ToolCall = asked.type === "tool_call" ? asked : { ...asked, type: "tool_call" };
    const { timeout } = this.#options;
    if (timeout === undefined) return runTool(tool, call, new CallRuntime(call, site));
    return withTimeout(call.name, timeout, site.signal, (signal) =>
      runTool(tool, call, new CallRuntime(call, { ...site, signal })),
    );
  }
}
