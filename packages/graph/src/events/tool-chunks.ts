import { type Loose, toJsonText } from "@pawl/base";
import { isGraphBubbleUp } from "../node/bubble-up.ts";
import type { RunEvent } from "./run-event.ts";

/** What the `tools` mode yields. `input` is the call's arguments as JSON text. */
export type ToolChunk = { name: string; toolCallId: string | undefined } & (
  | { event: "on_tool_start"; input: string }
  | { event: "on_tool_event"; data: Loose[string] }
  | { event: "on_tool_end"; output: Loose[string] }
  | { event: "on_tool_error"; error: unknown }
);

/** An event as the `tools` mode shows it; undefined unless it is about a tool call. A call that pauses has no end. */
export function toolChunk(event: RunEvent): ToolChunk | undefined {
  if (!("tool" in event) || event.tool === undefined) return undefined;
  const { tool } = event;
  if (event.type === "call:start") {
    const { input } = event;
    return { event: "on_tool_start", ...tool, input: typeof input === "string" ? input : toJsonText(input) };
  }
  if (event.type === "call:progress") return { event: "on_tool_event", ...tool, data: event.data };
  if (!("error" in event)) return { event: "on_tool_end", ...tool, output: event.output };
  return isGraphBubbleUp(event.error) ? undefined : { event: "on_tool_error", ...tool, error: event.error };
}
