import type { Awaitable, Schema } from "@pawl/base";
import type { BaseCache, CachePolicy } from "../node/cache.ts";
import type { NodeErrorHandler } from "../node/node-error.ts";
import type { RetryPolicy } from "../node/retry-policy.ts";
import type { Runtime } from "../node/runtime.ts";
import type { TransformerFactory } from "../node/stream-transformer.ts";
import type { TimeoutPolicy } from "../node/timeout-policy.ts";
import type { TracePolicy } from "../node/trace-policy.ts";
import type { Field, Values } from "../state/field.ts";
import type { ObjectCheck } from "../state/object-checks.ts";
import type { Write } from "../state/write.ts";
import type { BaseStore } from "../store.ts";
import type { GraphJson } from "./graph-json.ts";
import type { VersionOptions } from "./versions.ts";

/** The code of a node or router. */
export type Action = (input: unknown, runtime: Runtime) => unknown;

/** One scheduled run of a node in a step. */
export interface PlannedTask {
  readonly node: string;
  /** "edge" covers static and conditional edges; "input" is the task of START. */
  readonly trigger: "edge" | "goto" | "join" | "send" | "input";
  /** A Send's input, or the writes of a run's input. */
  readonly args?: unknown;
  /** A Send's own, in place of its node's. */
  readonly timeout?: TimeoutPolicy;
  /** The join that fired. */
  readonly join?: string;
  /** Set when the task was carried over from an earlier checkpoint. Otherwise its id follows from its place. */
  readonly id?: string;
  /** Set when the task was saved in format 1, whose units match by position. */
  readonly format?: 1;
  /** Set if its node was renamed after the task started: the old name, which its children's namespaces still use. */
  readonly segment?: string;
}

/** A conditional edge. */
export interface Router {
  readonly route: Action;
  /** From what `route` may return to node names. Undefined when it returns the names themselves. */
  readonly paths: ReadonlyMap<string, string> | undefined;
}

/** Asks all of a node's routers, if they may change the state. Gives their answers, and the node's writes with those changes. */
export type AskChangingRouters = (
  state: Values,
  runtime: Runtime,
  writes: readonly Write[],
) => Awaitable<{ chosen: readonly unknown[]; writes: readonly Write[] }>;

/** An edge that fires once all of its sources have run. */
export interface Join {
  readonly id: string;
  readonly sources: readonly string[];
  readonly target: string;
}

/** What the builder knows of a node. */
export interface NodeSpec {
  readonly name: string;
  readonly action: Action;
  /**
   * Whether new input that drops this node's task adds results for the pending tool calls, even if none has started.
   */
  readonly runsToolCalls?: boolean | undefined;
  /** The graphs that its tools run, by the tools' names. Only `updateState` looks here. */
  readonly toolGraphs?: ReadonlyMap<string, GraphTable> | undefined;
  /** Whether a replay runs it, rather than giving its saved result. */
  readonly runsInReplay?: boolean | undefined;
  /** For a graph used as a node: what it passes up. */
  readonly output?: "values" | "updates" | undefined;
  /** The fields that it reads, when they are not the state's. */
  readonly input?: ReadonlyMap<string, Field> | undefined;
  readonly defer?: boolean | undefined;
  readonly retryPolicy?: RetryPolicy | undefined;
  readonly timeout?: TimeoutPolicy | undefined;
  /** False keeps the node out of the graph's default policy. */
  readonly cachePolicy?: CachePolicy | false | undefined;
  readonly errorHandler?: NodeErrorHandler | undefined;
  readonly tracePolicy?: TracePolicy | undefined;
  readonly metadata?: Record<string, unknown> | undefined;
  /** Where its Commands may lead. */
  readonly ends: readonly string[];
  /** The graphs that it is, or is declared to call. */
  readonly subgraphs: readonly GraphTable[];
  /** The first subgraph, as the compiled graph object that users know. */
  readonly subgraph?: object | undefined;
}

/** A node with everything that leaves it. */
export interface NodeEntry extends NodeSpec {
  /** The keys that it reads; undefined for all. */
  readonly inputKeys: readonly string[] | undefined;
  /** The tasks that its static edges start. */
  readonly edges: PlannedTask[];
  readonly joins: Join[];
  readonly routers: Router[];
  readonly askRouters?: AskChangingRouters | undefined;
}

/** Node names, or "*" for all. */
export type NodeSelection<Node extends string = string> = "*" | readonly Node[];

/** How a graph is compiled. The table only holds the saver, so it need not know its type. */
export interface GraphOptions<Saver = object, Node extends string = string> extends VersionOptions {
  /** Saves every step. A subgraph uses its parent's: `true` keeps its state between calls, and `false` saves nothing. */
  checkpointer?: Saver | boolean | undefined;
  /** Long-term memory, which nodes and tools get as `runtime.store`. */
  store?: BaseStore | undefined;
  /** Holds the results of nodes and tasks that have a `cachePolicy`. A subgraph without one uses its parent's. */
  cache?: BaseCache | undefined;
  /** Fails a run in which one step takes longer than this many milliseconds. */
  stepTimeout?: number | undefined;
  /** Pauses before any of these nodes runs. */
  interruptBefore?: NodeSelection<Node> | undefined;
  /** Pauses after any of these nodes has run. */
  interruptAfter?: NodeSelection<Node> | undefined;
  name?: string | undefined;
  description?: string | undefined;
  /** Add views of their own to each run of `streamEvents` version 3. */
  transformers?: readonly TransformerFactory[] | undefined;
  /** What happens to a key in a node's update that the state does not have. "error" by default. */
  unknownKeys?: "error" | "ignore" | undefined;
}

/** A compiled graph as the engine reads it: all lookups, so that a step never scans the nodes or keys. */
export interface GraphTable {
  /** Replaced as a whole when one of them is assigned on the graph. */
  options: GraphOptions;
  /** For a graph that `entrypoint` made: the name of its one node. */
  readonly entrypoint?: string;
  /** Includes START. */
  readonly nodes: ReadonlyMap<string, NodeEntry>;
  /** Every key that any schema of the graph declares. */
  readonly fields: ReadonlyMap<string, Field>;
  readonly inputFields: ReadonlyMap<string, Field>;
  /** The input keys that a run must be given. */
  readonly requiredInput: readonly string[];
  /** The refinements of whole schemas: of the state after each step, of a run's input, and of its last state. */
  readonly stateChecks: readonly ObjectCheck[] | undefined;
  readonly inputChecks: readonly ObjectCheck[] | undefined;
  readonly outputChecks: readonly ObjectCheck[] | undefined;
  /** Undefined for all. */
  readonly outputKeys: readonly string[] | undefined;
  /** Set when the output is not an object but the value of this key. */
  readonly valueKey?: string | undefined;
  readonly untrackedKeys: readonly string[];
  readonly contextSchema: Schema | undefined;
  /** The drawing with all subgraphs, made on first use. */
  drawing(): GraphJson;
}
