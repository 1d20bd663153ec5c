import type { Loose } from "@pawl/base";
import { Annotation, Command, countInThread, getParentKeys, task } from "@pawl/graph";
import { AIMessage, answerToolCall, countTokensApproximately, latestToolTurn } from "@pawl/messages";
import { checkKeys, checkToolNames } from "../../check-options.ts";
import { AgentLimitError, AgentOptionError } from "../../errors.ts";
import type { AgentMiddleware, AnyMiddleware } from "../types.ts";

/** How much an agent may use. Give either limit, or both. */
export interface LimitOptions<Exit = "end" | "error"> {
  /** For one run: from an input to its answer, across any pauses. */
  runLimit?: number;
  /** For all the runs of a thread. */
  threadLimit?: number;
  /** `"end"` closes the run with a message that names the limit, and `"error"` throws AgentLimitError. */
  exitBehavior?: Exit;
}

/** Options of `toolCallLimitMiddleware`. With `"continue"`, the default, the model is told and may still answer. */
export interface ToolCallLimitOptions extends LimitOptions<"continue" | "end" | "error"> {
  /** Counts only this tool's calls. */
  toolName?: string;
}

interface Count {
  readonly run: number;
  readonly thread: number;
  /** How many replies of this run have had calls refused. */
  readonly refused: number;
}

/** A count of something in a private state key, and its limits. */
class Meter {
  readonly #key: string;
  readonly #unit: string;
  readonly #options: LimitOptions<string>;
  /** The parts that every limit's middleware has. */
  readonly base: AnyMiddleware;

