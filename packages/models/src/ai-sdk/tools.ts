import { type Fields, fieldsOf, isPlainObject } from "@pawl/base";
import { mergeProviderOptions } from "../client/call-options.ts";
import { ModelConfigError } from "../client/errors.ts";
import type { Target } from "../client/target.ts";
import type { ProviderSpec, ToolSpec } from "../client/tool-spec.ts";
import { cacheOptions } from "./prompt.ts";

/** `snake_case` or `kebab-case` as `camelCase`. */
export function camelCase(name: string): string {
  return name.replace(/[_-]([a-z])/g, (_match, letter: string) => letter.toUpperCase());
}

/** The AI SDK takes a provider tool's settings in camel case. The keys of `headers` and `metadata` are the user's. */
function toArgs(settings: Fields): Fields {
  return Object.fromEntries(
    Object.entries(settings).map(([key, value]) => [
      key === "ranking_options" ? "ranking" : camelCase(key),
      isPlainObject(value) && key !== "headers" && key !== "metadata" ? toArgs(value as Fields) : value,
    ]),
  );
}

/** The raw tool types that OpenAI's provider knows. It silently drops any other. */
const OPENAI_TOOLS = new Set([
  ...["web_search", "web_search_preview", "file_search", "code_interpreter", "image_generation", "mcp", "tool_search"],
  ...["shell", "local_shell", "apply_patch", "computer", "custom"],
]);

/** OpenAI asks before each hosted call by default. Its provider sends `never` for anything but these two forms. */
function approvalRule(rule: unknown): unknown {
  const { tool_names: names, read_only: readOnly } = fieldsOf(fieldsOf(rule).never);
  return rule === "never" || (Array.isArray(names) && readOnly === undefined) ? rule : "always";
}

function toProviderTool({ name, definition }: ProviderSpec, { vendor, provider, responses }: Target): Fields {
  if (vendor === "openai" && !responses) {
    throw new ModelConfigError(`The tool "${name}" needs OpenAI's Responses API. Use openai(id), not openai.chat(id).`);
  }
  if (definition.type === "provider") return { type: "provider", id: definition.id, name, args: definition.args };
  const { type: given, name: _name, ...settings } = definition;
  // OpenAI's dated tool types are aliases of the undated ones.
  const type = vendor === "openai" ? String(given).replace(/_\d{4}_\d\d_\d\d$/, "") : given;
  if (vendor === "openai" ? !OPENAI_TOOLS.has(type as string) : vendor !== "anthropic") {
    throw new ModelConfigError(
      `Pawl cannot translate the raw tool "${name}". Pass the tool object of the ${provider} provider, from its "tools" property.`,
    );
  }
  if (type === "mcp") settings.require_approval = approvalRule(settings.require_approval);
  return { type: "provider", id: `${vendor}.${type}`, name, args: toArgs(settings) };
}

/** A tool as the AI SDK declares it. */
export function toSdkTool(tool: ToolSpec, target: Target): Fields {
  if (tool.kind === "provider") return toProviderTool(tool, target);
  const { name, description, schema: inputSchema, strict, cacheControl } = tool;
  const providerOptions = cacheControl
    ? mergeProviderOptions(cacheOptions(cacheControl), tool.providerOptions)
    : tool.providerOptions;
  return { type: "function", name, description, inputSchema, strict, providerOptions };
}
