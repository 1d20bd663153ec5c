import type { TokenUsage } from "@pawl/base";
import type { SavedCheckpoint, TaskResult } from "../checkpoint/saved.ts";
import type { StateSnapshot } from "../checkpoint/snapshot.ts";
import type { Interrupt } from "../node/interrupt.ts";
import type { TracePolicy } from "../node/trace-policy.ts";
import type { Wait, Waiting } from "../node/waiting.ts";
import type { Values } from "../state/field.ts";
import type { PlannedTask } from "../table/graph-table.ts";

/** Which task an event is about. */
interface OfTask {
  step: number;
  taskId: string;
  node: string;
}

/** Which call an event is about. `tool` is set for a tool call that is running. */
interface OfCall {
  callId: string;
  tool?: { name: string; toolCallId: string | undefined } | undefined;
}

/** What the end of a run, task or call may say besides its outcome. */
interface OfEnd {
  /** Set if the work did not fail by itself: it was cancelled, drained, or cut off because something else failed. */
  stopped?: true;
  /** Set on an end event that was rebuilt from a log with no end time. */
  untimed?: true;
}

/** The data of each type of event. */
export interface RunEventData {
  /** `caller` is the task, and `call` the tool call within it, that started a child graph. */
  "run:start": {
    name: string | undefined;
    threadId: string | undefined;
    input: unknown;
    caller?: string;
    call?: string;
    /** The keys of its state that are never to be saved, if it has any. */
    untrackedKeys?: readonly string[];
    /** The keys of its output, if it has an output schema. A stream shows the others too. */
    returnedKeys?: readonly string[];
  };
  /** A run that throws is "failed". With `refused`, it threw because an answer did not fit, and its thread waits again. */
  "run:end": OfEnd & {
    status: "done" | "paused" | "handoff" | "drained" | "failed";
    output?: Values;
    error?: unknown;
    refused?: true;
  };
  /** The state, as a run begins and after each step that wrote to it. */
  values: { step: number; values: Values };
  checkpoint: { snapshot: StateSnapshot };
  /**
   * The graph's position between two steps, with or without a thread. Emitted as the run starts, and after each step
   * with that step's `results`. The checkpoint omits the `untrackedKeys`, but the log and results include them.
   */
  position: SavedCheckpoint & { results: readonly TaskResult[]; untrackedKeys: readonly string[] };
  /** A step is about to run these tasks. */
  step: { step: number; checkpointId: string; values: Values; tasks: readonly PlannedTask[] };
  "task:start": OfTask & { input: unknown; triggers: string[]; metadata: Record<string, unknown> };
  "task:retry": OfTask & { attempt: number; error: unknown; delayMs: number };
  /**
   * `cached` marks a result that an earlier run saved, and has no start. `fromCache` marks one that a `cachePolicy` found.
   * A task with no result failed, paused or was stopped.
   */
  "task:end": OfTask &
    OfEnd & {
      result?: TaskResult;
      /** What its node returned, if that ran. */
      output?: unknown;
      cached?: boolean;
      fromCache?: boolean;
      interrupts?: Interrupt[];
      error?: unknown;
    };
  /** A pause for `interruptBefore` or `interruptAfter`. */
  breakpoint: { step: number };
  /**
   * A `sleep` or `waitFor` starts, continues in a later run, refuses a signal, or has `ended` with a signal's payload
   * or at its time. `call` is the tool call that it waits in.
   */
  wait: { taskId: string; call: string | undefined; wait: Wait; ended?: { payload?: unknown } };
  /** A pause with times or signals to wait for. */
  waiting: { step: number; waiting: Waiting };
  /** A model's token chunk, or a whole message that a node returned. */
  message: { taskId: string; message: unknown; metadata: Record<string, unknown> };
  /** A piece of a message begins: text, reasoning, or the arguments of a tool call. */
  "block:start": BlockInfo & { blockId: string };
  /** More of a block. A tool call's arguments come as JSON text. */
  "block:delta": { blockId: string; kind: BlockInfo["kind"]; delta: string };
  /** `content` is all its deltas, joined. With an `error` the block was cut short. */
  "block:end": BlockInfo & { blockId: string; content: string; error?: unknown };
  /** What a node or tool gave to `writer`. */
  custom: { taskId: string | undefined; data: unknown };
  /** A model call, tool call or `task()` call. `parentCall` is the tool call within which it is made. */
  "call:start": OfTask & CallInfo & OfCall & { parentCall: string | undefined };
  /** A chunk of a model's reply, if it is streamed, or what a generator tool yields. */
  "call:progress": OfCall & { data: unknown };
  "call:retry": { callId: string; error: unknown; delayMs: number };
  /** `task` is the name of a `task()` that is not `internal`. `cached` and `fromCache` are as for a node's task. */
  "call:end": OfCall & OfEnd & { error?: unknown; task?: string; cached?: boolean } & Partial<CallOutcome>;
}

