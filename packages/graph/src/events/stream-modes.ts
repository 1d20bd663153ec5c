import type { Loose } from "@pawl/base";
import { resultOf, type StateSnapshot } from "../checkpoint/snapshot.ts";
import { describeError } from "../checkpoint/step-log.ts";
import { INTERRUPT, WAITING } from "../constants.ts";
import { isGraphBubbleUp, isGraphInterrupt } from "../node/bubble-up.ts";
import type { Interrupt } from "../node/interrupt.ts";
import { handlerName } from "../node/node-error.ts";
import type { Waiting } from "../node/waiting.ts";
import { outputOf } from "../state/apply.ts";
import { thaw } from "../state/freeze.ts";
import { type Write, writtenValue } from "../state/write.ts";
import type { RunEvent, RunEventType } from "./run-event.ts";
import { type ToolChunk, toolChunk } from "./tool-chunks.ts";

/** A task that is starting, as the `tasks` mode yields it. */
export interface TaskStartChunk<Node extends string = string> {
  id: string;
  name: Node;
  input: unknown;
  triggers: string[];
  interrupts: Interrupt[];
  metadata?: Record<string, unknown>;
}

/** A task that has ended, as the `tasks` mode yields it. */
export interface TaskResultChunk<Update = Loose, Node extends string = string> {
  id: string;
  name: Node;
  result: Update;
  interrupts: Interrupt[];
  error: { name: string; message: string } | null;
}

/** What the `debug` mode yields: the chunks of `tasks` and `checkpoints`, with their step and time. */
export type DebugChunk<State = Loose, Update = Loose, Node extends string = string> = {
  step: number;
  timestamp: string;
} & (
  | { type: "task"; payload: TaskStartChunk<Node> }
  | { type: "task_result"; payload: TaskResultChunk<Update, Node> }
  | { type: "checkpoint"; payload: StateSnapshot<State> }
);

type StreamedMessage<State> = State extends { messages: (infer Message)[] } ? Message : Loose[string];

type Paused = { [INTERRUPT]?: Interrupt<Loose[string]>[]; [WAITING]?: Waiting };

/** An update as streams show it: as it is stored, which for most keys is the type that the state holds. */
type Streamed<State, Update> = {
  [Key in keyof Update]?: Key extends keyof State
    ? State[Key] extends Update[Key]
      ? State[Key]
      : Update[Key]
    : Update[Key];
};

interface ChunkByMode<State, Update, Node extends string> {
  values: State & Paused;
  updates: { [Name in Node | `__error_handler__${Node}`]?: Streamed<State, Update> } & Paused;
  messages: [message: StreamedMessage<State>, metadata: Loose];
  custom: Loose[string];
  tools: ToolChunk;
  tasks: TaskStartChunk<Node> | TaskResultChunk<Streamed<State, Update>, Node>;
  checkpoints: StateSnapshot<State>;
  debug: DebugChunk<State, Streamed<State, Update>, Node>;
}

/** What a stream can yield. */
export type StreamMode = keyof ChunkByMode<unknown, unknown, string>;

type Chunk<Mode, Head extends unknown[], Data extends Record<StreamMode, unknown>> = Mode extends StreamMode
  ? Head extends []
    ? Data[Mode]
    : [...Head, Data[Mode]]
  : Mode extends readonly (infer Each extends StreamMode)[]
    ? { [One in Each]: [...Head, One, Data[One]] }[Each]
    : never;

/** The type of a stream's chunks. Those of subgraphs may have other keys and nodes than the graph's own. */
export type StreamChunk<Mode, Nested, State, Update, Node extends string> = Nested extends true
  ? Chunk<Mode, [namespace: string[]], ChunkByMode<State & Loose, Update & Loose, string>>
  : Chunk<Mode, [], ChunkByMode<State, Update, Node>>;

type Of<Type extends RunEventType> = Extract<RunEvent, { type: Type }>;

/** For each type of event that a mode shows, the chunk that it becomes; undefined for none. */
type View = { [Type in RunEventType]?: (event: Of<Type>) => unknown };

function visibleWrites({ result, outputKeys }: Of<"task:end">): readonly Write[] {
  return result?.writes.filter(({ key, unlisted }) => !unlisted && (outputKeys?.includes(key) ?? true)) ?? [];
}

