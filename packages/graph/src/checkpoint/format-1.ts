import { fingerprint } from "@pawl/base";
import type { Interrupt } from "../node/interrupt.ts";
import type { PlannedTask } from "../table/graph-table.ts";
import { interruptDigest } from "./fingerprint.ts";
import type { ChildPosition, LogRecord, PackedResult, RaisedInterrupt, SavedCheckpoint, UnitKind } from "./saved.ts";
import { WRITTEN } from "./storable.ts";
import { interruptSlot, unitIdOf } from "./unit-id.ts";

// Format 1 identified a unit by a "slot": the keys of the units and wrappers above it, each prefixed with its length.
// It had no fingerprints, so its units match by position. Only this file knows those keys.

type Format1Record =
  | { kind: "memo"; task: number; slot: string; memo: PackedResult }
  | { kind: "answer"; task: number; slot: string; value: unknown }
  | { kind: "paused"; task: number; questions: (Interrupt & { slot?: string })[]; children: ChildPosition[] };

const WRAPPER = /^next(\d+)$/;
const APPROVAL = /^(approval|review):/;
const TASK = /^\d+:.*#\d+$/s;
const TOOL_CALL = /^.*?:\d+:[^:]*:/s;
/** The units of an agent, whose key was their name. */
const AGENT_UNIT = /^(model|reply|(before|after)(Agent|Model) of ".*")$/s;

const withKey = (slot: string, key: string): string => `${slot}${key.length}:${key}`;

const positionalId = (parent: string, key: string, nth: number): string =>
  unitIdOf(parent, `~${fingerprint(key)}`, nth);

function keysOf(slot: string): string[] {
  const keys: string[] = [];
  for (let at = 0; at < slot.length; ) {
    const start = slot.indexOf(":", at) + 1;
    at = start + Number(slot.slice(at, start - 1));
    keys.push(slot.slice(start, at));
  }
  return keys;
}

/** Wrappers play no part in an id. Nor do "tool" and "model", which were units only under some middleware. */
const scopeIdOf = (keys: readonly string[]): string =>
  keys
    .filter((key) => !WRAPPER.test(key) && !APPROVAL.test(key) && key !== "tool" && key !== "model")
    .reduce((parent, key) => positionalId(parent, key, 0), "");

function kindOf(key: string): UnitKind {
  if (key === "tool") return "tool";
  return !TASK.test(key) && !AGENT_UNIT.test(key) && TOOL_CALL.test(key) ? "toolCall" : "task";
}

function toUnit({ task, slot, memo }: Extract<Format1Record, { kind: "memo" }>): LogRecord {
  const keys = keysOf(slot);
  const key = keys.pop() as string;
  // A wrapper that used its handler twice had two results.
  const uses = keys.slice(keys.findLastIndex((each) => !WRAPPER.test(each)) + 1);
  const nth = key === "tool" || key === "reply" ? Math.max(0, ...uses.map((use) => Number(use.slice(4)))) : 0;
  const id = positionalId(scopeIdOf(keys), key, nth);
  return { kind: "unit", task, id, of: kindOf(key), name: "", slot, result: memo };
}

/** The id of the unit whose code ran in a slot. */
export const unitInSlot = (slot: string): string => scopeIdOf(keysOf(slot));

/** The name of the task that was saved in a slot. */
export function taskNameInSlot(slot: string): string {
  const key = keysOf(slot).at(-1) ?? "";
  return TASK.test(key) ? (keysOf(key.slice(0, key.lastIndexOf("#")))[0] as string) : key;
}

/** Converts the interrupts and answers of one task. Their values were saved, so they match by value like any other. */
class InterruptConverter {
  /** For each slot of format 1, the slot that it stands for now. */
  readonly #slots = new Map<string, string>();
  readonly #owners = new Map<string, string>();
  #waitingFor: string[] = [];

