import type { Exchange, RaisedInterrupt, SavedCheckpoint } from "@pawl/graph";

/** A unit that replayed code has called. */
export interface ReplayedUnit {
  readonly id: string;
  /** Its kind and name. */
  readonly name: string;
  /** The fingerprint of its arguments, and their outline. */
  readonly args?: string | undefined;
  readonly label?: string | undefined;
}

/** The ids of one replayed attempt's work. They are digests of its data, so a redaction changes them. */
export interface AttemptTrail {
  readonly saved: SavedCheckpoint;
  readonly task: number;
  readonly units: ReplayedUnit[];
  /** Those that its own code raised. */
  readonly interrupts: RaisedInterrupt[];
  /** Each saved model call, with the request that today's code made in its place and whether that is the same. */
  readonly requests: { readonly exchange: Exchange; readonly texts: string[]; readonly same: boolean }[];
}

/** By a key for each attempt, which is the same in a redacted thread. */
export type Trail = Map<string, AttemptTrail>;
