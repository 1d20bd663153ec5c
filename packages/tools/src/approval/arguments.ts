import { isPlainObject, isSchema, type JsonSchema, toJsonSchema } from "@pawl/base";
import { ToolInputParsingException } from "../errors.ts";
import { type Parameters, plainParameters } from "../parameters.ts";
import type { RunnableTool } from "../tool-list.ts";
import type { ToolRuntime } from "../tool-runtime.ts";

/** On a Pawl tool: checks arguments without running it. */
export const PARSE: unique symbol = Symbol("pawl.parseArguments");

function parse(tool: RunnableTool, args: unknown, runtime: ToolRuntime): Promise<unknown> | unknown {
  if (PARSE in tool) return (tool[PARSE] as Parameters["parse"])(args, runtime);
  return tool.schema ? plainParameters(tool.name, tool.schema as JsonSchema).parse(args) : args;
}

/** What a tool's function would be given for `args`, or why it would not be called. */
export async function readArguments(
  tool: RunnableTool,
  args: unknown,
  runtime: ToolRuntime,
): Promise<{ value?: unknown; problem?: string }> {
  try {
    return { value: await parse(tool, args, runtime) };
  } catch (error) {
    if (error instanceof ToolInputParsingException) return { problem: error.problem };
    throw error;
  }
}

/** The JSON Schema of a tool's arguments, for a form. A LangChain tool with a zod 3 schema has none. */
export function argsSchemaOf({ schema }: RunnableTool): JsonSchema | undefined {
  if (isSchema(schema)) return "jsonSchema" in schema["~standard"] ? toJsonSchema(schema) : undefined;
  return isPlainObject(schema) ? schema : undefined;
}
