import { GraphValueError, inspect, type JsonSchema, now } from "@pawl/base";

/** A signal whose payload did not fit the schema of the wait that it reached. */
export interface RefusedSignal {
  id?: string;
  payload: unknown;
  problem: string;
}

/** A time or a signal that a thread waits for. */
export interface Wait {
  /** For a deadline, the id of its interrupt. */
  id: string;
  kind: "sleep" | "signal" | "deadline";
  /** The node that waits, in the innermost graph. */
  node: string;
  /** When it ends if nothing comes, as ISO 8601. */
  until?: string;
  signal?: string;
  /** What the signal's payload must look like. */
  schema?: JsonSchema;
  refused?: RefusedSignal[];
}

/** What a thread waits for, apart from answers. */
export interface Waiting {
  /** The earliest `until`: when to continue the thread with null as input. */
  wakeAt?: string;
  waits: Wait[];
}

/** The last time that ISO 8601 writes with four digits for the year, so that times sort as text. */
const LATEST_TIME = Date.UTC(9999, 11, 31);

/** The time, in milliseconds since the epoch, at which a delay or a date falls. One that has passed falls now. */
export function deadlineOf(subject: string, time: number | Date): number {
  const start = now();
  const end = time instanceof Date ? time.getTime() : typeof time === "number" ? Math.ceil(start + time) : Number.NaN;
  if (end <= LATEST_TIME) return Math.max(start, end);
  const message = `${subject} must be a number of milliseconds, or a Date before the year 10000, not ${inspect(time)}.`;
  throw new GraphValueError("INVALID_OPTION", message);
}
