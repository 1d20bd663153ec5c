// The viewer bundles this file for the browser, so it imports only types.

import type { PriceTable, TokenUsage } from "@pawl/base/usage";
import type { Wait } from "@pawl/graph";

/** The version of the format. Readers ignore events and fields that they do not know, and refuse a higher version. */
export const TRACE_VERSION = 1;

/** The id of the `<script type="application/json">` element that holds a recorded page's trace. */
export const RECORDING_ID = "pawl-recording";

/** A value as it is shown. A message is an object with `type`, `content`, `id` and its other fields that are not empty. */
export type Json = null | boolean | number | string | Json[] | JsonObject;

/** An object of shown values. One with a `$pawl` key is always a `Special`. */
export type JsonObject = { [key: string]: Json };

/** Stands for a value that JSON lacks, or for what a cap left out. Show `text`, with `value` as its contents. */
export type Special = {
  /** "object" is a plain object with a `$pawl` key of its own. Its `value`, like a "map"'s, lists `[key, value]` pairs. */
  $pawl:
    | "undefined"
    | "number"
    | "bigint"
    | "symbol"
    | "function"
    | "date"
    | "regexp"
    | "url"
    | "bytes"
    | "image"
    | "map"
    | "set"
    | "error"
    | "instance"
    | "object"
    | "cycle"
    | "omitted";
  /** Such as `10n`, `NaN`, `Map(2)` or a class's name. */
  text: string;
  value?: Json;
  /** For an "image", a digest of its bytes. An `image` event has them, unless they were past a limit. */
  id?: string;
};

/** Whether a shown value stands for something else. */
export const isSpecial = (value: Json | undefined): value is Special =>
  typeof value === "object" && value !== null && Object.hasOwn(value, "$pawl");

/** Where in a state key's value an edit is made. Empty for the whole value. */
export type Path = (string | number)[];

/** One edit to a state key's value. */
export type Edit =
  | { op: "set"; path: Path; value: Json }
  | { op: "delete"; path: Path }
  /** In the list at `path`, replaces `remove` items from `index` on by `items`. */
  | { op: "splice"; path: Path; index: number; remove: number; items: Json[] }
  /** Adds to the end of the string at `path`. */
  | { op: "append"; path: Path; text: string }
  /** The value is that of the same key at an earlier checkpoint, of the graph that called this one. */
  | { op: "copy"; path: []; from: string };

/** How one state key changed. */
export interface Change {
  key: string;
  /** The nodes that wrote it: `__start__` for input, and none for a default or where it is not known. */
  by: string[];
  edits: Edit[];
}

/** One write to a state key. It has its `value`, or else says how that follows from the key's value in a state. */
export interface TraceWrite {
  key: string;
  /** An "overwrite" bypasses the key's reducer. The value of a "patch" lists what an `edit` changed. */
  op?: "overwrite" | "patch";
  /** Set if a Command made it in the parent graph. It still refers to its own graph's state. */
  parent?: true;
  value?: Json;
  /** The state's value with these edits. */
  edits?: Edit[];
  /** This range of the state's list or text. */
  slice?: [start: number, end: number];
  /** This item of the state's list. */
  item?: number;
  /** These keys of the state's object. */
  keys?: string[];
}

/** Writes that came after the ends of their tasks and calls, by the ids of those. */
export type WritesById = Record<string, TraceWrite[]>;

/** What a task, or a tool's Commands, wrote. */
export interface TraceWrites {
  /** If any is a list, an object or a long text, they come with the graph's next `checkpoint` or `run:end` instead. */
  writes?: TraceWrite[];
}

/** A graph's drawing, as `getGraph({ xray: true }).toJSON()` gives it. */
export interface TraceGraph {
  nodes: { id: string; parent?: string; data: { name: string }; metadata: Record<string, unknown> }[];
  edges: { source: string; target: string; data?: string; conditional: boolean }[];
  subgraphs: { id: string; name: string; parent?: string; metadata: Record<string, unknown> }[];
}

/** What is kept of an error. Never its stack. */
export interface TraceError {
  name: string;
  message: string;
}

/** An interrupt that a task paused with. A child's interrupts are repeated by each task above it. */
export interface TraceInterrupt {
  id: string;
  value: Json;
  /** The JSON Schema of the answer. */
  schema?: Json;
  /** When it takes its default answer, as ISO 8601. */
  deadline?: string;
}

/** The engine's `Wait`, with its schema and refused signals as a trace shows them. */
export type TraceWait = Omit<Wait, "schema" | "refused"> & Pick<TraceEventData["wait:start"], "schema" | "refused">;

