import { Command, type RunConfig, Send } from "@pawl/graph";
import type { JsonObject } from "./json.ts";

/** What a run can stream. */
export const STREAM_MODES = [
  "values",
  "updates",
  "messages",
  "messages-tuple",
  "events",
  "custom",
  "tasks",
  "checkpoints",
  "debug",
  "tools",
  "trace",
] as const;

export type ServerStreamMode = (typeof STREAM_MODES)[number];

/** The `config` of a run or an assistant. */
export interface ConfigJson {
  configurable?: JsonObject | undefined;
  metadata?: JsonObject | undefined;
  tags?: string[] | undefined;
  recursion_limit?: number | undefined;
  max_concurrency?: number | undefined;
  on_mismatch?: "reuse" | "rerun" | undefined;
}

type Target = string | { node: string; input?: unknown };

/** What a run was asked to do, with its assistant's defaults filled in. It is stored, and shown as `kwargs`. */
export interface RunRequest {
  input?: unknown;
  command?: { update?: unknown; resume?: unknown; goto?: Target[] | undefined } | undefined;
  config: ConfigJson;
  context?: JsonObject | undefined;
  checkpoint_id?: string | undefined;
  checkpoint_ns?: string | undefined;
  stream_mode: ServerStreamMode[];
  stream_subgraphs: boolean;
  interrupt_before?: "*" | string[] | undefined;
  interrupt_after?: "*" | string[] | undefined;
  durability?: RunConfig["durability"];
  /** Where the run's end is reported. */
  webhook?: string | undefined;
}

/** What to give the graph: the input, a Command, or null to continue. */
export function inputOf({ input = null, command }: Pick<RunRequest, "input" | "command">): unknown {
  if (command === undefined) return input;
  const goto = command.goto?.map((target) =>
    typeof target === "string" ? target : new Send(target.node, target.input),
  );
  return new Command({ update: command.update as JsonObject, resume: command.resume, goto });
}
