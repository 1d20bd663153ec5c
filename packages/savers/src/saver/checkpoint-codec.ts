import type { Checkpoint, LogRecord } from "@pawl/graph";
import { Codec, type StoredClass, UnstorableValueError } from "@pawl/storage";
import { mapStateParts } from "./state-parts.ts";

/** Throws for the first value that cannot be stored, with a path in the user's terms, such as `state.orders[2]`. */
export function checkStorable(codec: Codec, item: Checkpoint | LogRecord): void {
  if (!("kind" in item)) codec.encode(item.values, { name: "state" });
  const body = "kind" in item ? item : { ...item, values: undefined };
  mapStateParts(body, (key, value) => codec.encode({ [key]: value }, { name: "update" }));
  codec.encode(body, { name: "kind" in body ? "task" : "checkpoint" });
}

/** Turns checkpoints and log records into text and back, so that a checkpointer need not know what is in them. */
export class CheckpointCodec {
  readonly #codec: Codec;

  constructor(classes?: readonly StoredClass[]) {
    this.#codec = new Codec(classes);
  }

  /** Gives text that any text column holds. Throws `UnstorableValueError` for a value that would not come back. */
  encode(item: Checkpoint | LogRecord): string {
    try {
      return this.#codec.encode(item);
    } catch (error) {
      if (error instanceof UnstorableValueError) checkStorable(this.#codec, item);
      throw error;
    }
  }

  decodeCheckpoint(text: string): Checkpoint {
    return this.#codec.decode(text) as Checkpoint;
  }

  decodeRecord(text: string): LogRecord {
    return this.#codec.decode(text) as LogRecord;
  }
}
