import type { RunEventType } from "@pawl/graph";
import type { Delta } from "@pawl/savers";

/**
 * A run's log is a list of lines, each a type, a space and a body in the codec's text. It must be read from the start,
 * because each line holds only what changed since the earlier ones. A line of type "attempt" resets that.
 */
export type LineType = RunEventType | "attempt" | "state" | "token";

/**
 * The short form of a `message` event for a text-only chunk. All other fields are as in the previous message. It is
 * plain JSON.
 */
export type TokenBody = [seq: number, time: number, text: string];

/** Refers a part of an event to a state key's value, perhaps with a change. That part is null in the logged event. */
export type Link = [path: (string | number)[], key: string, change?: Delta];

/**
 * The fields that differ from the previous event of the same type, and the names of that event's fields that are now
 * absent.
 */
export type EventBody = [changed: Record<string, unknown>, absent?: string[], links?: Link[]];

/** A change to the state of the graph in a namespace. Readers keep that state until the graph's run ends. */
export interface StateBody {
  ns: string;
  /** It starts as the state in this namespace. */
  like?: string;
  /** It takes the values of this checkpoint, which the thread has saved. */
  saved?: string;
  changes?: [key: string, change: Delta][];
  ended?: true;
}

/** Derives the id of a standalone event from the id of an earlier one in the same graph run. */
export const eventIdAfter = (earlier: string, seq: number): string =>
  `${earlier.slice(0, earlier.lastIndexOf("."))}.${seq}`;
