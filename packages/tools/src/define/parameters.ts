import {
  describeIssues,
  describesObjects,
  errorText,
  fromJsonSchema,
  inlineRoot,
  isPlainObject,
  isSchema,
  type JsonSchema,
  parseJsonValue,
  type Schema,
  toJsonSchema,
  toObjectSchema,
} from "@pawl/base";
import { thaw } from "@pawl/graph";
import { ToolDefinitionError, ToolInputParsingException } from "../errors.ts";
import type { ArgumentParser } from "../tool-list.ts";
import { hideInjected, inject } from "./injected.ts";

/** A tool's arguments: how they are described to a model, and how they are checked. */
export interface Parameters extends ArgumentParser {
  readonly schema: JsonSchema;
}

/** Arguments with nothing injected, which can be checked outside a call. */
export interface PlainParameters extends Parameters {
  parse(args: unknown): Promise<unknown>;
}

const RESERVED_FIELDS = ["config", "runtime"];

async function check(toolName: string, schema: Schema, args: unknown): Promise<unknown> {
  const result = await parseJsonValue(schema, args);
  if (result.issues) throw new ToolInputParsingException(toolName, describeIssues(result.issues));
  return result.value;
}

function objectParameters(toolName: string, source: Schema, full: JsonSchema): Parameters {
  const reserved = RESERVED_FIELDS.find((field) => Object.hasOwn(full.properties ?? {}, field));
  if (reserved) {
    throw new ToolDefinitionError(
      `Tool "${toolName}" has a field named "${reserved}", which is reserved. Rename it; the runtime is the function's second argument.`,
    );
  }
  const { schema, injections } = hideInjected(toolName, full);
  return {
    schema,
    injected: injections.map(({ field }) => field),
    parse(sent, runtime) {
      const args = thaw(sent);
      const filled = injections.length > 0 && isPlainObject(args) ? inject(toolName, injections, args, runtime) : args;
      return check(toolName, source, filled);
    },
  };
}

/** Providers accept only object schemas, so a single string argument is wrapped in a field named `input`. */
function stringParameters(toolName: string, source: Schema, input: JsonSchema): Parameters {
  return {
    schema: { type: "object", properties: { input }, required: "default" in input ? [] : ["input"] },
    parse: (args) => check(toolName, source, isPlainObject(args) ? args.input : args),
  };
}

function validatorOf(toolName: string, schema: JsonSchema): Schema {
  try {
    return fromJsonSchema(schema);
  } catch (cause) {
    throw new ToolDefinitionError(`Tool "${toolName}" cannot be called. ${errorText(cause)}`, { cause });
  }
}

function jsonParameters(toolName: string, source: JsonSchema): PlainParameters {
  const schema = { type: "object", ...source };
  return {
    schema: inlineRoot(schema),
    async parse(args) {
      await check(toolName, validatorOf(toolName, schema), args);
      return thaw(args);
    },
  };
}

/** Reads an object schema that was not written for `tool()`, so it has no injected fields. */
export function plainParameters(toolName: string, source: Schema | JsonSchema): PlainParameters {
  if (!isSchema(source)) return jsonParameters(toolName, source);
  let schema: JsonSchema | undefined;
  return {
    // On demand, since a schema that cannot describe itself can still check arguments.
    get schema() {
      schema ??= toObjectSchema(toJsonSchema(source));
      return schema;
    },
    parse: (args) => check(toolName, source, thaw(args)),
  };
}

function notAnObject(toolName: string): ToolDefinitionError {
  return new ToolDefinitionError(
    `The schema of tool "${toolName}" must describe one object, as providers take nothing else. Use z.object({ ... }), a union of those, or JSON Schema with type "object".`,
  );
}

/** For a tool that you declare to a model yourself: the JSON Schema of its arguments, and their check. */
export function toolParameters(toolName: string, source: Schema | JsonSchema): PlainParameters {
  if (isSchema(source) ? describesObjects(toJsonSchema(source)) : isPlainObject(source) && describesObjects(source)) {
    return plainParameters(toolName, source);
  }
  throw notAnObject(toolName);
}

/** Reads the `schema` option of `tool()`. */
export function defineParameters(toolName: string, source: unknown): Parameters {
  if (isSchema(source)) {
    const json = toJsonSchema(source);
    if (describesObjects(json)) return objectParameters(toolName, source, toObjectSchema(json));
    if (json.type === "string") return stringParameters(toolName, source, json);
  } else if (isPlainObject(source) && !Object.values(source).some(isSchema)) {
    if ((inlineRoot(source).type ?? "object") === "object") return jsonParameters(toolName, source);
  }
  throw notAnObject(toolName);
}
