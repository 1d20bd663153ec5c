import type { Interrupt } from "@pawl/graph";
import { type Database, type Parameter, toColumn } from "@pawl/storage";

/** What a thread's row says of its open interrupts, so that they can be counted and ordered without its state. */
export interface OpenInterrupts {
  count: number;
  /** When its interrupts were first open, and their nearest deadline, in milliseconds since the epoch. */
  since: number;
  deadline: number;
}

/** The deadline of a thread that has none, which sorts last. */
export const NO_DEADLINE = Number.MAX_SAFE_INTEGER;

export const INTERRUPT_ORDERS = ["oldest", "deadline"] as const;

export type InterruptOrder = (typeof INTERRUPT_ORDERS)[number];

/** A thread's place in an order. The deadline is 0 in the order that ignores it. */
export type InterruptCursor = [deadline: number, since: number, id: string];

/** SQL conditions for a thread that has open interrupts, and for one whose row has no count. Each has an index. */
export const HAS_INTERRUPTS = "interrupt_count > 0";

export const UNCOUNTED = "interrupt_count is null and status <> 'idle'";

export const nearestDeadline = (interrupts: readonly Interrupt[]): number =>
  interrupts.reduce((time, { deadline }) => Math.min(time, deadline ? Date.parse(deadline) : time), NO_DEADLINE);

/**
 * The SQL assignments, each after a comma, that record a thread's open interrupts. Undefined gives none. The thread
 * keeps its `since` until the last interrupt is answered, so answering some does not move it to the end of the list.
 */
export function setInterrupts(
  db: Database,
  threadId: string,
  interrupts: readonly Interrupt[] | undefined,
  parameters: Parameter[],
): string {
  if (interrupts === undefined) return "";
  const bind = (value: Parameter): string => `$${parameters.push(value)}`;
  // The count is valid until the thread's next commit, which a program may make without the server.
  const asOf = `, counted_seq = (select seq from ${db.table("threads")} s where s.id = ${bind(toColumn(threadId))})`;
  if (interrupts.length === 0) return `${asOf}, interrupt_count = 0, interrupt_id = null`;
  const ids = interrupts.map(({ id }) => id);
  const stillOpen = `interrupt_id ${db.dialect.among(bind(JSON.stringify(ids)), "text")}`;
  return `${asOf}, interrupt_count = ${bind(ids.length)}, interrupt_id = ${bind(ids.at(-1) as string)},
    interrupted_at = case when ${stillOpen} then interrupted_at else ${bind(Date.now())} end,
    deadline_at = ${bind(nearestDeadline(interrupts))}`;
}