/** A task that a checkpoint's step is to run. */
export interface NextTask {
  id: string;
  node: string;
  /** "input" is the task of `__start__`, which has no events: its routes are the `next` of the checkpoint after. */
  trigger: "edge" | "goto" | "join" | "send" | "input";
  /** A Send's input. */
  input?: Json;
}

/** Literal text, or a range of the base request's text. */
export type TextPiece = string | [from: number, length: number];

/** All that a model was sent. `requestTexts` gives its texts, which are those that a thread keeps. */
export interface TraceRequest {
  /** The same for equal texts, in a trace and in the thread. */
  digest: string;
  /** The earlier call whose texts the ranges refer to. */
  base?: string;
  /** Four JSON texts: settings, tools, leading system messages, and the others, with `{ "@key": [from, count] }` for those in the state. */
  texts: TextPiece[][];
  /** Set for a LangChain client that a node called itself. The thread does not keep such a call. */
  direct?: true;
  /** Set if the state that it refers to has since been migrated. */
  migrated?: true;
}

/** The data of each type of event. */
export interface TraceEventData {
  /** `caller` is the task, and `call` the tool call in it, that started a child graph. */
  "run:start": { name?: string; threadId?: string; caller?: string; call?: string };
  /** A run that is "paused" with no interrupt is at a breakpoint. One that is "stopped" was cancelled or cut off. */
  "run:end": {
    status: "done" | "paused" | "handoff" | "drained" | "stopped" | "failed";
    error?: TraceError;
    /** Set if it "failed" only because an answer did not fit, so that its thread waits again. */
    refused?: true;
    /** Set if no end was saved: its process died, or it is still under way. */
    untimed?: true;
    /** The writes of an unfinished step, which refer to the state at its checkpoint. */
    unfinished?: { checkpointId: string; writes: WritesById };
  };
  /** A graph between two steps, with or without a checkpointer. Each id comes once, and after its parent. */
  checkpoint: {
    id: string;
    /** Two checkpoints with one parent are a fork. */
    parentId?: string;
    step: number;
    /** "update" is an edit by `updateState`. */
    source: "input" | "loop" | "update" | "fork" | "resume";
    /** The nodes whose writes produced it. */
    writers: string[];
    /** Against the parent's state; against an empty one if there is no parent, or `whole` is set. */
    changes: Change[];
    /** Set when the parent's state was not at hand. The parent may then be missing from the trace. */
    whole?: true;
    next: NextTask[];
    /** They refer to this checkpoint's state. */
    writes?: WritesById;
  };
  /** A Command answered interrupts, by their ids. */
  resume: { checkpointId: string; answers: JsonObject };
  /** `nodeId` is the node's id in the drawing. A task that paused or failed starts again, with its id, in a later run. */
  "task:start": { taskId: string; checkpointId: string; node: string; nodeId: string };
  "task:retry": { taskId: string; attempt: number; error: TraceError; delayMs: number };
  "task:end": TraceWrites & {
    taskId: string;
    /** "stopped" if the run was cancelled or drained, or another task failed. One that "failed" wrote only if its error handler did. */
    status: "done" | "paused" | "failed" | "stopped";
    /** The state keys that it wrote. */
    wrote?: string[];
    /** The nodes, or `__end__`, that its routers, Commands and Sends chose, each once. Static edges are not listed. */
    routes?: string[];
    /** Set if it followed none of its static edges. */
    skipEdges?: true;
    /** Set if it is not known how long it took. */
    untimed?: true;
    /** Its interrupts. Stored traces have them under this name. */
    questions?: TraceInterrupt[];
    error?: TraceError;
  };
  "call:start": {
    callId: string;
    taskId: string;
    /** The tool call within which this call is made. */
    parentCall?: string;
    kind: "model" | "tool";
    name: string;
    /** A tool's arguments. A model has `request` instead, but in older traces the messages after its last reply. */
    input?: Json;
    /** With those messages, how many the model was sent in all. */
    promptLength?: number;
    request?: TraceRequest;
    toolCallId?: string;
  };
  "call:retry": { callId: string; error: TraceError; delayMs: number };
  /** A tool that calls `interrupt` ends with `paused`. */
  "call:end": TraceWrites & {
    callId: string;
    output?: Json;
    /** `countsOfCall` takes it. */
    usage?: TokenUsage;
    error?: TraceError;
    paused?: true;
    /** Set if it was cut off with its task. Its `error` then says why. */
    stopped?: true;
    untimed?: true;
  };
  /** A `sleep`, or with a `signal` a `waitFor`. It starts again, with its id, in each run and after refusing a signal. */
  "wait:start": {
    waitId: string;
    taskId: string;
    /** The tool call that waits. */
    call?: string;
    /** As ISO 8601. */
    until?: string;
    signal?: string;
    /** The JSON Schema of the signal's payload. */
    schema?: Json;
    /** Why the latest signals that reached it did not fit. */
    refused?: string[];
  };
  /** A "paused" wait is still open. A "dropped" one lost a race, or its task failed or was stopped. */
  "wait:end": { waitId: string; outcome: "time" | "signal" | "paused" | "dropped"; payload?: Json; untimed?: true };
  /** More of a reply. The message with this id comes whole in `call:end`, and in the state if the node returns it. */
  tokens: {
    taskId: string;
    messageId: string;
    text: string;
    reasoning?: string;
    /** `args` adds to the text of the arguments of the call at `index`. */
    toolCalls?: { index: number; id?: string; name?: string; args: string }[];
  };
  /** An image in base64. It comes once, before the first event that names it. */
  image: { id: string; mimeType: string; data: string };
  /** What a node or tool gave to `writer`. */
  custom: { taskId?: string; data: Json };
}