  constructor(name: string, unit: string, options: LimitOptions<string>, exits: readonly string[]) {
    const { runLimit, threadLimit, exitBehavior = "end" } = options;
    const limits = [runLimit, threadLimit].filter((limit) => limit !== undefined);
    if (limits.length === 0 || !limits.every((limit) => Number.isInteger(limit) && limit >= 0)) {
      throw new AgentOptionError("runLimit", `${name} needs a runLimit or a threadLimit, as a whole number from 0 up.`);
    }
    if (!exits.includes(exitBehavior)) {
      throw new AgentOptionError("exitBehavior", `The exitBehavior of ${name} must be one of ${exits.join(", ")}.`);
    }
    this.#key = `_${name}`;
    this.#unit = unit;
    this.#options = options;
    this.base = {
      name,
      stateSchema: Annotation.Root({
        [this.#key]: Annotation<Count>({ default: () => ({ run: 0, thread: 0, refused: 0 }) }),
      }),
      beforeAgent: (state) => this.write({ ...this.read(state), run: 0, refused: 0 }),
    };
  }

  read(state: Loose): Count {
    return state[this.#key];
  }

  write(count: Count): Loose {
    return { [this.#key]: count };
  }

  /**
   * Adds `amount` to the count, and returns the count from before. An inner agent's state ends with its call, so its
   * total is kept in the thread. It is read and increased atomically, since other calls of the agent may run in
   * parallel.
   */
  async use(state: Loose, purpose: string, amount: (count: Count) => number): Promise<Count> {
    const own = this.read(state);
    if (this.#options.threadLimit === undefined || getParentKeys() === undefined) return own;
    const merged = (total: number): Count => ({ ...own, thread: Math.max(own.thread, total) });
    const add = (): number => countInThread(this.#key, (total) => amount(merged(total)));
    return merged(await task({ name: `${purpose} ${this.base.name}`, key: () => "", internal: true }, add)());
  }

  /** How many more the limits allow. */
  room({ run, thread }: Count): number {
    const { runLimit = Number.POSITIVE_INFINITY, threadLimit = Number.POSITIVE_INFINITY } = this.#options;
    return Math.max(0, Math.min(runLimit - run, threadLimit - thread));
  }

  /** The error for the limit that has been reached, if any. */
  reached({ run, thread }: Count): AgentLimitError | undefined {
    const { runLimit, threadLimit } = this.#options;
    if (threadLimit !== undefined && thread >= threadLimit)
      return new AgentLimitError(this.#unit, "thread", threadLimit);
    return runLimit !== undefined && run >= runLimit ? new AgentLimitError(this.#unit, "run", runLimit) : undefined;
  }

  /** The update that ends the run, once a limit is reached. */
  stop(count: Count): Loose | undefined {
    const limit = this.reached(count);
    if (limit && this.#options.exitBehavior === "error") throw limit;
    return limit && { messages: [new AIMessage(`I stopped at the limit of ${limit.allowance}.`)], jumpTo: "end" };
  }
}

const OPTIONS = ["runLimit", "threadLimit", "exitBehavior"];

const plus = (count: Count, amount: number): Count => ({
  ...count,
  run: count.run + amount,
  thread: count.thread + amount,
});

/** Limits how often the model is called. A retry or fallback counts as the same call. */
export function modelCallLimitMiddleware(options: LimitOptions): AgentMiddleware {
  checkKeys("modelCallLimitMiddleware", options, OPTIONS);
  const meter = new Meter("modelCallLimit", "model calls", options, ["end", "error"]);
  return {
    ...meter.base,
    async beforeModel(state) {
      const count = await meter.use(state, "count", (now) => Math.min(1, meter.room(now)));
      return meter.stop(count) ?? meter.write(plus(count, 1));
    },
  } as AgentMiddleware;
}

/** Makes no further model call once this many tokens are used. They are estimated where the provider reports none. */
export function tokenLimitMiddleware(options: LimitOptions): AgentMiddleware {
  checkKeys("tokenLimitMiddleware", options, OPTIONS);
  const meter = new Meter("tokenLimit", "tokens", options, ["end", "error"]);
  return {
    ...meter.base,
    beforeModel: async (state) => meter.stop(await meter.use(state, "check", () => 0)),
    async wrapModelCall(request, handler) {
      const { systemMessage, messages, state } = request;
      const reply = await handler(request);
      const used = reply.usage_metadata?.total_tokens || countTokensApproximately([systemMessage, ...messages, reply]);
      return new Command({ update: meter.write(plus(await meter.use(state, "count", () => used), used)) });
    },
  } as AgentMiddleware;
}

/** Limits tool calls. Those past the limit are answered with an error and do not run; the rest of their turn does. */
export function toolCallLimitMiddleware(options: ToolCallLimitOptions): AgentMiddleware {
  checkKeys("toolCallLimitMiddleware", options, [...OPTIONS, "toolName"]);
  const { toolName, exitBehavior = "continue" } = options;
  const [name, unit] =
    toolName === undefined ? ["toolCallLimit", "tool calls"] : [`toolCallLimit[${toolName}]`, `calls to ${toolName}`];
  const meter = new Meter(name, unit, options, ["continue", "end", "error"]);
  // A model that was told and calls again would otherwise go on until the recursion limit fails the run.
  const patience = exitBehavior === "continue" ? 1 : 0;

  async function admit(state: Loose, counts: (name: string) => boolean): Promise<Loose | undefined> {
    const calls = latestToolTurn(state.messages)?.open.filter(
      ({ call, problem }) => problem === undefined && counts(call.name),
    );
    if (!calls?.length) return undefined;
    const admitted = (room: number): number =>
      room >= calls.length ? calls.length : exitBehavior === "error" ? 0 : room;
    let count = await meter.use(state, "count", (now) => admitted(meter.room(now)));
    const messages = calls.flatMap(({ call }) => {
      const limit = meter.reached(count);
      if (limit && exitBehavior === "error") throw limit;
      if (limit)
        return answerToolCall(
          call,
          `Not run: the limit of ${limit.allowance} is reached. Answer with what you have.`,
          "error",
        );
      count = plus(count, 1);
      return [];
    });
    return messages.length === 0
      ? meter.write(count)
      : { ...meter.write({ ...count, refused: count.refused + 1 }), messages };
  }

  const middleware: AnyMiddleware = {
    ...meter.base,
    beforeModel: (state) => (meter.read(state).refused > patience ? meter.stop(meter.read(state)) : undefined),
    forTools(toolNames, _model, _show, mayRun = (name) => toolNames.includes(name)) {
      if (toolName !== undefined) checkToolNames("toolCallLimitMiddleware", [toolName], toolNames);
      const counts = toolName === undefined ? mayRun : (name: string) => name === toolName;
      return { afterModel: (state) => admit(state, counts) };
    },
  };
  return middleware as AgentMiddleware;
}
