import { describeSchema, isPlainObject, isSchema, type JsonSchema, type Loose } from "@pawl/base";
import { fingerprintOf, sameData } from "@pawl/graph";
import { withoutInjected } from "../define/injected.ts";
import { plainParameters } from "../define/parameters.ts";
import { ToolInputParsingException } from "../errors.ts";
import type { RunnableTool } from "../tool-list.ts";
import type { ToolRuntime } from "../tool-runtime.ts";

/** The result of parsing a call's arguments with the tool's schema. */
export interface ParsedArguments {
  /** The value that the tool's function would receive. */
  readonly value?: unknown;
  /** The same without injected fields, and its fingerprint. */
  readonly visible?: unknown;
  readonly print?: string;
  /** Why the arguments are invalid. */
  readonly problem?: string;
}

function parse(tool: RunnableTool, args: unknown, runtime: ToolRuntime): Promise<unknown> | unknown {
  if (tool.parser !== undefined) return tool.parser.parse(args, runtime);
  return tool.schema ? plainParameters(tool.name, tool.schema as JsonSchema).parse(args) : args;
}

/** Checks arguments without running the tool. */
export async function readArguments(tool: RunnableTool, args: unknown, runtime: ToolRuntime): Promise<ParsedArguments> {
  try {
    const value = await parse(tool, args, runtime);
    const visible = withoutInjected(value, tool.parser?.injected);
    return { value, visible, print: fingerprintOf([tool.name, visible]) };
  } catch (error) {
    if (error instanceof ToolInputParsingException) return { problem: error.problem };
    throw error;
  }
}

function asJson(value: unknown): unknown {
  try {
    return JSON.parse(JSON.stringify(value));
  } catch {
    return undefined;
  }
}

/**
 * The arguments to show to a person. They include the schema's defaults and clean-ups, as long as parsing them again
 * gives the same value. A transform such as euros to cents is left out, because an edit would be transformed a second
 * time.
 */
export async function shownArguments(
  tool: RunnableTool,
  args: Loose,
  reading: ParsedArguments,
  runtime: ToolRuntime,
): Promise<Loose> {
  const complete = sameData(args, reading.visible) ? undefined : asJson(reading.visible);
  if (!isPlainObject(complete)) return args;
  for (const candidate of [complete, { ...complete, ...args }]) {
    if ((await readArguments(tool, candidate, runtime)).print === reading.print) return candidate;
  }
  return args;
}

/** The JSON Schema of a tool's arguments, for a form. */
export function argsSchemaOf({ schema }: RunnableTool): JsonSchema | undefined {
  if (isSchema(schema)) return describeSchema(schema);
  return isPlainObject(schema) ? schema : undefined;
}
