import type { Schema } from "../forms/fields.ts";
import type { RunRecord, RunRequest } from "../server/resources.ts";
import type { Note, Shown } from "../server/use-sender.ts";
import type { Options } from "./options.ts";

/** The schemas that a graph's forms are made from. */
export interface GraphSchemas {
  input_schema?: Schema | null;
  context_schema?: Schema | null;
}

/** A checkpoint of the thread's own graph, or with `checkpoint_ns` of an inner one. */
export interface CheckpointAddress {
  checkpoint_id: string;
  checkpoint_ns?: string;
}

/** What can be done to a thread that exists on a server. */
export interface Stored {
  /** A checkpoint's whole state. A trace may have shortened it. */
  read(checkpoint: CheckpointAddress): Promise<{ values: Record<string, unknown> }>;
  /** Applies edited copies of some keys from `read` to a fork of the checkpoint, and gives the id of the new one. */
  edit(edit: { checkpoint: CheckpointAddress; values: Record<string, unknown>; as_node?: string }): Promise<string>;
  remove(): Promise<void>;
}

/** How the view acts on a thread. A read-only view has none. */
export interface Driver {
  /** A new thread has its id before its first run makes it. */
  threadId: string;
  /** What the graph says it is for. */
  description?: string | null;
  /** Whether this page has just made the thread, so the person may still be typing. */
  fresh?: boolean;
  schemas: GraphSchemas;
  options: Options;
  setOptions(options: Options): void;
  /** With `shown`, nothing runs if another page or program has dealt with that already, and `note` says so. */
  run(request: RunRequest, shown?: Shown): Promise<void>;
  note?: Note;
  /** Whether an interrupt has just closed by itself, so that a click may be meant for it and not for what shows now. */
  unsettled?: boolean;
  /** The latest run, if it was turned down before any node ran. */
  refused?: RunRecord;
  /** Present while a run is queued or running. */
  cancel?: () => Promise<unknown>;
  stored?: Stored;
}
