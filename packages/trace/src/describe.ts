import {
  type Checkpoint,
  describeError,
  escapeNodeName,
  type Interrupt,
  type LogRecord,
  type PlannedTask,
  START,
  savedValues,
  type TaskResult,
  taskIdAt,
} from "@pawl/graph";
import { diff, own, same } from "./diff.ts";
import { DETAIL_CAPS, Display, SEND_CAPS, STATE_CAPS } from "./display.ts";
import type { Change, Edit, Json, JsonObject, NextTask, TraceError, TraceEventData, TraceInterrupt } from "./format.ts";
import { Images } from "./images.ts";

/** A checkpoint's state, as it is shown. */
export interface ShownState {
  id: string;
  source: Checkpoint["source"];
  values: JsonObject;
}

/** What a checkpoint's changes are worked out from. */
export interface Background {
  /** The state of its parent, if that is at hand. */
  parent: ShownState | undefined;
  /** For a child graph, the state of the graph that called it. */
  above: ShownState | undefined;
  /** The writes that led to it. */
  results: readonly Pick<TaskResult, "node" | "writes">[];
}

/** The id in the drawing of a node, within the subgraph that the node `holder` runs, or else in the root graph. */
export const nodeIdOf = (holder: string | undefined, node: string): string =>
  (holder === undefined ? "" : `${holder}:`) + escapeNodeName(node);

/** An error as a trace keeps it. */
export function errorOf(error: unknown): TraceError {
  const { name, message } = describeError(error);
  return { name, message: message.length > DETAIL_CAPS.text ? `${message.slice(0, DETAIL_CAPS.text)}…` : message };
}

/** The updates that came with a log's resumes. */
export const resumedWrites = (log: readonly LogRecord[]): Background["results"] =>
  log.flatMap((record) => (record.kind === "resumed" ? { node: START, writes: record.writes } : []));

/** What a finished task did. */
export function taskOutcomeOf(
  { writes, routes, handled }: TaskResult,
  untracked: readonly string[] = [],
): Omit<TraceEventData["task:end"], "taskId"> {
  const wrote = [...new Set(writes.map(({ key }) => key))].filter((key) => !untracked.includes(key));
  const chosen = [...new Set(routes.map(({ node }) => node))];
  if (handled === undefined) return { status: "done", wrote, routes: chosen };
  return { status: "failed", wrote, routes: chosen, error: errorOf(Object.assign(new Error(), handled)) };
}

/** A child's input is mostly its caller's state, which would otherwise be repeated for each call. */
function editsOf(key: string, value: Json | undefined, { parent, above }: Background): Edit[] {
  const edits = diff(parent && own(parent.values, key), value);
  if (above === undefined || edits.length === 0 || parent?.source !== "input" || value === undefined) return edits;
  const theirs = own(above.values, key);
  const related = Array.isArray(theirs) && Array.isArray(value) ? same(theirs[0], value[0]) : same(theirs, value);
  const large = typeof value === "object" || (typeof value === "string" && value.length > 80);
  return related && large ? [{ op: "copy", path: [], from: above.id }, ...diff(theirs, value)] : edits;
}

function changesOf(values: JsonObject, background: Background): Change[] {
  const writers = new Map<string, Set<string>>();
  for (const { node, writes } of background.results) {
    for (const { key } of writes) writers.set(key, (writers.get(key) ?? new Set<string>()).add(node));
  }
  const keys = new Set([...Object.keys(values), ...Object.keys(background.parent?.values ?? {})]);
  return [...keys].flatMap((key) => {
    const edits = editsOf(key, own(values, key), background);
    return edits.length === 0 ? [] : { key, by: [...(writers.get(key) ?? [])], edits };
  });
}

/** Converts the engine's values to trace form, for live runs and stored threads alike. */
export class Describer {
  readonly images = new Images();
  readonly #state: Display;
  readonly #detail = new Display(DETAIL_CAPS, undefined, this.images);
  /** A reviewer must see, and may edit, the very text that a call is to get. */
  readonly #interrupt = new Display(DETAIL_CAPS);
  readonly #send = new Display(SEND_CAPS, undefined, this.images);

  constructor(isStable?: (value: object) => boolean) {
    this.#state = new Display(STATE_CAPS, isStable, this.images);
  }

  detail(value: unknown): Json {
    return this.#detail.show(value);
  }

  stateValue(value: unknown): Json {
    return this.#state.show(value);
  }

  state(checkpoint: Checkpoint): ShownState {
    const entries = Object.entries(savedValues({ checkpoint, log: [] }, undefined));
    const values = Object.fromEntries(entries.map(([key, value]) => [key, this.#state.showKey(key, value)]));
    return { id: checkpoint.id, source: checkpoint.source, values };
  }

  checkpoint(checkpoint: Checkpoint, state: ShownState, background: Background): TraceEventData["checkpoint"] {
    const { id, parentId, step, source, writers, tasks } = checkpoint;
    const nextTask = ({ node, trigger, args }: PlannedTask, index: number): NextTask => ({
      id: taskIdAt(checkpoint, index),
      node,
      trigger,
      ...(trigger === "send" && { input: this.#send.show(args) }),
    });
    return {
      id,
      ...(parentId !== undefined && { parentId }),
      step,
      source,
      writers: [...writers],
      changes: changesOf(state.values, background),
      ...(parentId !== undefined && background.parent === undefined && { whole: true }),
      next: tasks.map(nextTask),
    };
  }

  interrupts(interrupts: readonly Interrupt[]): TraceInterrupt[] {
    return interrupts.map(({ id, value, response_schema: schema, deadline }) => ({
      id,
      value: this.#interrupt.show(value),
      ...(schema !== undefined && { schema: schema as Json }),
      ...(deadline !== undefined && { deadline }),
    }));
  }

  answers(answers: Readonly<Record<string, unknown>>): JsonObject {
    return Object.fromEntries(Object.entries(answers).map(([id, answer]) => [id, this.detail(answer)]));
  }
}
