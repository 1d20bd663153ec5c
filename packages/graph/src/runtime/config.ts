import {
  checkChoice,
  checkCount,
  defined,
  didYouMean,
  GraphValueError,
  type Loose,
  quote,
  type Usage,
} from "@pawl/base";
import type { InputFilter } from "../checkpoint/changes/input-step.ts";
import type { Checkpointer } from "../checkpoint/checkpointer.ts";
import type { RunListener } from "../events/run-event.ts";
import type { StreamMode } from "../events/stream-modes.ts";
import type { BaseCache } from "../node/cache.ts";
import type { RunControl } from "../node/run-control.ts";
import type { Runtime, ServerInfo } from "../node/runtime.ts";
import { checkDelay } from "../node/timeout-policy.ts";
import type { BaseStore } from "../store.ts";
import type { GraphTable, NodeSelection } from "../table/graph-table.ts";
import { checkSelection } from "../table/names.ts";

/**
 * What a call does if it matches no saved call while a saved call of the same name is unmatched: reuse that one, or run
 * anew.
 */
export type OnMismatch = "reuse" | "rerun";

/** The values of `onMismatch`. */
export const MISMATCH_CHOICES = ["reuse", "rerun"];

/** What `onUsage` receives after a model call. */
export interface UsageReport {
  /** All that the run has used so far, with this call. */
  run: Usage;
  call: Usage;
  /** The innermost node that made the call. */
  node: string;
}

/** How one run goes. A child graph inherits what it does not set. */
export interface RunConfig<Context = Loose> {
  /** `thread_id`, `checkpoint_id`, and any values of your own. */
  configurable?: Loose | undefined;
  /** Read-only data for nodes and tools, as `runtime.context`. */
  context?: Context | undefined;
  /** The most steps that this call may take. 25 by default. */
  recursionLimit?: number | undefined;
  /** The most tasks of a step that run at once. */
  maxConcurrency?: number | undefined;
  /** Stops the run, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Stops the run after this many milliseconds, with a RunTimeoutError. */
  timeout?: number | undefined;
  /** The keys that the run returns and streams, in place of its output schema's. With one name, that key's value. */
  outputKeys?: string | readonly string[] | undefined;
  /** Replaces the cache that the graph was compiled with. */
  cache?: BaseCache | undefined;
  /** Replaces the store that the graph was compiled with. */
  store?: BaseStore | undefined;
  /** Maps the store that the graph or a child would use to the one that it gets. Used by the server. */
  storeFor?: ((own: BaseStore | undefined) => BaseStore) | undefined;
  /** Filters each key of new input before it is written. Child graphs do not inherit it. Used by the server. */
  filterInput?: InputFilter | undefined;
  /** Replaces the checkpointer that the graph was compiled with. */
  checkpointer?: Checkpointer | undefined;
  interruptBefore?: NodeSelection | undefined;
  interruptAfter?: NodeSelection | undefined;
  /** When steps are saved: before the next starts ("sync", the default), while it runs, or as the run ends. */
  durability?: "sync" | "async" | "exit" | undefined;
  /** With false, the thread keeps no text of what models are sent, so a replay cannot check their prompts. */
  savePrompts?: boolean | undefined;
  /** False is the same as `durability: "exit"`. */
  checkpointDuring?: boolean | undefined;
  /** What to do when another run has the thread. "wait" by default. */
  onBusy?: "wait" | "reject" | undefined;
  /** What to do when only `sleep` and `waitFor` are left: "wait" in this process (the default), or "return" paused. */
  onWait?: "wait" | "return" | undefined;
  /**
   * When a queued run was requested. Interrupt deadlines are compared with this time, not with the time at which it
   * starts.
   */
  requestedAt?: Date | undefined;
  /** Keeps a graph that has stopped at a breakpoint there. The server sets it on runs that no person requested. */
  keepBreakpoints?: boolean | undefined;
  /**
   * If the thread's latest run had this key, that run is continued and the input is not applied again. For a child graph,
   * it identifies the call in place of its input.
   */
  idempotencyKey?: string | undefined;
  /** For a restarted task's calls that do not match what was saved. Without it they throw REPLAY_MISMATCH. */
  onMismatch?: OnMismatch | undefined;
  control?: RunControl | undefined;
  /** Get the run's events as they happen. */
  listeners?: readonly RunListener[] | undefined;
  /** Called after each billed model call, in child graphs too. */
  onUsage?: ((report: UsageReport) => unknown) | undefined;
  tags?: string[] | undefined;
  /** Saved with each checkpoint, and added to `runtime.metadata`. */
  metadata?: Record<string, unknown> | undefined;
  /** The run's id in events, checkpoints and `executionInfo`. By default its `idempotencyKey`, or a new one. */
  runId?: string | undefined;
  runName?: string | undefined;
  /** Who is calling, as a server established it. */
  serverInfo?: ServerInfo | undefined;
  /** LangChain callbacks. They are called for the graph, its nodes, and the models, tools and runnables in them. */
  callbacks?: Loose[string];
}

/** The type that LangGraph.js programs give to the second argument of a node or tool. */
export type LangGraphRunnableConfig<Context = Loose> = Omit<RunConfig<Context>, "context"> &
  Partial<Pick<Runtime<Context>, "context" | "writer" | "executionInfo" | "interrupt" | "heartbeat">>;

/** How a run is streamed. */
export interface StreamOptions<
  Context = Loose,
  Mode extends StreamMode | readonly StreamMode[] = StreamMode | readonly StreamMode[],
  Nested extends boolean = boolean,
