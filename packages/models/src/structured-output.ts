import { describeIssues, type JsonSchema, parseJsonValue, toValidator } from "@pawl/base";
import { withRuntime } from "@pawl/graph";
import type { AIMessage } from "@pawl/messages";
import { callModel, type ModelInput } from "./call-model.ts";
import { type ModelCallOptions, mergeOptions, type ResolvedOptions } from "./client/call-options.ts";
import { ModelConfigError, StructuredOutputError } from "./client/errors.ts";
import type { ModelClient } from "./client/model-client.ts";
import { toModelSchema } from "./client/tool-spec.ts";

/** Options of `withStructuredOutput`. */
export interface StructuredOutputOptions {
  /** The name of the format or tool that the model sees. Default `extract`. */
  name?: string;
  /** The provider's JSON Schema format, the default where it has one, or a forced tool call. */
  method?: "jsonSchema" | "functionCalling";
  /** Gives `{ raw, parsed }`. A bad answer is then `parsed: null`, not an error. */
  includeRaw?: boolean;
  /** Asks the provider to enforce the schema. */
  strict?: boolean;
}

/** A model that answers with a value instead of a message. */
export interface StructuredModel<Output> {
  invoke(input: ModelInput, options?: ModelCallOptions): Promise<Output>;
  withConfig(options: ModelCallOptions): StructuredModel<Output>;
}

function answerInText(reply: AIMessage): unknown {
  try {
    return JSON.parse(reply.text);
  } catch (error) {
    throw new StructuredOutputError(`is cut off or is not JSON (${(error as Error).message})`, reply);
  }
}

function answerInCall(reply: AIMessage, name: string): unknown {
  const call = reply.tool_calls?.find((each) => each.name === name);
  if (call) return call.args;
  const reason = reply.invalid_tool_calls?.length
    ? "is cut off or is not JSON"
    : `is missing: "${name}" was not called`;
  throw new StructuredOutputError(reason, reply);
}

/** Builds the model behind `ChatModel.withStructuredOutput`. */
export function structuredModel(
  client: ModelClient,
  base: ResolvedOptions,
  schema: object,
  options: StructuredOutputOptions,
): StructuredModel<unknown> {
  const { name = "extract", method = client.supportsResponseFormat ? "jsonSchema" : "functionCalling" } = options;
  if (method !== "jsonSchema" && method !== "functionCalling") {
    throw new ModelConfigError(`The method must be "jsonSchema" or "functionCalling", not "${method}".`);
  }
  const json = toModelSchema(schema);
  if (json.type !== "object") {
    throw new ModelConfigError("A structured answer must be an object. Wrap the schema, as in z.object({ items }).");
  }
  const checker = toValidator(schema as JsonSchema);
  const request: ModelCallOptions =
    method === "jsonSchema"
      ? { tools: [], responseFormat: { schema: json, name } }
      : {
          tools: [{ name, description: json.description ?? "Give your answer.", schema: json }],
          tool_choice: client.refusesForcedTools?.(base) ? "auto" : { type: "tool", name },
        };

  async function parse(reply: AIMessage): Promise<unknown> {
    const result = await parseJsonValue(
      checker,
      method === "jsonSchema" ? answerInText(reply) : answerInCall(reply, name),
    );
    if (!result.issues) return result.value;
    throw new StructuredOutputError(`does not fit the schema (${describeIssues(result.issues)})`, reply);
  }

  const nullIfBad = (error: unknown): null => {
    if (error instanceof StructuredOutputError) return null;
    throw error;
  };

  const configured = (bound: ResolvedOptions): StructuredModel<unknown> => ({
    async invoke(input, extra) {
      const raw = await withRuntime(extra, () => callModel(client, input, mergeOptions(bound, extra)));
      return options.includeRaw ? { raw, parsed: await parse(raw).catch(nullIfBad) } : parse(raw);
    },
    withConfig: (extra) => configured(mergeOptions(bound, extra)),
  });
  return configured(mergeOptions(base, { ...request, strict: options.strict }));
}
