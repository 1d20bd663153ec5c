import type { Loose } from "@pawl/base";

/** An event of `streamEvents` version 3. */
export interface ProtocolEvent {
  readonly type: "event";
  /** Counts the run's events from 0. */
  readonly seq: number;
  /** `lifecycle`, `values`, `checkpoints`, `updates`, `tasks`, `messages`, `tools`, `custom` or `custom:NAME`. */
  readonly method: string;
  readonly params: {
    /** `node:taskId` for each task that the event comes from within. */
    readonly namespace: string[];
    readonly timestamp: number;
    readonly node?: string;
    readonly data: Loose[string];
  };
}

/** Lets a transformer add events of its own to a run's stream. */
export interface StreamEmitter {
  push(namespace: string[], event: ProtocolEvent): void;
}

/** Builds a custom projection from the events of `streamEvents` version 3. */
export interface StreamTransformer<Projection = unknown> {
  /** Puts the projection's keys on the run itself, and not under `extensions`. */
  readonly __native?: boolean;
  /** Gives what `run.extensions` gets. Its channels are closed when the run ends. */
  init(): Projection;
  onRegister?(emitter: StreamEmitter): void;
  /** Returns false to keep the event out of the run's stream. */
  process(event: ProtocolEvent): boolean;
  finalize?(): void | PromiseLike<void>;
  fail?(error: unknown): void;
}

/** Makes a transformer for one run. */
export type TransformerFactory<Projection = unknown> = () => StreamTransformer<Projection>;
