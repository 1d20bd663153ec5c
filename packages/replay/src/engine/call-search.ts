import { type Exchange, type HiddenValues, requestDigest, type SavedCheckpoint, taskIdAt, tasksOf } from "@pawl/graph";
import type { SentCall } from "@pawl/models";
import { exchangesOf, type HeldExchange } from "../thread/saved-exchanges.ts";
import type { StoredThread } from "../thread/stored-thread.ts";
import { isWithin } from "./playback.ts";

/** Which model call of a thread is meant. */
export interface CallAddress {
  readonly taskId: string;
  /** That of its request, as a trace gives it. */
  readonly digest: string;
  /** The tool call within which it was made, which tells equal requests of one task apart. */
  readonly toolCallId?: string | undefined;
}

/** A saved model call as today's code makes it. */
export interface FoundCall {
  readonly call: SentCall;
  /** What a thread would keep of it. */
  readonly texts: readonly string[];
  readonly hidden: HiddenValues;
}

const taskIdsOf = (saved: SavedCheckpoint): string[] =>
  tasksOf(saved).map((_, index) => taskIdAt(saved.checkpoint, index));

/** Restricts a replay to the tasks that lead to one model call, and stops it at that call. */
export class CallSearch {
  /** The saved call. Undefined if the thread does not have it. */
  readonly target: HeldExchange | undefined;
  /** Whether the user's own nodes, tools and tasks on the way may run. */
  readonly runsCode: boolean;
  found: FoundCall | undefined;
  /** The node, tool or task on the way whose code did not run. */
  blockedBy: string | undefined;
  readonly #exchanges = new Set<Exchange>();
  /** For each task that leads to the call, the unit that contains the next step towards it. */
  readonly #units = new Map<string, string>();

  constructor({ steps }: StoredThread, { taskId, digest, toolCallId }: CallAddress, runsCode: boolean) {
    this.runsCode = runsCode;
    const stepsByTask = new Map<string, SavedCheckpoint[]>();
    for (const saved of steps) {
      for (const id of taskIdsOf(saved)) if (!stepsByTask.get(id)?.push(saved)) stepsByTask.set(id, [saved]);
    }
    const equal: HeldExchange[] = [];
    const tools: string[] = [];
    for (const saved of stepsByTask.get(taskId) ?? []) {
      for (const record of saved.log) {
        if (record.kind === "unit" && record.of === "toolCall" && record.label === toolCallId) tools.push(record.id);
      }
      for (const held of exchangesOf(saved)) {
        const { of, request = [] } = held.exchange;
        if (of !== "model" || taskIdAt(saved.checkpoint, held.task) !== taskId) continue;
        if (requestDigest(request) === digest) equal.push(held);
      }
    }
    this.target = equal.findLast(({ exchange }) => tools.some((id) => isWithin(exchange.unit, id))) ?? equal.at(-1);
    // A restarted task made the same call again, and any of those starts will do.
    for (const { exchange } of equal) if (exchange.unit === this.target?.exchange.unit) this.#exchanges.add(exchange);
    let next = this.target && { taskId, unit: this.target.exchange.unit };
    while (next !== undefined && !this.#units.has(next.taskId)) {
      this.#units.set(next.taskId, next.unit);
      const caller = stepsByTask.get(next.taskId)?.[0]?.checkpoint.caller;
      next = caller && { taskId: caller.taskId, unit: caller.unit ?? "" };
    }
  }

  /** Whether a task of a step is still to be replayed. */
  visits({ checkpoint }: SavedCheckpoint, task: number): boolean {
    return this.found === undefined && this.#units.has(taskIdAt(checkpoint, task));
  }

  /** Whether the call lies within this unit of a task. */
  passes(taskId: string, unit: string): boolean {
    const inner = this.#units.get(taskId);
    return inner !== undefined && isWithin(inner, unit);
  }

  isTarget({ exchange }: HeldExchange): boolean {
    return this.#exchanges.has(exchange);
  }
}
