import type { JsonSchema, Schema } from "@pawl/base";

/** What a paused run is waiting to have answered. */
export interface Interrupt<Value = unknown> {
  /** 32 hex digits. `Command({ resume: { [id]: answer } })` answers this interrupt alone. */
  id: string;
  value: Value;
  /** What the answer must look like. */
  response_schema?: JsonSchema;
  /** When the default answer is used, as ISO 8601. */
  deadline?: string;
  /** Set if it followed an interrupt that expired, for which a late answer may still come. It must be answered by id. */
  afterExpiry?: true;
}

/** Options of `interrupt`. */
export interface InterruptOptions<Answer = unknown> {
  /** What the answer must look like. One that does not fit is refused, and the interrupt stays open. */
  responseSchema?: Schema<unknown, Answer> | JsonSchema | undefined;
  /** Identifies the interrupt in place of its value, for a value that differs when the node restarts. */
  key?: string | undefined;
  /** How many milliseconds after it is first raised, or at what time, it stops taking answers. Needs `defaultAnswer`. */
  timeout?: number | Date | undefined;
  /** What it returns if it has had no answer by then. */
  defaultAnswer?: NoInfer<Answer>;
}
