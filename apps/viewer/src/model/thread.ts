import type {
  Change,
  Json,
  JsonObject,
  NextTask,
  TraceError,
  TraceEvent,
  TraceEventData,
  TraceInterrupt,
  TraceWait,
} from "@pawl/trace/format";
import type { CallEdit } from "./edits.ts";
import type { ModelCalls } from "./model-calls.ts";

/** How a node, task, call, step or thread stands. */
export type Status = "running" | "done" | "failed" | "waiting" | "stopped";

/** How one start of a task or call is shown. A "paused" one waited, and a later start has taken it up. */
export type SpanStatus = Status | "paused";

/** One write to a state key. An "overwrite" passes its reducer by, and a "patch" lists what an `edit` changed. */
export interface Written {
  key: string;
  op?: "overwrite" | "patch";
  value: Json | undefined;
}

/** One call of a graph within another: a subgraph, or an agent that a node or tool runs. */
export interface Inner {
  /** What an address names it by. */
  id: string;
  ns: string;
  /** The graph's own name, if it has one. */
  name: string | undefined;
  parent: Inner | undefined;
  /** The latest start of the task or tool call that runs it, and of the task that this is or is in. */
  caller: Span;
  task: Span;
  /** Its events, and those of the graphs within it. */
  events: TraceEvent[];
  tasks: Span[];
  /** Its state after its input, and at its latest checkpoint. */
  first?: JsonObject;
  last?: JsonObject;
}

/** One start of a task, a model call, a tool call or a wait. */
export interface Span {
  /** Unique in the thread, unlike a task's id, which comes again when it resumes. */
  key: string;
  /** The id of its task or call, and the start before this one that had that id. */
  id: string;
  earlier?: Span;
  kind: "task" | "model" | "tool" | "wait";
  name: string;
  runId: string;
  /** The step of the outermost graph during which it ran. */
  step: Step;
  start: number;
  /** Absent while it runs, and if it is not known how long it took. */
  end?: number;
  status: Status;
  /** Its calls, and the tasks of the graphs that it called. */
  children: Span[];
  retries: { time: number; delayMs: number; error: TraceError }[];
  logs: Json[];
  /** For a task, its node in the drawing and the checkpoint that it started from. */
  nodeId?: string;
  checkpointId?: string;
  /** For a task, its place among those of its checkpoint. */
  place?: number;
  /** Set on a task that has since started again. */
  restarted?: true;
  /** Set on one that waited and has since gone on. One that still waits does not start again with its task. */
  resumed?: true;
  /** Set on a task that failed, and whose error handler gave a result in its place. */
  handled?: true;
  /** The ids of its interrupts that have been answered. */
  answered?: string[];
  toolCallId?: string;
  input?: Json;
  output?: Json;
  wrote?: string[];
  /** What a task, or a tool's Commands, wrote, in order. Older traces have only the keys, in `wrote`. */
  writes?: Written[];
  /** What its Commands wrote in the parent graph. */
  handed?: Written[];
  /** The inner graph in which it ran, and those that it called itself. */
  inner?: Inner;
  called?: Inner[];
  usage?: TraceEventData["call:end"]["usage"];
  interrupts?: TraceInterrupt[];
  wait?: TraceWait;
  error?: TraceError;
}

/** A reply that is arriving token by token. */
export interface Reply {
  /** The inner graph in which it arrives. */
  inner?: Inner;
  text: string;
  reasoning: string;
  toolCalls: Map<number, { id?: string; name?: string; args: string }>;
  /** The message, once its call has ended. */
  whole?: Json;
}

/** What one node did in one step, of the outermost graph or of a child. */
export interface Visit {
  nodeId: string;
  /** Its tasks by id: more than one for Sends. */
  tasks: Map<string, Span>;
  /** How many Sends were planned for it. */
  sends: number;
  /** The ids of the nodes that its finished tasks chose; undefined until one finishes. */
  routes?: Set<string>;
  /** Whether any of them also followed the node's static edges. */
  followsEdges?: boolean;
  /** The checkpoint that it started from. */
  from: Saved | undefined;
}

/** One position of the scrubber: some tasks, and the state after them. */
export interface Step {
  /** The tool calls whose arguments a reviewer changed, by their interrupts and their places in them. */
  edits?: Map<string, CallEdit>;
  id: string;
  /** An "open" step has no checkpoint yet, so it has the state and the `checkpointId` of the one before. */
  kind: "input" | "loop" | "update" | "fork" | "open";
  checkpointId: string | undefined;
  parent: Step | undefined;
  children: Step[];
  time: number;
  values: JsonObject;
  changes: Change[];
  next: NextTask[];
  tasks: Span[];
  visits: Map<string, Visit>;
  replies: Map<string, Reply>;
  answers: Json[];
  tokens: number;
  /** How the run that reached it ended, if it ended here. */
  ending?: TraceEventData["run:end"];
}

/** What is kept of a checkpoint of any graph. */
export interface Saved {
  values: JsonObject;
  source: TraceEventData["checkpoint"]["source"];
  /** By id, each with its place in the order in which their writes are applied. */
  next: Map<string, NextTask & { place: number }>;
  sends: Map<string, number>;
  /** Once the step after it has finished, the tasks that this led to. */
  ledTo?: NextTask[];
  /** For the outermost graph, the step that ends at it and the unfinished step after it. */
  step?: Step;
  open?: Step;
  /** If this is a copy that made an older branch the head again, the id of the original checkpoint. */
  original?: string;
}

/** All that a trace says so far. */
export interface Thread {
  /** Steps with no parent: one for a thread, and one for each run without a checkpointer. */
  roots: Step[];
  /** The step at which something last happened. */
  head?: Step;
  /** Why the latest run failed before it reached a step. */
  refusal?: TraceError;
  steps: Map<string, Step>;
  checkpoints: Map<string, Saved>;
  /** The latest span of each task id and call id. */
  spans: Map<string, Span>;
  spanCount: number;
  modelCalls: ModelCalls;
  /** The data URL of each image, by its id. */
  images: Map<string, string>;
  /** The span that started each child graph, by namespace. */
  callers: Map<string, Span>;
  /** The calls of child graphs at any depth: by id, and the latest by namespace. */
  inners: Map<string, Inner>;
  innerAt: Map<string, Inner>;
  /** For an inner graph that the reader has stepped into, the thread of the outermost. */
  outer?: Thread;
  /** The nodes that ran, with the targets that each chose. A drawing may lack some. */
  seen: Map<string, Set<string>>;
  /** The size of `seen` with all that it holds, which tells when to draw again. */
  seenCount: number;
  /** Rises with every change, as a thread is changed in place. */
  revision: number;
  /** The step that each unfinished run has reached. */
  running: Map<string, Step | undefined>;
}

/** A thread in which nothing has happened. */
export const emptyThread = (): Thread => ({
  roots: [],
  steps: new Map(),
  checkpoints: new Map(),
  spans: new Map(),
  spanCount: 0,
  modelCalls: { byId: new Map(), byReply: new Map(), version: 0 },
  images: new Map(),
  callers: new Map(),
  inners: new Map(),
  innerAt: new Map(),
  seen: new Map(),
  seenCount: 0,
  revision: 0,
  running: new Map(),
});

/** Some spans and all below them, each before its children. */
export function* walkSpans(spans: readonly Span[], depth = 0): Generator<[Span, number]> {
  for (const span of spans) {
    yield [span, depth];
    if (span.children.length > 0) yield* walkSpans(span.children, depth + 1);
  }
}