/** The end of a task as the `updates` mode shows it; undefined if it shows nothing. */
export function updateChunk(event: Of<"task:end">): unknown {
  if (event.result === undefined) return interruptChunk(event);
  const entries = visibleWrites(event).map((write) => [write.key, writtenValue(write)] as const);
  if (entries.length === 0 && event.result.handoff !== undefined) return undefined;
  const merged = Object.fromEntries(entries);
  const repeats = Object.keys(merged).length < entries.length;
  const update = repeats ? entries.map(([key, value]) => ({ [key]: value })) : merged;
  const name = event.result.handled === undefined ? event.node : handlerName(event.node);
  if (event.valueKey === undefined) return labelled(name, update, event);
  return entries.length === 0 ? {} : labelled(name, thaw(merged[event.valueKey]), event);
}

const labelled = (
  name: string,
  update: unknown,
  from: { cached?: boolean; fromCache?: boolean | undefined },
): object => (from.cached || from.fromCache ? { [name]: update, __metadata__: { cached: true } } : { [name]: update });

/** The end of a call as the `updates` mode shows it; undefined unless it is the result of a `task()`. */
const callUpdateChunk = (event: Of<"call:end">): unknown =>
  event.task === undefined || "error" in event ? undefined : labelled(event.task, event.output, event);

function callStartChunk({ kind, internal, callId, name, input }: Of<"call:start">): TaskStartChunk | undefined {
  if (kind !== "task" || internal) return undefined;
  return { id: callId, name, input, triggers: ["__pregel_push"], interrupts: [] };
}

/** A `task()` writes no key, so its `result` is empty. */
function callResultChunk({ callId, task, cached, ...end }: Of<"call:end">): TaskResultChunk | undefined {
  if (task === undefined || cached) return undefined;
  const interrupts = isGraphInterrupt(end.error) ? end.error.interrupts : [];
  const error = "error" in end && !isGraphBubbleUp(end.error) ? describeError(end.error) : null;
  return { id: callId, name: task, result: {}, interrupts, error };
}

const interruptChunk = ({ interrupts }: Of<"task:end">): unknown =>
  interrupts?.length ? { [INTERRUPT]: interrupts } : undefined;

const breakpointChunk = (): unknown => ({ [INTERRUPT]: [] });

function startChunk({ taskId, node, input, triggers, metadata }: Of<"task:start">): TaskStartChunk {
  const chunk = { id: taskId, name: node, input, triggers, interrupts: [] };
  return Object.keys(metadata).length > 0 ? { ...chunk, metadata } : chunk;
}

function resultChunk(event: Of<"task:end">): TaskResultChunk | undefined {
  if (event.cached) return undefined;
  const error = "error" in event ? describeError(event.error) : (event.result?.handled ?? null);
  const result = resultOf(event.result?.writes ?? []);
  return { id: event.taskId, name: event.node, result, interrupts: event.interrupts ?? [], error };
}

const debugChunk = (type: DebugChunk["type"], time: number, step: number | undefined, payload: unknown): unknown =>
  payload && { step, type, timestamp: new Date(time).toISOString(), payload };

/** How each stream mode reads a run's events. */
export const VIEWS: Record<StreamMode, View> = {
  values: {
    values: (event) => outputOf(event.values, event),
    "task:end": interruptChunk,
    breakpoint: breakpointChunk,
  },
  updates: {
    "task:end": updateChunk,
    "call:end": callUpdateChunk,
    breakpoint: breakpointChunk,
    waiting: ({ waiting }) => ({ [WAITING]: waiting }),
  },
  messages: { message: ({ message, metadata }) => [message, metadata] },
  tools: { "call:start": toolChunk, "call:progress": toolChunk, "call:end": toolChunk },
  custom: { custom: ({ data }) => data },
  tasks: {
    "task:start": startChunk,
    "task:end": resultChunk,
    "call:start": callStartChunk,
    "call:end": callResultChunk,
  },
  checkpoints: { checkpoint: ({ snapshot }) => snapshot },
  debug: {
    "task:start": (event) => debugChunk("task", event.time, event.step, startChunk(event)),
    "task:end": (event) => debugChunk("task_result", event.time, event.step, resultChunk(event)),
    checkpoint: ({ snapshot, time }) => debugChunk("checkpoint", time, snapshot.metadata?.step, snapshot),
  },
};
