import { didYouMean, PawlError, quote } from "@pawl/base";

/** An edge, route, `goto` or saved task names a node that the graph does not have. */
export class UnknownNodeError extends PawlError {
  override name = "UnknownNodeError";
  readonly node: string;

  constructor(node: string, where: string, known: Iterable<string>) {
    super("UNKNOWN_NODE", `${where} names ${quote(node)}, which is unknown.${didYouMean(node, known)}`);
    this.node = node;
  }
}

/** No path leads from START to these nodes. */
export class UnreachableNodeError extends PawlError {
  override name = "UnreachableNodeError";
  readonly nodes: string[];

  constructor(nodes: string[]) {
    super(
      "UNREACHABLE_NODE",
      `Not reachable from START: ${nodes.map(quote).join(", ")}. Add an edge, or, if a Command leads there, ` +
        "list the target in the `ends` option of the node that returns it.",
    );
    this.nodes = nodes;
  }
}

/** An update, or a run's input, cannot be applied to the state. */
export class InvalidUpdateError extends PawlError {
  override name = "InvalidUpdateError";
  readonly key: string | undefined;
  readonly nodes: string[];

  constructor(code: string, message: string, fields: { key?: string; nodes?: string[]; cause?: unknown } = {}) {
    super(code, message, "cause" in fields ? { cause: fields.cause } : undefined);
    this.key = fields.key;
    this.nodes = fields.nodes ?? [];
  }
}

/** A node or reducer tried to change state in place. */
export class StateMutationError extends PawlError {
  override name = "StateMutationError";
  readonly node: string | undefined;
  readonly key: string | undefined;

  constructor(culprit: { node: string } | { key: string }, cause: TypeError) {
    super(
      "STATE_MUTATION",
      "node" in culprit
        ? `Node ${quote(culprit.node)} tried to change its state or context, which are read-only (${cause.message}). ` +
            "Return an update instead, such as { list: [...state.list, item] } or " +
            "{ list: edit((list) => { list.push(item) }) }."
        : `The reducer of ${quote(culprit.key)} tried to change the current value, which is read-only ` +
            `(${cause.message}). Return a new value, or wrap the reducer in draftReducer().`,
      { cause },
    );
    this.node = "node" in culprit ? culprit.node : undefined;
    this.key = "key" in culprit ? culprit.key : undefined;
  }
}

/** A run was given no input and has nothing saved to continue from. */
export class EmptyInputError extends PawlError {
  override name = "EmptyInputError";

  constructor() {
    super("EMPTY_INPUT", "There is no input, and no saved run to continue. Pass an object of state keys, or {}.");
  }
}

/** A run needed more steps than `recursionLimit` allows. */
export class GraphRecursionError extends PawlError {
  override name = "GraphRecursionError";
  readonly limit: number;
  /** The state after the last step that ran. */
  readonly state: Record<string, unknown>;
  /** The nodes that ran more than once in the last steps. */
  readonly nodes: string[];

  constructor(limit: number, state: Record<string, unknown>, nodes: string[]) {
    const loop = nodes.length > 0 ? `, looping through ${nodes.map(quote).join(", ")}` : "";
    super(
      "GRAPH_RECURSION_LIMIT",
      `Recursion limit of ${limit} reached without an end${loop}. Add a way out, or raise recursionLimit.`,
    );
    this.limit = limit;
    this.state = state;
    this.nodes = nodes;
  }
}

/** An attempt of a node exceeded its `timeout`. */
export class NodeTimeoutError extends PawlError {
  override name = "NodeTimeoutError";
  readonly node: string;
  readonly kind: "run" | "idle";
  readonly timeout: number;

  constructor(node: string, kind: "run" | "idle", timeout: number) {
    const what = kind === "run" ? "did not finish within" : "showed no progress for";
    super("NODE_TIMEOUT", `Node ${quote(node)} ${what} ${timeout} ms. Raise its timeout, or give it a retryPolicy.`);
    this.node = node;
    this.kind = kind;
    this.timeout = timeout;
  }
}