> extends RunConfig<Context> {
  /** What to yield. "updates" by default. With a list, each chunk is `[mode, data]`. */
  streamMode?: Mode | undefined;
  /** Whether to yield the chunks of child graphs too. Each chunk then starts with its namespace. */
  subgraphs?: Nested | undefined;
  /** Yields the bytes of a response of this type. Null undoes what `withConfig` has set. */
  encoding?: "text/event-stream" | null | undefined;
}

/** The values of `encoding`. */
export const ENCODINGS = ["text/event-stream"];

/** A compiled graph, with the config that `withConfig` gave it. */
export interface ConfiguredGraph {
  readonly table: GraphTable;
  readonly defaults: StreamOptions | undefined;
  /** What was assigned to the graph's `name`, in place of the one that it was compiled with. */
  readonly name?: string | undefined;
  /** The StateGraph that it was compiled from. */
  readonly builder?: object | undefined;
}

const joinLists = <T>(first?: readonly T[], second?: readonly T[]): T[] | undefined =>
  first || second ? [...new Set([...(first ?? []), ...(second ?? [])])] : undefined;

/** `over` on top of `base`. Tags, listeners and callbacks add up; `configurable` and `metadata` merge by key. */
export function mergeConfigs(base: StreamOptions | undefined, over: StreamOptions | undefined): StreamOptions {
  if (base === undefined || over === undefined) return base ?? over ?? {};
  return {
    ...base,
    ...Object.fromEntries(Object.entries(over).filter(([, value]) => value !== undefined)),
    configurable: { ...base.configurable, ...over.configurable },
    metadata: (base.metadata ?? over.metadata) && { ...base.metadata, ...over.metadata },
    tags: joinLists(base.tags, over.tags),
    listeners: joinLists(base.listeners, over.listeners),
    callbacks:
      base.callbacks && over.callbacks ? [base.callbacks, over.callbacks].flat() : (base.callbacks ?? over.callbacks),
  };
}

/** Removes the keys that identify the calling node from a config, so that a node can pass its own config to a graph. */
export function withoutTask<Config extends RunConfig>(config: Config): Config {
  const { configurable } = config;
  if (configurable?.__pregel_task_id === undefined) return config;
  const isTasks = String(configurable.checkpoint_ns).endsWith(`:${configurable.__pregel_task_id}`);
  const stays = ([key]: [string, unknown]): boolean =>
    !key.startsWith("__pregel_") && !(isTasks && key === "checkpoint_ns");
  return { ...config, configurable: Object.fromEntries(Object.entries(configurable).filter(stays)) };
}

/** The ids in `configurable` that are also part of each task's metadata. */
export function threadMetadata({ thread_id, run_id, assistant_id, graph_id }: Loose = {}): Record<string, unknown> {
  return defined({ thread_id, run_id, assistant_id, graph_id });
}

const DURABILITIES = ["sync", "async", "exit"];
const BUSY_CHOICES = ["wait", "reject"];
const WAIT_CHOICES = ["wait", "return"];

/** A config may carry keys for other libraries, so only these spellings, from Python and HTTP, are known mistakes. */
const RESPELLED = Object.entries({
  interrupt_before: "interruptBefore",
  interrupt_after: "interruptAfter",
  recursion_limit: "recursionLimit",
  max_concurrency: "maxConcurrency",
  stream_mode: "streamMode",
  on_mismatch: "onMismatch",
  on_wait: "onWait",
});

/** Refuses a config that cannot work. */
export function checkConfig(graph: GraphTable, config: RunConfig): void {
  for (const [wrong, right] of RESPELLED) {
    if (wrong in config) throw new GraphValueError("INVALID_OPTION", `A run's config has ${right}, not ${wrong}.`);
  }
  checkCount("recursionLimit", config.recursionLimit);
  checkCount("maxConcurrency", config.maxConcurrency);
  checkChoice("durability", config.durability, DURABILITIES);
  if (config.checkpointDuring !== undefined && config.durability !== undefined) {
    throw new GraphValueError("INVALID_OPTION", "Give durability or checkpointDuring, not both.");
  }
  if (config.onUsage !== undefined && typeof config.onUsage !== "function") {
    throw new GraphValueError("INVALID_OPTION", "onUsage must be a function.");
  }
  checkDelay("timeout", config.timeout);
  checkChoice("onBusy", config.onBusy, BUSY_CHOICES);
  checkChoice("onWait", config.onWait, WAIT_CHOICES);
  if (config.requestedAt !== undefined && !(config.requestedAt instanceof Date && config.requestedAt.getTime() >= 0)) {
    throw new GraphValueError("INVALID_OPTION", "requestedAt must be a valid Date.");
  }
  checkChoice("onMismatch", config.onMismatch, MISMATCH_CHOICES);
  for (const option of ["runId", "idempotencyKey"] as const) {
    const id: unknown = config[option];
    if (id === undefined || (typeof id === "string" && id !== "")) continue;
    throw new GraphValueError("INVALID_OPTION", `${option} must be text that is not empty.`);
  }
  checkSelection(graph.nodes, "interruptBefore", config.interruptBefore);
  checkSelection(graph.nodes, "interruptAfter", config.interruptAfter);
}

/** The graph as a run with this config sees it. */
export function withOutputKeys(graph: GraphTable, { outputKeys }: RunConfig): GraphTable {
  if (outputKeys === undefined) return graph;
  const keys = [outputKeys].flat();
  for (const key of keys.filter((each) => !graph.fields.has(each))) {
    const message = `outputKeys has ${quote(key)}, which is not a state key.${didYouMean(key, graph.fields.keys())}`;
    throw new GraphValueError("INVALID_OPTION", message);
  }
  return { ...graph, outputKeys: keys, valueKey: typeof outputKeys === "string" ? outputKeys : undefined };
}
