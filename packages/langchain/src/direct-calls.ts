import { type Fields, fieldsOf, type Loose, stringOf } from "@pawl/base";
import { type CallTrace, currentTask, type TaskScope } from "@pawl/graph";
import {
  AIMessageChunk,
  type BaseMessageLike,
  coerceMessages,
  descendFrom,
  inAdoptedClass,
  isAIMessage,
} from "@pawl/messages";
import { chunkReader, OWN_CALL, RequestTracker, toReply } from "@pawl/models";
import { directRequest } from "./direct-request.ts";

interface OpenCall {
  task: TaskScope;
  labels: { tags?: string[]; metadata?: Fields; call: CallTrace | undefined };
  trace: CallTrace | undefined;
  account: RequestTracker | undefined;
  read: ReturnType<typeof chunkReader>;
  /** The id that the reply's chunks were sent under, once there are any. */
  id?: string;
}

/** Whether anyone listens to a task's calls, other than to count their tokens. */
export const isListenedTo = (task: TaskScope): boolean => task.listening("message") || task.listening("call:start");

const handlers = new WeakMap<TaskScope, DirectCalls>();

/** The calls of a ToolNode that LangChain has reported too. */
const claimed = new WeakSet<CallTrace>();

/** A LangChain callback handler that tells the run of the LangChain models and tools that one task calls. */
export class DirectCalls {
  readonly name = "pawl";
  /** Without this, LangChain delivers tokens in the background, after the node may have ended. */
  readonly awaitHandlers = true;
  /** Makes `invoke` stream. */
  readonly lc_prefer_streaming: boolean;
  /** Asks Pawl's manager for a tool's arguments as they are, and not as text. */
  readonly takesToolInput = true;
  readonly #task: TaskScope;
  readonly #tools = new Map<string, CallTrace>();
  readonly #calls = new Map<string, OpenCall>();

  constructor(task: TaskScope) {
    this.#task = task;
    this.lc_prefer_streaming = task.listening("message");
  }

  /** There is one for each task, so that configs that are merged do not report a call twice. */
  static of(task: TaskScope): DirectCalls {
    const handler = handlers.get(task) ?? new DirectCalls(task);
    handlers.set(task, handler);
    return handler;
  }

  copy(): this {
    return this;
  }

  handleChatModelStart(
    _model: unknown,
    prompts: BaseMessageLike[][],
    runId: string,
    _parentRunId?: string,
    extra?: unknown,
    tags?: string[],
    metadata: Fields = {},
  ): void {
    if (metadata[OWN_CALL]) return;
    const task = currentTask() ?? this.#task;
    const model = {
      modelId: stringOf(metadata.ls_model_name) || "langchain",
      provider: stringOf(metadata.ls_provider),
    };
    const responseFormat = fieldsOf(fieldsOf(extra).options).ls_structured_output_format;
    const account = task.countsUsage
      ? new RequestTracker(task, model, { tags, responseFormat }, task.signal)
      : undefined;
    const input = task.listening("call:start") ? coerceMessages(prompts.flat()) : undefined;
    const trace =
      input &&
      task.startCall({
        kind: "model",
        name: model.modelId,
        input,
        attributes: { provider: metadata.ls_provider, direct: true },
        reportsItself: true,
        request: directRequest(task, model.modelId, input, fieldsOf(extra), metadata),
      });
    this.#calls.set(runId, { task, trace, account, read: chunkReader(), labels: { tags, metadata, call: trace } });
  }

  handleLLMNewToken(
    token: string,
    _index: unknown,
    runId: string,
    _parentRunId?: string,
    _tags?: string[],
    extra?: { chunk?: { message?: unknown } },
  ): void {
    const call = this.#calls.get(runId);
    if (!call || !this.lc_prefer_streaming) return;
    const piece = extra?.chunk?.message;
    // Use the client's own id, so that the run recognises the reply even if the node joins the chunks itself.
    call.id ??= stringOf(fieldsOf(piece).id) ?? `run-${runId}`;
    const fields = piece ? call.read(piece) : { content: token };
    const chunk = inAdoptedClass(descendFrom(piece, new AIMessageChunk({ ...fields, id: call.id })));
    call.account?.streamed(chunk);
    call.trace?.progress(chunk);
    call.task.emitMessage(chunk, call.labels);
  }

  handleLLMEnd(result: { generations: { message?: unknown }[][] }, runId: string): void {
    const call = this.#take(runId);
    if (!call) return;
    const message = result.generations[0]?.[0]?.message;
    call.account?.end(isAIMessage(message) ? message.usage_metadata : undefined);
    if (!isListenedTo(call.task)) return;
    if (!isAIMessage(message)) {
      call.trace?.end({ output: message });
      return;
    }
    const reply = toReply(message, call.id ?? message.id ?? crypto.randomUUID());
    // The node receives this object. Give it the streamed id, and remove the calls that LangChain repaired only because
    // we made it stream.
    Object.assign(message, {
      id: reply.id,
      tool_calls: reply.tool_calls,
      invalid_tool_calls: reply.invalid_tool_calls,
    });
    if ("tool_call_chunks" in message) message.tool_call_chunks = [];
    if (call.id === undefined && this.lc_prefer_streaming) call.task.emitMessage(reply, call.labels);
    call.trace?.end({ output: reply, usage: reply.usage_metadata });
  }

  handleLLMError(error: unknown, runId: string): void {
    const call = this.#take(runId);
    call?.account?.fail();
    call?.trace?.fail(error);
  }

  handleToolStart(tool: Loose, input: unknown, runId: string, ...rest: unknown[]): void {
    const task = currentTask() ?? this.#task;
    const [, , , runName, toolCallId] = rest;
    const open = task.openCall;
    if (open?.info.reportsItself && !claimed.has(open)) {
      claimed.add(open);
      this.#tools.set(runId, open);
    } else if (task.listening("call:start")) {
      const name = String(runName ?? tool.id?.at(-1));
      const info = { name, input, attributes: { toolCallId }, reportsItself: true };
      this.#tools.set(runId, task.startCall({ kind: "tool", ...info }, true) as CallTrace);
    }
  }

  handleToolEvent(data: unknown, runId: string): void {
    this.#tools.get(runId)?.progress(data);
  }

  handleToolEnd(output: unknown, runId: string): void {
    this.#takeTool(runId)?.end({ output });
  }

  handleToolError(error: unknown, runId: string): void {
    this.#takeTool(runId)?.fail(error);
  }

  /** Undefined for the call of a ToolNode, which ends it. */
  #takeTool(runId: string): CallTrace | undefined {
    const trace = this.#tools.get(runId);
    this.#tools.delete(runId);
    return trace && claimed.has(trace) ? undefined : trace;
  }

  #take(runId: string): OpenCall | undefined {
    const call = this.#calls.get(runId);
    this.#calls.delete(runId);
    return call;
  }
}