/** Whether a caught value says that a node or task exceeded its `timeout`. */
export const isNodeTimeoutError = (error: unknown): error is NodeTimeoutError => error instanceof NodeTimeoutError;

/**
 * A run exceeded its `timeout`, or a step exceeded the graph's `stepTimeout`. Its `name` matches that of the platform's
 * timeouts.
 */
export class RunTimeoutError extends PawlError {
  override name = "TimeoutError";
  readonly timeout: number;

  constructor(option: "timeout" | "stepTimeout", timeout: number) {
    const what = option === "timeout" ? "The run" : "A step";
    super("RUN_TIMEOUT", `${what} did not finish within ${timeout} ms. Raise ${option}, or continue the thread.`);
    this.timeout = timeout;
  }
}

/** A resume does not fit the interrupts that are open. Nothing was changed. */
export class InvalidResumeError extends PawlError {
  override name = "InvalidResumeError";
  /** The ids of the interrupts that are open. */
  readonly pendingIds: string[];

  constructor(code: string, message: string, pendingIds: string[]) {
    super(code, message);
    this.pendingIds = pendingIds;
  }
}

/** Whether a caught value says that a resume, or its answer, was refused. */
export const isInvalidResume = (error: unknown): error is InvalidResumeError => error instanceof InvalidResumeError;

/** Whether a caught value says that a resume was for no open interrupt, or did not say for which. */
export const isUnknownInterruptError = (error: unknown): error is InvalidResumeError =>
  isInvalidResume(error) && error.code !== "INVALID_ANSWER";

/** A restarted task does not fit what was saved for it, and Pawl will not guess. What was saved is unchanged. */
export class ReplayError extends PawlError {
  override name = "ReplayError";
}

/** Another run has the thread, and this one was told not to wait. */
export class ThreadBusyError extends PawlError {
  override name = "ThreadBusyError";
  readonly threadId: string;

  constructor(threadId: string, advice = 'Try again later, or wait for it with onBusy: "wait".') {
    super("THREAD_BUSY", `Thread ${quote(threadId)} has a run in progress. ${advice}`);
    this.threadId = threadId;
  }
}

const graphNamed = (name: string | undefined): string => (name === undefined ? "the graph" : `graph ${quote(name)}`);

/** A later version of the graph has saved to the thread, so this one leaves it alone. */
export class NewerThreadError extends PawlError {
  override name = "NewerThreadError";
  readonly threadVersion: number;
  readonly graphVersion: number;

  constructor(graph: string | undefined, threadVersion: number, graphVersion: number) {
    super(
      "NEWER_THREAD",
      `The thread was saved by version ${threadVersion} of ${graphNamed(graph)}, and this is version ${graphVersion}. ` +
        `It was left as it is. Continue it with code of version ${threadVersion} or later.`,
    );
    this.threadVersion = threadVersion;
    this.graphVersion = graphVersion;
  }
}

/** A thread could not be migrated to the graph's version. It is unchanged. */
export class MigrationError extends PawlError {
  override name = "MigrationError";
  readonly threadVersion: number;
  readonly graphVersion: number;

  constructor(graph: string | undefined, from: number, to: number, reason: string, cause?: unknown) {
    const sentence = /[.?!]$/.test(reason) ? reason : `${reason}.`;
    super(
      "MIGRATION_FAILED",
      `The thread stays at version ${from} of ${graphNamed(graph)}, as it cannot be migrated to ${to}: ${sentence}`,
      cause === undefined ? undefined : { cause },
    );
    this.threadVersion = from;
    this.graphVersion = to;
  }
}

/** Whether a caught value says that a thread is newer than the graph, or could not be migrated. */
export const isVersionError = (error: unknown): error is NewerThreadError | MigrationError =>
  error instanceof NewerThreadError || error instanceof MigrationError;
