import type { Interrupt } from "../node/interrupt.ts";
import type {
  ChildPosition,
  OriginRecord,
  PauseRecord,
  RaisedInterrupt,
  SavedError,
  SavedUnit,
  TaskRecord,
} from "./saved.ts";
import { parentUnit, unitOfSlot, unitPath } from "./unit-id.ts";

/** An interrupt as users see it. */
export function toInterrupt({ id, value, response_schema, deadline, afterExpiry }: RaisedInterrupt): Interrupt {
  return {
    id,
    value,
    ...(response_schema && { response_schema }),
    ...(deadline && { deadline }),
    ...(afterExpiry && { afterExpiry }),
  };
}

/** The unit of the task that an interrupt came from. */
export const unitOfInterrupt = ({ slot, unit = "" }: RaisedInterrupt): string =>
  slot === undefined ? unit : unitOfSlot(slot);

/** Whether a unit has finished, and so must not run again. */
export const isFinished = (unit: SavedUnit | undefined): boolean =>
  unit?.result !== undefined || unit?.unstorable !== undefined;

function appendTo(lists: Map<string, string[]>, key: string, item: string): void {
  if (!lists.has(key)) lists.set(key, []);
  lists.get(key)?.push(item);
}

/** What a step's log says of one task, apart from its result. */
export class TaskLog {
  /** By id, in the order in which they were first saved. */
  readonly units = new Map<string, SavedUnit>();
  /** Every interrupt that the task's own code has raised, by slot. */
  readonly interrupts = new Map<string, RaisedInterrupt>();
  /** By slot. */
  readonly answers = new Map<string, unknown>();
  /** The interrupts with which it last stopped, its children's included, by id. Some may have been answered since. */
  readonly pending = new Map<string, RaisedInterrupt>();
  /** By namespace. */
  readonly children = new Map<string, ChildPosition>();
  /** The slots whose answer is their interrupt's default. */
  readonly expired = new Set<string>();
  /** The ids of the units of its own code that wait for a time or a signal. */
  readonly waits = new Set<string>();
  /** The keys of the steered messages that it has read. They leave the inbox when it finishes. */
  steered: readonly string[] = [];
  /** The slots that were answered since the task last made progress. */
  untried: string[] = [];
  /** Whether the last thing that it did was to pause. */
  paused = false;
  /** Whether it has failed or been cut off since it last paused. */
  failedSincePause = false;
  /** Whether it, or a child graph of it, has ever waited: at an interrupt or a breakpoint, or for a time or a signal. */
  hasWaited = false;
  /** Why it last failed. */
  error: SavedError | undefined;
  /** The error that the node's error handler is handling. Cleared if the handler fails too. */
  handling: SavedError | undefined;
  /** Only for a task that was imported from LangGraph.js. */
  origin: OriginRecord | undefined;
  /** For such a task, the position of each member of each list. */
  positions: Map<string, Map<string, number>> | undefined;
  /** The ids of the units that were called within each unit. */
  readonly #inside = new Map<string, string[]>();
  /** The slots of the interrupts that each unit has raised. */
  readonly #slots = new Map<string, string[]>();
  readonly #withProgress = new Set<string>();

  add(record: Exclude<TaskRecord, { kind: "done" }>): void {
    if (record.kind === "steered") {
      this.steered = [...this.steered, ...record.keys];
      return;
    }
    if (record.kind === "position") {
      this.positions ??= new Map();
      const members = this.positions.get(record.list) ?? new Map<string, number>();
      this.positions.set(record.list, members.set(record.by, members.size));
      return;
    }
    this.paused = record.kind === "interrupted" && record.cutShort === undefined;
    if (record.kind === "interrupted" || record.kind === "failed") this.failedSincePause = !this.paused;
    this.error = record.kind === "failed" ? record.error : undefined;
    if (record.kind === "interrupted") this.hasWaited ||= this.paused || record.raised.length > 0;
    if (record.kind === "failed") this.handling = record.handling && record.error;
    if (record.kind === "unit") this.#addUnit(record);
    else if (record.kind === "interrupted") this.#addPause(record);
    else if (record.kind === "origin") this.origin = record;
    else if (record.kind === "answered") {
      this.answers.set(record.slot, record.value);
      if (record.expired) this.expired.add(record.slot);
      else this.untried.push(record.slot);
    }
  }

  /** An answer for a child graph is saved in the child's log, but it ends this task's pause too. */
  noteAnswers(ids: readonly string[]): void {
    if (ids.some((id) => this.pending.has(id))) this.paused = false;
  }

  #addUnit(unit: SavedUnit): void {
    const known = this.units.get(unit.id);
    if (isFinished(known) && !isFinished(unit)) return;
    if (known === undefined) appendTo(this.#inside, parentUnit(unit.id), unit.id);
    this.units.set(unit.id, unit);
    if (isFinished(unit)) this.untried = [];
    if (unit.of !== "model" && (isFinished(unit) || (unit.child ?? unit.wait))) this.#noteProgress(unit.id);
    if (unit.wait === undefined) return;
    this.hasWaited = true;
    if (isFinished(unit)) this.waits.delete(unit.id);
    else this.waits.add(unit.id);
  }

  #addPause({ raised, closed, children }: PauseRecord): void {
    if (raised.length > 0 || closed.length > 0) this.untried = [];
    for (const id of closed) if (!this.pending.delete(id) && !this.waits.delete(id)) this.children.delete(id);
    for (const child of children) this.children.set(child.ns, child);
    for (const interrupt of raised) {
      this.pending.set(interrupt.id, interrupt);
      if (interrupt.slot === undefined) continue;
      if (!this.interrupts.has(interrupt.slot)) appendTo(this.#slots, unitOfSlot(interrupt.slot), interrupt.slot);
      this.interrupts.set(interrupt.slot, interrupt);
      this.answers.delete(interrupt.slot);
      this.#noteProgress(unitOfSlot(interrupt.slot));
    }
  }

  #noteProgress(id: string): void {
    for (const unit of unitPath(id)) this.#withProgress.add(unit);
  }

  /** The units that were called directly within a unit. */
  unitsIn(parent: string): SavedUnit[] {
    return this.#inside.get(parent)?.map((id) => this.units.get(id) as SavedUnit) ?? [];
  }

  /** The interrupts that a unit's own code has raised, oldest first. */
  interruptsIn(unit: string): RaisedInterrupt[] {
    return this.#slots.get(unit)?.map((slot) => this.interrupts.get(slot) as RaisedInterrupt) ?? [];
  }

  /**
   * Whether a unit and all its ancestors are unfinished. The interrupts and waits of any other unit no longer count.
   */
  isLive(unit: string): boolean {
    return !unitPath(unit).some((id) => isFinished(this.units.get(id)));
  }

  /** Whether replacing this unit with a new call would repeat finished work or an interrupt. */
  hasProgress(id: string): boolean {
    return this.#withProgress.has(id);
  }

  /** The pending interrupts in the order of the calls that raised them. */
  listPending(): RaisedInterrupt[] {
    return [...this.pending.values()].sort((a, b) => a.order - b.order);
  }
}
