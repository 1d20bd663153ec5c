import { ToolDefinitionError } from "./errors.ts";
import type { ToolRuntime } from "./tool-runtime.ts";

/** How a tool reads a call's arguments. */
export interface ArgumentParser {
  /** The fields that the runtime fills in. */
  readonly injected?: readonly string[];
  /** The value for the tool's function. Rejects with ToolInputParsingException. */
  parse(args: unknown, runtime: ToolRuntime): Promise<unknown>;
}

/** A tool that runs in this process: one made by `tool()`, or a LangChain tool. */
export interface RunnableTool {
  readonly name: string;
  readonly description?: string;
  readonly schema?: unknown;
  readonly returnDirect?: boolean;
  readonly needsApproval?: boolean | ((args: never, runtime: never) => unknown);
  /** A call that waits for approval is rejected after this many milliseconds without a decision. */
  readonly approvalTimeout?: number | undefined;
  /** What a person may decide about a call that needs approval. By default they may also edit it. */
  readonly allowedDecisions?: readonly ("approve" | "edit" | "reject")[];
  /** Fields of the tool's definition for a provider. With `providerToolDefinition`, that is declared in its place. */
  readonly extras?: Readonly<Record<string, unknown>>;
  readonly runsInReplay?: boolean;
  /** On a Pawl tool: checks arguments without running it. */
  readonly parser?: ArgumentParser;
  invoke(input: never, config?: never): Promise<unknown>;
}

/** Tells a tool that runs here from one that a provider runs, such as `{ type: "web_search_preview" }`. */
export function isRunnableTool(value: unknown): value is RunnableTool {
  const candidate = value as Partial<RunnableTool> | undefined;
  return typeof candidate?.invoke === "function" && typeof candidate.name === "string";
}

export function toolsByName(tools: readonly RunnableTool[]): Map<string, RunnableTool> {
  if (!Array.isArray(tools)) throw new ToolDefinitionError("Give tools as a list, or a record of AI SDK tools.");
  const byName = new Map<string, RunnableTool>();
  for (const [index, tool] of tools.entries()) {
    if (!isRunnableTool(tool)) {
      throw new ToolDefinitionError(
        `tools[${index}] is not a tool. Make it with tool(fn, { name, description, schema }).`,
      );
    }
    if (byName.has(tool.name)) {
      throw new ToolDefinitionError(`Two tools are named "${tool.name}". A model calls tools by name, so rename one.`);
    }
    byName.set(tool.name, tool);
  }
  return byName;
}
