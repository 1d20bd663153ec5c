import type { PriceTable, TraceWait } from "@pawl/trace/format";

/** What a server says of itself. */
export interface ServerInfo {
  read_only: boolean;
  store_versions: boolean;
  graphs: string[];
  prices?: PriceTable;
}

/** A thread as the server lists it. */
export interface ThreadRecord {
  thread_id: string;
  status: "idle" | "busy" | "interrupted" | "error";
  created_at?: string;
  /** How a thread at rest was left. */
  outcome?: "done" | "paused" | "stopped" | "failed" | null;
  updated_at: string;
  state_updated_at?: string;
  metadata: { graph_id?: string; assistant_id?: string };
  /** Null unless the server will go on with it by itself. */
  waiting?: object | null;
  title?: string | null;
  waits?: Pick<TraceWait, "kind" | "signal" | "until">[];
  /** Where a search found its text. */
  match?: [before: string, found: string, after: string];
}

/** Whether a thread has no step, as when its first input was refused. The server calls it idle, like one that has finished. */
export const isBlank = ({ status, title, created_at, state_updated_at }: ThreadRecord): boolean =>
  status === "idle" && state_updated_at === created_at && !title;

/** A run as the server lists it. */
export interface RunRecord {
  run_id: string;
  status: string;
  created_at: string;
  kwargs: RunRequest;
  error?: { error: string; message: string; code?: string } | null;
}

/** An item of the store. */
export interface StoreItem {
  namespace: string[];
  key: string;
  value: unknown;
  version?: string;
  /** The value with its types, if JSON cannot hold them. Only the server reads it. */
  typed_copy?: string;
  updated_at: string;
}

/** What a run is given besides its input. */
export interface RunSettings {
  context?: object;
  config?: { configurable?: object };
  interrupt_before?: "*" | string[];
}

/** What the viewer varies in a run that it starts. */
export interface RunRequest extends RunSettings {
  input?: unknown;
  command?: { resume: Record<string, unknown> };
  checkpoint_id?: string;
  /** For a checkpoint of an inner graph. */
  checkpoint?: { checkpoint_ns: string };
}

/** A thread that a search could not decode. */
export interface UnreadableThread {
  thread_id: string;
  error: { message: string };
}
