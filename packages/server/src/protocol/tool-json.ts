import type { ToolChunk } from "@pawl/graph";
import { toFailure } from "./errors.ts";

/** A chunk of the `tools` mode as clients get it: with the arguments as an object, and only the message of an error. */
export function toolChunkJson(chunk: ToolChunk): object {
  if (chunk.event === "on_tool_error") return { ...chunk, error: toFailure(chunk.error).message };
  if (chunk.event !== "on_tool_start") return chunk;
  try {
    return { ...chunk, input: JSON.parse(chunk.input) };
  } catch {
    // A node may call a tool with bare text.
    return chunk;
  }
}
