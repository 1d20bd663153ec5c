import type { Fields } from "@pawl/base";
import { isPlainObject } from "@pawl/base";
import { ModelConfigError } from "../client/errors.ts";
import type { ProviderSpec, ToolSpec } from "../client/tool-spec.ts";
import { vendorOf } from "../client/vendor.ts";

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

function toProviderTool({ name, source }: ProviderSpec, provider: string): Fields {
  const vendor = vendorOf(provider);
  if (vendor === "openai" && provider.endsWith(".chat")) {
    throw new ModelConfigError(`The tool "${name}" needs OpenAI's Responses API. Use openai(id), not openai.chat(id).`);
  }
  if (source.type === "provider") return { type: "provider", id: source.id, name, args: source.args };
  if (vendor === "other") {
    throw new ModelConfigError(
      `Pawl translates raw tools such as "${name}" only for OpenAI and Anthropic. ` +
        `Pass the tool object of the ${provider} provider, from its "tools" property.`,
    );
  }
  const { type, name: _name, ...settings } = source;
  return { type: "provider", id: `${vendor}.${type}`, name, args: toArgs(settings) };
}

/** A tool as the AI SDK declares it. */
export function toSdkTool(tool: ToolSpec, provider: string, strict: boolean | undefined): Fields {
  if (tool.kind === "provider") return toProviderTool(tool, provider);
  return { type: "function", name: tool.name, description: tool.description, inputSchema: tool.schema, strict };
}