/** What every event has. */
export interface TraceOrigin {
  /** Milliseconds since the epoch. */
  time: number;
  /** Shared by a run and its children. */
  runId: string;
  /** "" for the outermost graph; for a child, `node:taskId` of each task on the way, joined by "|". */
  ns: string;
}

/** An event of one type, or by default of any. */
export type TraceEvent<Type extends keyof TraceEventData = keyof TraceEventData> = {
  [Each in Type]: { type: Each } & TraceOrigin & TraceEventData[Each];
}[Type];

/** What happened in some runs of one graph, oldest event first. */
export interface Trace {
  version: number;
  title?: string;
  graph?: TraceGraph;
  prices?: PriceTable;
  events: TraceEvent[];
}

/** An own property, so that a key such as `__proto__` is data like any other. */
const childOf = (value: Json | undefined, key: string | number): Json | undefined =>
  typeof value === "object" && value !== null && Object.hasOwn(value, key) ? (value as JsonObject)[key] : undefined;

function withChild(parent: Json | undefined, key: string | number, child: Json | undefined): Json {
  if (Array.isArray(parent)) return parent.map((item, index) => (index === key ? (child ?? null) : item));
  if (child !== undefined) return { ...(parent as JsonObject), [key]: child };
  const { [key]: _, ...rest } = parent as JsonObject;
  return rest;
}

function applyEdit(value: Json | undefined, edit: Exclude<Edit, { op: "copy" }>, depth: number): Json | undefined {
  const key = edit.path[depth];
  if (key !== undefined) return withChild(value, key, applyEdit(childOf(value, key), edit, depth + 1));
  if (edit.op === "set") return edit.value;
  if (edit.op === "append") return `${value ?? ""}${edit.text}`;
  if (edit.op === "delete") return undefined;
  const list = Array.isArray(value) ? value : [];
  return list.slice(0, edit.index).concat(edit.items, list.slice(edit.index + edit.remove));
}

/** The value of a write, given the state that it refers to. */
export function writtenBy({ key, value, edits, slice, item, keys }: TraceWrite, state: JsonObject): Json | undefined {
  const held = childOf(state, key);
  if (value !== undefined || held === undefined) return value;
  if (slice !== undefined) return typeof held === "string" || Array.isArray(held) ? held.slice(...slice) : undefined;
  if (item !== undefined) return childOf(held, item);
  if (keys !== undefined) return Object.fromEntries(keys.map((name) => [name, childOf(held, name) ?? null]));
  return edits?.reduce<Json | undefined>((made, edit) => (edit.op === "copy" ? made : applyEdit(made, edit, 0)), held);
}

/** The state at a checkpoint, given the states at earlier ones. It shares with them all that did not change. */
export function stateAt(
  checkpoint: TraceEventData["checkpoint"],
  earlier: (checkpointId: string) => JsonObject | undefined,
): JsonObject {
  const { parentId, whole, changes } = checkpoint;
  let state = (parentId === undefined || whole ? undefined : earlier(parentId)) ?? {};
  for (const { key, edits } of changes) {
    let value = childOf(state, key);
    for (const edit of edits) value = edit.op === "copy" ? childOf(earlier(edit.from), key) : applyEdit(value, edit, 0);
    state = withChild(state, key, value) as JsonObject;
  }
  return state;
}