/** Which block of which message an event is about. */
export interface BlockInfo {
  taskId: string;
  messageId: string | undefined;
  /** The message's type, such as "ai" or "tool". */
  role: string;
  /** Counts the message's blocks from 0. */
  index: number;
  kind: "text" | "reasoning" | "tool_call";
  toolCallId?: string | undefined;
  /** The tool that a "tool_call" block asks for. */
  name?: string | undefined;
}

/** What is known as a call starts. */
export interface CallInfo {
  kind: "model" | "tool" | "task";
  name: string;
  input: unknown;
  /** Marks a task that is a library's own bookkeeping, such as the steps of an agent. */
  internal?: boolean | undefined;
  /** Marks a call into LangChain code, which reports to LangChain's callbacks by itself. */
  reportsItself?: boolean | undefined;
  /** What the call was given besides its input. `settings` are a model's, such as `temperature`. */
  config?: CallConfig | undefined;
  /** The whole model request, in the form that a thread saves: see `Exchange`. Guaranteed only with `wantsRequests`. */
  request?: readonly string[] | undefined;
  attributes?: Record<string, unknown> | undefined;
}

/** See `CallInfo`. */
export interface CallConfig {
  readonly tags?: readonly string[] | undefined;
  readonly metadata?: Readonly<Record<string, unknown>> | undefined;
  readonly callbacks?: unknown;
  readonly settings?: Record<string, unknown> | undefined;
}

/** The result of a call. */
export interface CallOutcome {
  output: unknown;
  fromCache?: boolean | undefined;
  usage?: TokenUsage | undefined;
  attributes?: Record<string, unknown> | undefined;
}

/** The name of a type of event. */
export type RunEventType = keyof RunEventData;

/** What every event says about the graph run that it comes from. */
export interface EventOrigin {
  runId: string;
  /** Empty for the outermost graph; `node:taskId` for each task on the way to a child. */
  ns: string[];
  /** The keys of the state that this graph's caller sees; undefined for all. */
  outputKeys: readonly string[] | undefined;
  /** Set when the caller sees only the value of this key, as for an entrypoint. */
  valueKey?: string | undefined;
}

/** Where an event stands in the tree of a run, and in time. */
export interface EventStamp {
  /** The start, retries and end of a run, task, call or block share its id. Any other event has one of its own. */
  id: string;
  /** The id of the run, task, call or block within which it happened; undefined for the outermost run. */
  parentId: string | undefined;
  /** Rises with each event of the outermost run and its children. */
  seq: number;
  /** Milliseconds since the epoch. */
  time: number;
}

/** Something that happened in a run. Stream modes, the server, the viewer and tracing all read these. */
export type RunEvent = {
  [Type in RunEventType]: { type: Type } & EventOrigin & EventStamp & RunEventData[Type];
}[RunEventType];

/** A task or call whose code is about to run. `id` is that of its start event. */
export type Subject =
  | { id: string; taskId: string; metadata: Record<string, unknown>; tracePolicy?: TracePolicy | undefined }
  | { id: string; callId: string };

/** Gets a run's events, synchronously and in order. An event is built only if some listener wants its type. */
export interface RunListener {
  /** Whether to get events of a type, from the graph itself or from a child. All of them by default. */
  wants?(type: RunEventType, nested: boolean): boolean;
  onEvent(event: RunEvent): void;
  /**
   * Wraps the code of a task or call whose start event it received, for example to set a tracer's context. It must call
   * `work` once and return its result, or a promise of that. Unlike in `onEvent`, a throw here fails the task.
   */
  around?<Result>(subject: Subject, work: () => Result): Result;
  /** Makes models stream, so that it gets their chunks as `call:progress`. */
  readonly streamsModels?: boolean;
  /** Adds the `request` to the start event of each model call. */
  readonly wantsRequests?: boolean;
  /** Called after the `run:end` of the run that it was passed to. The run waits for it, and fails if it rejects. */
  finish?(): Promise<void> | undefined;
}
