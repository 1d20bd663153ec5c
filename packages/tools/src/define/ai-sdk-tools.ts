import { defined, errorText, isPlainObject, isPromise, isSchema, type JsonSchema, type Loose } from "@pawl/base";
import { thaw } from "@pawl/graph";
import { answerToolCall, type BaseMessage, isToolMessage, type ToolCall, type ToolMessage } from "@pawl/messages";
import { askingServerOf, isProviderTool, toolName } from "@pawl/models";
import { ToolDefinitionError, ToolInputParsingException } from "../errors.ts";
import { isRunnableTool, type RunnableTool } from "../tool-list.ts";
import type { ToolRuntime } from "../tool-runtime.ts";
import { toContentBlock } from "./model-output.ts";
import { type Parameters, plainParameters } from "./parameters.ts";
import { providerRunTool } from "./provider-tools.ts";
import { defineTool } from "./tool.ts";

/** What the AI SDK's `tool()` and `dynamicTool()` make. */
export interface AiSdkTool {
  readonly description?: string;
  readonly inputSchema: unknown;
  readonly execute?: (input: never, options: never) => unknown;
  readonly needsApproval?: boolean | ((input: never, options: never) => unknown);
  readonly toModelOutput?: (options: never) => unknown;
  /** `provider` on a tool that a provider defines. */
  readonly type?: string;
  readonly strict?: boolean;
  readonly providerOptions?: object;
}

/** AI SDK tools by name, as the AI SDK takes them. */
export type ToolRecord = Readonly<Record<string, AiSdkTool>>;

/** What the AI SDK's `jsonSchema()` and `zodSchema()` make. */
interface SdkSchema {
  readonly jsonSchema?: JsonSchema;
  validate?(value: unknown): Loose | PromiseLike<Loose>;
}

function parametersOf(name: string, inputSchema: unknown): Parameters {
  if (isSchema(inputSchema)) return plainParameters(name, inputSchema);
  const { jsonSchema, validate }: SdkSchema = (typeof inputSchema === "function" ? inputSchema() : inputSchema) ?? {};
  if (jsonSchema === undefined || isPromise(jsonSchema)) {
    throw new ToolDefinitionError(
      `The inputSchema of tool "${name}" must be a zod schema, or jsonSchema() of an object.`,
    );
  }
  const described = plainParameters(name, jsonSchema);
  if (!validate) return described;
  return {
    schema: described.schema,
    async parse(args) {
      const result = await validate(thaw(args));
      if (!result.success) throw new ToolInputParsingException(name, errorText(result.error));
      return result.value;
    },
  };
}

const ROLES: Record<string, string> = { human: "user", ai: "assistant", system: "system" };

/** The second argument of `execute` and `needsApproval`. */
function callOptions({ toolCallId, signal, context, state }: ToolRuntime): object {
  return {
    toolCallId,
    abortSignal: signal,
    context,
    experimental_context: context,
    get messages() {
      const history: BaseMessage[] = Array.isArray(state) ? state : (state?.messages ?? []);
      const before = history.slice(
        0,
        Math.max(
          0,
          history.findLastIndex(({ type }) => type === "ai"),
        ),
      );
      return before.filter((m) => !isToolMessage(m) && m.text).map((m) => ({ role: ROLES[m.type], content: m.text }));
    },
  };
}

/** An `execute` that yields gives preliminary results and then the final one. */
async function lastOf(result: unknown, runtime: ToolRuntime): Promise<unknown> {
  if (!(Symbol.asyncIterator in Object(result))) return result;
  let last: unknown;
  for await (last of result as AsyncIterable<unknown>) {
    runtime.signal.throwIfAborted();
    runtime.writer(last);
  }
  return last;
}

/** The tool message for the result of `toModelOutput`. The tool's own result is kept as its artifact. */
function toAnswer(call: ToolCall, { type, value, reason }: Loose, output: unknown): ToolMessage {
  if (type === "execution-denied") return answerToolCall(call, reason ?? "The call was denied.", "error", output);
  const content = type === "content" ? value.map(toContentBlock) : value;
  return answerToolCall(call, content, type.startsWith("error") ? "error" : "success", output);
}

function fromAiSdkTool(name: string, source: AiSdkTool): RunnableTool {
  if (isRunnableTool(source))
    throw new ToolDefinitionError(`"${name}" is not an AI SDK tool. Give it in a list of tools.`);
  if (source?.type === "provider" && source.execute === undefined) return providerRunTool(source, name);
  if (typeof source?.execute !== "function") {
    throw new ToolDefinitionError(
      `Tool "${name}" has no execute function. Give it one; to ask a person, call interrupt() in it.`,
    );
  }
  const { description, needsApproval, inputSchema } = source;
  async function run(input: never, runtime: ToolRuntime): Promise<unknown> {
    const output = await lastOf(source.execute?.(input, callOptions(runtime) as never), runtime);
    const { toolCall, toolCallId } = runtime;
    if (!source.toModelOutput || !toolCall) return output;
    return toAnswer(toolCall, (await source.toModelOutput({ toolCallId, input, output } as never)) as Loose, output);
  }
  const asks =
    typeof needsApproval === "function"
      ? async (input: never, runtime: ToolRuntime) => Boolean(await needsApproval(input, callOptions(runtime) as never))
      : needsApproval;
  const { type, strict, providerOptions } = source;
  const extras = type === "provider" ? { providerToolDefinition: source } : defined({ strict, providerOptions });
  return defineTool(run, { name, description, needsApproval: asks, extras }, () => parametersOf(name, inputSchema));
}

/** AI SDK tools as a list of Pawl tools, to mix with others. */
export const fromAiSdkTools = (tools: ToolRecord): RunnableTool[] =>
  Object.entries(tools).map(([name, source]) => fromAiSdkTool(name, source));

/** Converts a provider's tool to a Pawl tool if any of it runs locally: its `execute`, or an approval. */
function withLocalPart<Item>(item: Item): Item | RunnableTool {
  if (typeof item !== "object" || item === null || isRunnableTool(item) || !isProviderTool(item)) return item;
  if (typeof (item as Loose).execute === "function") return fromAiSdkTool(toolName(item), item as never);
  return askingServerOf(item) === undefined ? item : providerRunTool(item, toolName(item));
}

/** A list of tools or a record of AI SDK tools, with each as a Pawl tool where it can be. The caller checks the rest. */
export function toolList<Item>(tools: readonly Item[] | ToolRecord): readonly (Item | RunnableTool)[] {
  if (isPlainObject(tools) && !isRunnableTool(tools)) return fromAiSdkTools(tools as ToolRecord);
  return Array.isArray(tools) ? tools.map(withLocalPart) : (tools as readonly Item[]);
}
