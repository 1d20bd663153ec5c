import { defined, type Fields, fieldsOf, isSchema, stringOf, toJsonSchema, toObjectSchema } from "@pawl/base";
import { ModelConfigError } from "./errors.ts";

/**
 * What a model can be offered: a Pawl or LangChain tool, `{ name, description, schema }`, a function in OpenAI's or
 * Anthropic's format, or a tool that the provider defines, such as `{ type: "web_search_preview" }`.
 */
export type BindableTool = object;

/** A tool that the program runs, as the model sees it. */
export interface FunctionSpec {
  readonly kind: "function";
  readonly name: string;
  readonly description: string;
  /** JSON Schema of an object. */
  readonly schema: Fields;
  /** Whether the tool itself asks for strict schema enforcement. */
  readonly strict?: boolean;
  /** Anthropic's mark to cache the prompt up to this tool. */
  readonly cacheControl?: unknown;
  readonly providerOptions?: Record<string, Fields>;
  readonly source: Fields;
}

/** A tool that the provider defines. */
export interface ProviderSpec {
  readonly kind: "provider";
  readonly name: string;
  /** The provider's own object, or the AI SDK's with the type `provider`. */
  readonly definition: Fields;
  readonly source: Fields;
}

export type ToolSpec = FunctionSpec | ProviderSpec;

/** Whether a tool is the provider's own, such as a web search. Pawl offers it to the model and does not run it. */
export function isProviderTool(tool: BindableTool): boolean {
  const fields = tool as Fields;
  if (fields.type === "function" || "schema" in fields || "input_schema" in fields) return false;
  // Gemini's are a lone key, as in `{ googleSearch: {} }`.
  return typeof fields.type === "string" || (!("name" in fields) && Object.keys(fields).length === 1);
}

/**
 * For a tool that the provider defines and the program runs: the provider's definition, read from where LangChain also
 * keeps it.
 */
export function providerDefinitionOf(tool: BindableTool): Fields | undefined {
  return fieldsOf(fieldsOf(tool).extras).providerToolDefinition as Fields | undefined;
}

/** The name that a model calls a tool by. */
export function toolName(tool: BindableTool): string {
  const fields = tool as Fields;
  const name = stringOf(fields.name ?? fieldsOf(fields.function).name);
  if (name !== undefined) return name;
  if (!isProviderTool(tool)) {
    throw new ModelConfigError("A tool needs a name. Make it with tool(), or give { name, description, schema }.");
  }
  const label = String(fields.id ?? fields.type ?? Object.keys(fields)[0]);
  return label.slice(label.indexOf(".") + 1).replace(/_\d{8}$/, "");
}

/** The JSON Schema of an object, as providers take it, from JSON Schema or a schema library's object. */
export function toModelSchema(schema: unknown): Fields {
  const { $schema: _dialect, ...json } = isSchema(schema) ? toJsonSchema(schema) : fieldsOf(schema);
  return toObjectSchema(json);
}

function convert(tool: BindableTool): ToolSpec {
  const source = tool as Fields;
  const name = toolName(tool);
  const definition = isProviderTool(tool) ? source : providerDefinitionOf(tool);
  if (definition) return { kind: "provider", name, definition, source };
  const fields = source.type === "function" ? fieldsOf(source.function ?? source) : source;
  const schema = toModelSchema(fields.schema ?? fields.input_schema ?? fields.parameters);
  const { strict, cache_control: cacheControl, providerOptions } = { ...fieldsOf(source.extras), ...source, ...fields };
  const own = defined({ strict: strict ?? undefined, cacheControl, providerOptions }) as Partial<FunctionSpec>;
  return { ...own, kind: "function", name, description: stringOf(fields.description) ?? "", schema, source };
}

const specs = new WeakMap<object, ToolSpec>();

/** Reads tools of any form. Each is converted once, however often it is bound. */
export function toToolSpecs(tools: readonly BindableTool[]): ToolSpec[] {
  const names = new Set<string>();
  return tools.map((tool, position) => {
    if (typeof tool !== "object" || tool === null) {
      throw new ModelConfigError(`Tool ${position} is of type ${typeof tool}. Make tools with tool().`);
    }
    let spec = specs.get(tool);
    if (!spec) {
      spec = convert(tool);
      specs.set(tool, spec);
    }
    if (spec.kind === "provider") return spec;
    if (names.has(spec.name)) throw new ModelConfigError(`Two tools are named "${spec.name}". Rename one of them.`);
    names.add(spec.name);
    return spec;
  });
}
