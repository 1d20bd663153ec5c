import { checkOptions, GraphValueError, type Loose, quote } from "@pawl/base";
import { END, INTERRUPT, START } from "../constants.ts";
import { type CachePolicy, toCachePolicy } from "../node/cache.ts";
import type { NodeErrorHandler } from "../node/node-error.ts";
import { checkRetryPolicy, type RetryPolicy } from "../node/retry-policy.ts";
import type { Runtime } from "../node/runtime.ts";
import { type TimeoutPolicy, toTimeoutPolicy } from "../node/timeout-policy.ts";
import type { TracePolicy } from "../node/trace-policy.ts";
import { invokeAsNode } from "../runtime/invoke.ts";
import { checksOf, fieldsOf, type StateDefinition } from "../state/definition.ts";
import { checkObject, type ObjectCheck } from "../state/object-checks.ts";
import type { Action, NodeSpec } from "../table/graph-table.ts";
import { CompiledStateGraph, internalsOf } from "./compiled-graph.ts";

/** Anything with an `invoke` method: a compiled graph, a ToolNode, a LangChain runnable. */
export interface Invokable {
  invoke(input: never, runtime: never): unknown;
  /**
   * Marks a node that runs pending tool calls. If new input arrives before it finishes, the engine adds results for
   * those calls.
   */
  readonly runsToolCalls?: boolean;
  /** The node's tools. If a tool has a `graph`, such as an agent, `updateState` can reach that graph during a call. */
  readonly tools?: readonly { readonly name: string; readonly graph?: unknown }[];
}

/** How failures of a node are handled. */
export interface NodePolicies<State = Loose[string], Update = Loose> {
  /** Runs the node again when it throws. */
  retryPolicy?: RetryPolicy | undefined;
  /** Fails an attempt that takes longer than this many milliseconds. */
  timeout?: number | TimeoutPolicy | undefined;
  /** Shares the node's result between runs with the same input, through the graph's `cache`. */
  cachePolicy?: CachePolicy<[State]> | boolean | undefined;
  /** Runs when the last attempt has failed. The node's edges are then not followed, so route with a Command. */
  errorHandler?: NodeErrorHandler<State, Update> | undefined;
}

/** How a node runs. */
export interface AddNodeOptions<
  Input = StateDefinition,
  Ends extends string = string,
  State = Loose[string],
  Update = Loose,
> extends NodePolicies<State, Update> {
  /** The keys that the node reads, when they are not the state's. */
  input?: Input;
  /** Where the node's Commands may lead. Needed for a node that nothing else reaches, and for drawing. */
  ends?: readonly Ends[];
  /** Holds the node back until no edge leads to any other node. */
  defer?: boolean;
  /** Shown in drawings, and added to `runtime.metadata`. */
  metadata?: Record<string, unknown>;
  tracePolicy?: TracePolicy | undefined;
  /** The graphs that the node's code calls, for drawing them and editing their state. */
  subgraphs?: readonly Invokable[];
  /** For a graph used as a node: "updates" passes up only the keys that it wrote, and the removal of messages. */
  output?: "values" | "updates";
  /**
   * Makes a replay run the node. Set it only if all its side effects are in tasks, tools, model calls or child graphs.
   */
  runsInReplay?: boolean;
}

/** The keys of `NodePolicies`. */
export const POLICIES = ["retryPolicy", "timeout", "cachePolicy", "errorHandler"] as const;

const OPTIONS = [
  ...POLICIES,
  "input",
  "ends",
  "defer",
  "metadata",
  "tracePolicy",
  "subgraphs",
  "output",
  "runsInReplay",
];

/** A node's policies, as the engine reads them. */
export type Policies = Pick<NodeSpec, (typeof POLICIES)[number]>;

/** Checks a node's policies. */
export function toPolicies({ retryPolicy, timeout, cachePolicy, errorHandler }: NodePolicies): Policies {
  if (errorHandler !== undefined && typeof errorHandler !== "function") {
    throw new GraphValueError("INVALID_OPTION", "An errorHandler is a function: (state, { node, error }) => update.");
  }
  return {
    retryPolicy: retryPolicy && checkRetryPolicy(retryPolicy),
    timeout: toTimeoutPolicy(timeout),
    cachePolicy: toCachePolicy(cachePolicy),
    errorHandler,
  };
}

/** A function, or an object's `invoke` method, as a function. */
export function toAction(code: unknown, subject: string): Action {
  if (typeof code === "function") return code as Action;
  const runnable = code as { invoke?(input: unknown, runtime: Runtime): unknown } | undefined;
  if (typeof runnable?.invoke === "function") return (input, runtime) => runnable.invoke?.(input, runtime);
  throw new GraphValueError(
    "INVALID_NODE",
    `${subject} must be a function, a compiled graph or an object with invoke(). Was compile() left out?`,
  );
}

const graphsOfTools = (tools: Invokable["tools"] = []): NodeSpec["toolGraphs"] =>
  new Map(
    tools.flatMap(({ name, graph }) => (graph instanceof CompiledStateGraph ? [[name, internalsOf(graph).table]] : [])),
  );

function checkingInput(action: Action, name: string, checks: readonly ObjectCheck[] | undefined): Action {
  if (checks === undefined) return action;
  return (input, runtime) => {
    checkObject(checks, Object(input), [name]);
    return action(input, runtime);
  };
}

/** Checks what `addNode` was given. */
export function toNodeSpec(name: string, code: unknown, options: AddNodeOptions = {}): NodeSpec {
  if (typeof name !== "string" || name === START || name === END || name === INTERRUPT) {
    throw new GraphValueError("INVALID_NODE", `A node cannot be named ${String(name)}. Choose another string.`);
  }
  checkOptions(options, OPTIONS, "addNode");
  checkOptions(options.tracePolicy ?? {}, ["processInputs", "processOutputs"], "tracePolicy");
  const graphs = [code, ...(options.subgraphs ?? [])].filter((graph) => graph instanceof CompiledStateGraph);
  const child = code instanceof CompiledStateGraph ? internalsOf(code) : undefined;
  if (options.output !== undefined && (child === undefined || !["values", "updates"].includes(options.output))) {
    throw new GraphValueError("INVALID_OPTION", 'output is "values" or "updates", and only for a compiled graph.');
  }
  const { runsToolCalls, tools } = (code ?? {}) as Partial<Invokable>;
  const action: Action = child
    ? (input) => invokeAsNode(internalsOf(code as CompiledStateGraph), input)
    : toAction(code, `Node ${quote(name)}`);
  return {
    name,
    action: checkingInput(action, name, checksOf(options.input)),
    runsToolCalls,
    toolGraphs: runsToolCalls ? graphsOfTools(tools) : undefined,
    runsInReplay: options.runsInReplay ?? (child !== undefined || runsToolCalls),
    output: child && (options.output ?? "values"),
    input: options.input && fieldsOf(options.input),
    defer: options.defer,
    metadata: options.metadata,
    tracePolicy: options.tracePolicy,
    ends: [...(options.ends ?? [])],
    subgraphs: graphs.map((graph) => internalsOf(graph).table),
    subgraph: graphs[0],
    ...toPolicies(options),
  };
}
