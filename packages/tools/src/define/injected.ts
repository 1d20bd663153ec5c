import { isPlainObject, isZod3, type JsonSchema, refersToRoot, withZod3Notes } from "@pawl/base";
import type { BaseStore } from "@pawl/graph";
// Not "zod/v4": these fields go into the user's own objects, so they must be of the version that the user has.
import * as z from "zod";
import type { ZodType as Zod3Type, ZodTypeDef as Zod3TypeDef } from "zod/v3";
import type { ZodType as Zod4Type } from "zod/v4";
import { ToolDefinitionError } from "../errors.ts";
import type { ToolRuntime } from "../tool-runtime.ts";

/** A field of a tool's schema that the runtime fills in. Callers leave it out and the model never sees it. */
export type Injected<Value> = z.ZodAny extends { _zod: unknown }
  ? Zod4Type<Value, undefined> & { _zod: { optin: "optional" } }
  : Zod3Type<Value, Zod3TypeDef, undefined>;

/** One injected field of a tool: its name, and where its value comes from. */
export interface Injection {
  field: string;
  source: "state" | "store" | "toolCallId";
  key?: string;
}

// The mark is schema metadata, so it reaches the JSON Schema through `.describe()`, `.extend()` and the like.
const MARK = "x-pawl-injected";

function injected<Value>(from: Omit<Injection, "field">): Injected<Value> {
  const field = z.any();
  const mark = { [MARK]: from };
  return (isZod3(field) ? withZod3Notes(field, { jsonSchema: mark }) : field.meta(mark)) as unknown as Injected<Value>;
}

/** A field that receives the graph's state, or the one key of it that is named. */
export function InjectedState<Value = Record<string, unknown>>(): Injected<Value>;
export function InjectedState<Value = unknown>(key: string): Injected<Value>;
export function InjectedState(key?: string): Injected<unknown> {
  return injected({ source: "state", key });
}

/** A field that receives the graph's store. */
export const InjectedStore = (): Injected<BaseStore> => injected({ source: "store" });

/** A field that receives the id of the call being answered. */
export const InjectedToolCallId = (): Injected<string> => injected({ source: "toolCallId" });

/** Splits a tool's JSON Schema into what the model sees and the fields that the runtime fills in. */
export function hideInjected(toolName: string, full: JsonSchema): { schema: JsonSchema; injections: Injection[] } {
  const injections: Injection[] = [];
  const visible = Object.entries(full.properties ?? {}).filter(([field, property]) => {
    if (!isPlainObject(property) || !(MARK in property)) return true;
    injections.push({ field, ...(property[MARK] as Omit<Injection, "field">) });
    return false;
  });
  const required = (full.required as string[] | undefined)?.filter((name) => !injections.some((i) => i.field === name));
  const schema = { ...full, properties: Object.fromEntries(visible), ...(required && { required }) };
  if (JSON.stringify(schema).includes(`"${MARK}":`)) {
    throw new ToolDefinitionError(
      `Tool "${toolName}" has an Injected field inside another field, where the model could set it. Move it to the top level of the schema.`,
    );
  }
  if (injections.length > 0 && refersToRoot(schema)) {
    throw new ToolDefinitionError(
      `Tool "${toolName}" has an Injected field in a schema that contains itself, where the model could set it. Put the recursive part in a field of its own.`,
    );
  }
  return { schema, injections };
}

function injectedValue(toolName: string, { field, source, key }: Injection, runtime: ToolRuntime): unknown {
  const value = runtime[source];
  if (value === undefined) {
    const fix = source === "store" ? "Pass `store` to compile() or createReactAgent()." : "Run it in a ToolNode.";
    throw new ToolDefinitionError(`Tool "${toolName}" needs a ${source} for its field "${field}". ${fix}`);
  }
  return key === undefined ? value : (value as Record<string, unknown>)[key];
}

/** A copy of `args` with each injected field set, over whatever the caller sent for it. */
export function inject(toolName: string, injections: Injection[], args: object, runtime: ToolRuntime): object {
  const filled: Record<string, unknown> = { ...args };
  for (const injection of injections) filled[injection.field] = injectedValue(toolName, injection, runtime);
  return filled;
}

/** Parsed arguments without the fields that were injected. */
export function withoutInjected(args: unknown, fields: readonly string[] = []): unknown {
  if (fields.length === 0 || !isPlainObject(args)) return args;
  return Object.fromEntries(Object.entries(args).filter(([field]) => !fields.includes(field)));
}
