import { isDeepStrictEqual, type JsonSchema, type Loose, type Schema } from "@pawl/base";
import { type CallTrace, type Command, currentTask, type RunConfig, traceCall, withRuntime } from "@pawl/graph";
import type { ToolCall, ToolMessage } from "@pawl/messages";
import { withAnswer } from "@pawl/messages";
import * as z from "zod/v4";
import { endTrace } from "../end-trace.ts";
import { InvalidToolResultError, ToolDefinitionError } from "../errors.ts";
import type { RunnableTool } from "../tool-list.ts";
import { isRuntimeOf, runtimeFor, type ToolRuntime } from "../tool-runtime.ts";
import { requireApproval } from "./approval-guard.ts";
import { withoutInjected } from "./injected.ts";
import { defineParameters, type Parameters } from "./parameters.ts";
import { commandsIn, toToolMessage } from "./tool-result.ts";

/** What `tool()` takes besides the function and the schema. */
export interface ToolOptions<Name extends string = string, Args = never, State = Loose, Context = Loose> {
  /** 1 to 64 letters, digits, `_` or `-`. */
  name: Name;
  /** Tells the model when to use the tool. Defaults to the schema's description. */
  description?: string;
  /** End the agent with this tool's result, when every call of the turn does so and succeeds. */
  returnDirect?: boolean;
  /** Whether a person must approve a call before it runs: a flag, or a test of its validated arguments. */
  needsApproval?: boolean | ((args: Args, runtime: ToolRuntime<State, Context>) => boolean | Promise<boolean>);
  /** A call that waits for approval is rejected after this many milliseconds without a decision. */
  approvalTimeout?: number;
  /** With `"content_and_artifact"` the function returns `[content, artifact]`, and the model sees only the content. */
  responseFormat?: "content" | "content_and_artifact";
  /** Your own data about the tool. The model does not see it. */
  metadata?: Record<string, unknown>;
  /** Fields of the tool's definition for its provider, such as `cache_control` or `strict`. */
  extras?: Record<string, unknown>;
  /** Makes a replay run the tool. Set it only if all its side effects are in tasks, model calls or child graphs. */
  runsInReplay?: boolean;
}

/** A model's request to run a tool. */
export type ToolCallInput = { args: object; id?: string } & (
  | { type: string; name?: string }
  | { type?: string; name: string }
);

/** A function that a model can call. */
export interface Tool<Input = never, Output = unknown, Name extends string = string> {
  readonly name: Name;
  readonly description: string;
  /** The JSON Schema that the model sees. */
  readonly schema: JsonSchema;
  readonly returnDirect: boolean;
  readonly needsApproval?: RunnableTool["needsApproval"];
  readonly approvalTimeout?: number | undefined;
  readonly responseFormat: "content" | "content_and_artifact";
  readonly metadata?: Record<string, unknown>;
  readonly extras?: Record<string, unknown>;
  /** Answers a tool call with a ToolMessage, or with the Command that the function returned. */
  invoke(call: ToolCallInput, config?: RunConfig): Promise<Answer<Output>>;
  /** Validates `args` and gives what the function returned. */
  invoke(args: Input, config?: RunConfig): Promise<Output>;
}

type Answer<Output> = 0 extends 1 & Output
  ? ToolMessage
  : [Output] extends [never]
    ? ToolMessage
    : Output extends Command | readonly Command[]
      ? Output
      : ToolMessage;

type Finished<Returned> = Returned extends AsyncGenerator<unknown, infer Result> ? Result : Awaited<Returned>;

type OutputOf<Returned, Format> = Format extends "content_and_artifact"
  ? Finished<Returned> extends readonly [infer Content, unknown]
    ? Content
    : unknown
  : Finished<Returned>;

type JsonArgs = Record<string, unknown>;
type Format = NonNullable<ToolOptions["responseFormat"]>;
type ToolFunction<Args, Returned, State, Context> = (args: Args, runtime: ToolRuntime<State, Context>) => Returned;

