import type { RunEventType } from "@pawl/graph";
import type { Delta } from "@pawl/savers";

/**
 * A run's log is a list of lines, each a type, a space and a body in the codec's text. It is read from its start, since
 * a line holds only what the lines before it do not. A line of the type "attempt" starts that afresh.
 */
export type LineType = RunEventType | "attempt" | "state" | "token";

/** A `message` event that is the one before it but for these: a chunk that holds only text. It is plain JSON. */
export type TokenBody = [seq: number, time: number, text: string];

/** A part of an event that is the value of a state key, or that with a change. It is null in the event. */
export type Link = [path: (string | number)[], key: string, change?: Delta];

/** An event's fields that differ from those of the last event of its type, and those of that event which it lacks. */
export type EventBody = [changed: Record<string, unknown>, absent?: string[], links?: Link[]];

/** What became of the state of the graph in a namespace. The state lasts until that graph's run ends. */
export interface StateBody {
  ns: string;
  /** It starts as the state in this namespace. */
  like?: string;
  /** It takes the values of this checkpoint, which the thread has saved. */
  saved?: string;
  changes?: [key: string, change: Delta][];
  ended?: true;
}

/** The id of an event that has one of its own, from that of an earlier such event of the same graph run. */
export const eventIdAfter = (earlier: string, seq: number): string =>
  `${earlier.slice(0, earlier.lastIndexOf("."))}.${seq}`;