  #convert({ slot: old, ...interrupt }: Interrupt & { slot?: string }, order: number): RaisedInterrupt {
    if (old === undefined) return { ...interrupt, order };
    const keys = keysOf(old.slice(0, old.lastIndexOf("?")));
    const key = APPROVAL.test(keys.at(-1) ?? "") ? `approval:${interrupt.id}` : undefined;
    for (let nth = 0; ; nth++) {
      const slot = interruptSlot(scopeIdOf(keys), interruptDigest(interrupt.value, key), nth);
      if ((this.#owners.get(slot) ?? old) !== old) continue;
      this.#owners.set(slot, old);
      this.#slots.set(old, slot);
      return { ...interrupt, slot, order, ...(key !== undefined && { key }) };
    }
  }

  pause({ task, questions, children }: Extract<Format1Record, { kind: "paused" }>): LogRecord {
    const closed = this.#waitingFor;
    this.#waitingFor = [...questions.map(({ id }) => id), ...children.map(({ ns }) => ns)];
    const raised = questions.map((question, order) => this.#convert(question, order));
    return { kind: "interrupted", task, raised, closed, children };
  }

  answer({ task, slot, value }: Extract<Format1Record, { kind: "answer" }>): LogRecord {
    return { kind: "answered", task, slot: this.#slots.get(slot) ?? slot, value };
  }
}

const marked = (tasks: readonly PlannedTask[]): PlannedTask[] => tasks.map((task) => ({ ...task, format: 1 }));

/**
 * Converts a saved step to the current format. Each record becomes exactly one record, because log positions are saved
 * elsewhere.
 */
export function upgrade(saved: SavedCheckpoint): SavedCheckpoint {
  const { checkpoint } = saved;
  if (checkpoint.v !== undefined) return saved;
  const converters: InterruptConverter[] = [];
  const log = (saved.log as readonly (LogRecord | Format1Record)[]).map((record): LogRecord => {
    if (record.kind === "memo") return toUnit(record);
    if (record.kind === "resumed") return { ...record, tasks: marked(record.tasks) };
    if (record.kind !== "paused" && record.kind !== "answer") return record;
    const converter = converters[record.task] ?? new InterruptConverter();
    converters[record.task] = converter;
    return record.kind === "paused" ? converter.pause(record) : converter.answer(record);
  });
  let { values } = checkpoint;
  if (checkpoint.ns !== "" && !(WRITTEN in values) && checkpoint.source !== "input") {
    // The child's writes were not kept, so any key may have been replaced.
    const written = Object.keys(values).map((key) => ({ key, value: undefined, op: "overwrite" }));
    values = { ...values, [WRITTEN]: written };
  }
  return { checkpoint: { ...checkpoint, values, tasks: marked(checkpoint.tasks) }, log };
}

/** Where format 1 would have put a unit. */
export interface Format1Place {
  /** The id of its own records after the upgrade. */
  readonly resultId: string;
  /** The parent id of the units and interrupts inside it after the upgrade. */
  readonly scopeId: string;
  /** Its slot, from which its idempotency key and its children's namespaces follow. */
  readonly slot: string;
}

/** The place of a task's own code. */
export const FORMAT_1_TASK: Format1Place = { resultId: "", scopeId: "", slot: "" };

/** The format 1 slot of a unit that ran inside `count` wrappers. */
export const withinWrappers = (slot: string, count: number): string => slot + withKey("", "next0").repeat(count);

/** The place of the `nth` unit of one name and key within `parent`. */
export function format1Place(
  parent: Format1Place,
  { kind, name, key = "", wrappers = 0 }: { kind: UnitKind; name: string; key?: string | undefined; wrappers?: number },
  nth: number,
): Format1Place {
  if (kind === "tool") {
    const slot = wrappers === 0 ? parent.slot : withKey(withinWrappers(parent.slot, wrappers), "tool");
    return { resultId: positionalId(parent.scopeId, "tool", nth), scopeId: parent.scopeId, slot };
  }
  const ofAgent = key === "" && AGENT_UNIT.test(name);
  const part = kind === "toolCall" ? key : ofAgent ? name : `${withKey(withKey("", name), key)}#${nth}`;
  const id = positionalId(parent.scopeId, part, ofAgent ? nth : 0);
  return { resultId: id, scopeId: part === "model" ? parent.scopeId : id, slot: withKey(parent.slot, part) };
}