const TOOL_NAME = /^[A-Za-z0-9_-]{1,64}$/;
const OPTIONS = new Set([
  "name",
  "description",
  "schema",
  "returnDirect",
  "needsApproval",
  "approvalTimeout",
  "responseFormat",
  "metadata",
  "extras",
  "runsInReplay",
]);

function checkDefinition(run: unknown, options: ToolOptions): void {
  if (typeof run !== "function" || typeof options !== "object" || options === null) {
    throw new ToolDefinitionError("Call tool() as tool(fn, { name, description, schema }).");
  }
  const { name, responseFormat = "content", needsApproval = false } = options;
  if (typeof name !== "string" || !TOOL_NAME.test(name)) {
    throw new ToolDefinitionError(
      `${JSON.stringify(name)} cannot name a tool. Use 1 to 64 letters, digits, "_" or "-", such as "web_search".`,
    );
  }
  const unknown = Object.keys(options).find((option) => !OPTIONS.has(option));
  if (unknown) {
    throw new ToolDefinitionError(`Tool "${name}" has no option "${unknown}". Use ${[...OPTIONS].join(", ")}.`);
  }
  if (typeof needsApproval !== "boolean" && typeof needsApproval !== "function") {
    throw new ToolDefinitionError(`The needsApproval of tool "${name}" must be a boolean or a function.`);
  }
  const { approvalTimeout } = options;
  if (approvalTimeout !== undefined && !(needsApproval && Number.isFinite(approvalTimeout) && approvalTimeout > 0)) {
    throw new ToolDefinitionError(
      `The approvalTimeout of tool "${name}" must be above 0 ms, and goes with needsApproval.`,
    );
  }
  if (responseFormat !== "content" && responseFormat !== "content_and_artifact") {
    throw new ToolDefinitionError(`The responseFormat of tool "${name}" must be "content" or "content_and_artifact".`);
  }
}

/** `input` as a call of the tool `name`, or undefined when it is the arguments themselves. */
function asCall(name: string, input: unknown): ToolCall | undefined {
  if (typeof input !== "object" || input === null || !("args" in input)) return undefined;
  const call = input as ToolCall;
  if (call.type !== "tool_call" && !(call.name === name && "id" in call)) return undefined;
  return call.name === name ? call : { ...call, name };
}

const isAsyncGenerator = (value: unknown): value is AsyncGenerator =>
  (value as AsyncGenerator | undefined)?.[Symbol.toStringTag as never] === "AsyncGenerator";

async function drain(progress: AsyncGenerator, runtime: ToolRuntime, trace: CallTrace | undefined): Promise<unknown> {
  let result: unknown;
  async function* keepResult(): AsyncGenerator {
    result = yield* progress;
  }
  for await (const chunk of keepResult()) {
    runtime.signal.throwIfAborted();
    runtime.writer(chunk);
    trace?.progress(chunk);
  }
  return result;
}

function splitArtifact(name: string, result: unknown): [content: unknown, artifact?: unknown] {
  if (commandsIn(result)) return [result];
  if (Array.isArray(result) && result.length === 2) return result as [unknown, unknown];
  throw new InvalidToolResultError(name, 'has responseFormat "content_and_artifact". Return [content, artifact].');
}

/** Makes a tool from a function and a zod schema, from which the types of its arguments are inferred. */
export function tool<
  In,
  Args,
  Returned,
  Name extends string,
  State = Loose,
  Context = Loose,
  F extends Format = "content",
>(
  run: ToolFunction<Args, Returned, State, Context>,
  options: ToolOptions<Name, NoInfer<Args>, State, Context> & { schema: Schema<In, Args>; responseFormat?: F },
): Tool<In, OutputOf<Returned, F>, Name>;
/** Makes a tool that takes one string, which the model may leave out. */
export function tool<Returned, Name extends string, State = Loose, Context = Loose, F extends Format = "content">(
  run: ToolFunction<string, Returned, State, Context>,
  options: ToolOptions<Name, string, State, Context> & { schema?: undefined; responseFormat?: F },
): Tool<string | { input?: string }, OutputOf<Returned, F>, Name>;
/** Makes a tool from a function and JSON Schema. Annotate the function's first parameter to type its arguments. */
export function tool<
  Returned,
  Name extends string,
  State = Loose,
  Context = Loose,
  Args = JsonArgs,
  F extends Format = "content",
