import type { RunListener } from "@pawl/graph";
import { toFailure } from "../protocol/errors.ts";

/** Gives `sink` the chunks of the `tools` stream mode, which tell of each tool call's start and end. */
export function toolListener(subgraphs: boolean, sink: (ns: string[], chunk: object) => void): RunListener {
  const running = new Map<string, object>();
  return {
    wants: (type, nested) => (subgraphs || !nested) && (type === "call:start" || type === "call:end"),
    onEvent(event) {
      if (event.type === "call:start" && event.kind === "tool") {
        const call = { name: event.name, toolCallId: event.attributes?.toolCallId };
        running.set(event.id, call);
        sink(event.ns, { event: "on_tool_start", ...call, input: event.input });
      } else if (event.type === "call:end" && running.has(event.id)) {
        const outcome =
          "error" in event
            ? { event: "on_tool_error", error: toFailure(event.error).message }
            : { event: "on_tool_end", output: event.output };
        sink(event.ns, { ...running.get(event.id), ...outcome });
        running.delete(event.id);
      }
    },
  };
}