>(
  run: ToolFunction<Args, Returned, State, Context>,
  options: ToolOptions<Name, NoInfer<Args>, State, Context> & {
    schema: JsonSchema & { "~standard"?: never };
    responseFormat?: F;
  },
): Tool<Args, OutputOf<Returned, F>, Name>;
export function tool(
  run: ToolFunction<never, unknown, unknown, unknown>,
  options: ToolOptions & { schema?: unknown },
): Tool<unknown> {
  return defineTool(run, options, (name) => defineParameters(name, options.schema ?? z.string().default("")));
}

/** A tool whose arguments `parametersOf` describes and checks. */
export function defineTool(
  run: ToolFunction<never, unknown, Loose, Loose>,
  options: ToolOptions,
  parametersOf: (name: string) => Parameters,
): Tool<unknown> {
  checkDefinition(run, options);
  const { name, returnDirect = false, needsApproval, responseFormat = "content", metadata, extras } = options;
  const parameters = parametersOf(name);
  const { schema, parse } = parameters;
  const description = options.description ?? (schema.description as string | undefined) ?? `${name} tool`;

  const invoke = (input: unknown, config?: RunConfig): Promise<unknown> =>
    withRuntime(config, () => answer(input, config));

  /** A ToolNode reports its own calls to listeners. This reports the calls that other code makes directly. */
  function answer(input: unknown, config?: RunConfig): Promise<unknown> {
    const call = asCall(name, input);
    const task = currentTask();
    const isTraced = isRuntimeOf(call, config) && task?.listening("call:start");
    const trace = isTraced
      ? task?.openCall
      : traceCall(task, config?.callbacks, () => ({
          kind: "tool",
          name,
          input: call ? call.args : input,
          attributes: { toolCallId: call?.id },
          config: { tags: config?.tags, metadata: { ...config?.metadata, ...metadata }, callbacks: config?.callbacks },
        }));
    if (isTraced || trace === undefined) return perform(input, call, config, trace);
    return endTrace(
      trace.within(() => perform(input, call, config, trace)),
      () => trace,
    );
  }

  async function perform(
    input: unknown,
    call: ToolCall | undefined,
    config: RunConfig | undefined,
    trace: CallTrace | undefined,
  ): Promise<unknown> {
    const runtime = runtimeFor(call, config);
    const args = await parse(call ? call.args : input, runtime);
    if (needsApproval) await requireApproval(made, call, args, runtime);
    if (call && runtime === config) {
      // A deploy may change a default between two attempts of a call, and one idempotency key must not cover both sets
      // of arguments.
      const visible = withoutInjected(args, parameters.injected);
      if (!isDeepStrictEqual(visible, call.args)) currentTask()?.keyAlsoBy(visible);
    }
    runtime.signal.throwIfAborted();
    let result = await run(args as never, runtime);
    if (isAsyncGenerator(result)) result = await drain(result, runtime, trace);
    const [output, artifact] = responseFormat === "content" ? [result] : splitArtifact(name, result);
    if (!call) return output;
    const commands = commandsIn(output);
    if (!commands) return toToolMessage(call, output, artifact);
    const answered = withAnswer(call, commands);
    return Array.isArray(output) ? answered : answered[0];
  }

  const fields = { name, description, schema, returnDirect, needsApproval, responseFormat, metadata, extras };
  const made = {
    ...fields,
    approvalTimeout: options.approvalTimeout,
    ...(options.runsInReplay && { runsInReplay: true }),
    invoke,
    parser: parameters,
  } as Tool<unknown>;
  return made;
}
