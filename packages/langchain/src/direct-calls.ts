import { type Fields, fieldsOf, stringOf } from "@pawl/base";
import { type CallTrace, currentTask, type TaskScope } from "@pawl/graph";
import { AIMessageChunk, type BaseMessageLike, coerceMessages, isAIMessage } from "@pawl/messages";
import { chunkReader, OWN_CALL, toReply } from "@pawl/models";
import { withAmbientConfig } from "./ambient-config.ts";

interface OpenCall {
  task: TaskScope;
  labels: { tags?: string[]; metadata?: Fields; call: CallTrace | undefined };
  trace: CallTrace | undefined;
  read: ReturnType<typeof chunkReader>;
  /** The id that the reply's chunks were sent under, once there are any. */
  id?: string;
}

/** A LangChain callback handler that reports one task's model calls to the run. */
class TaskHandler {
  readonly name = "pawl";
  /** Without this, LangChain delivers tokens in the background, after the node may have ended. */
  readonly awaitHandlers = true;
  /** Makes `invoke` stream. */
  readonly lc_prefer_streaming: boolean;
  readonly #task: TaskScope;
  readonly #calls = new Map<string, OpenCall>();

  constructor(task: TaskScope) {
    this.#task = task;
    this.lc_prefer_streaming = task.listening("message");
  }

  copy(): this {
    return this;
  }

  handleChatModelStart(
    _model: unknown,
    prompts: BaseMessageLike[][],
    runId: string,
    _parentRunId?: string,
    _extra?: unknown,
    tags?: string[],
    metadata: Fields = {},
  ): void {
    if (metadata[OWN_CALL]) return;
    const task = currentTask() ?? this.#task;
    const trace = task.listening("call:start")
      ? task.startCall({
          kind: "model",
          name: stringOf(metadata.ls_model_name) ?? "langchain",
          input: coerceMessages(prompts.flat()),
          attributes: { provider: metadata.ls_provider },
        })
      : undefined;
    this.#calls.set(runId, { task, trace, read: chunkReader(), labels: { tags, metadata, call: trace } });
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
    // The client's own id lets the run know the reply, even one that the node joins from chunks itself.
    call.id ??= stringOf(fieldsOf(piece).id) ?? `run-${runId}`;
    const fields = piece ? call.read(piece) : { content: token };
    call.task.emitMessage(new AIMessageChunk({ ...fields, id: call.id }), call.labels);
  }

  handleLLMEnd(result: { generations: { message?: unknown }[][] }, runId: string): void {
    const call = this.#take(runId);
    if (!call) return;
    const message = result.generations[0]?.[0]?.message;
    if (!isAIMessage(message)) {
      call.trace?.end({ output: message });
      return;
    }
    const reply = toReply(message, call.id ?? message.id ?? crypto.randomUUID());
    // This object is what the node gets. It must have the streamed id, and no call repaired by the streaming that we
    // asked for.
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
    this.#take(runId)?.trace?.fail(error);
  }

  #take(runId: string): OpenCall | undefined {
    const call = this.#calls.get(runId);
    this.#calls.delete(runId);
    return call;
  }
}

/** The handlers in a list or a callback manager, with this task's in place of an enclosing task's. */
function withHandler(callbacks: unknown, handler: TaskHandler): unknown[] {
  const handlers = (
    Array.isArray(callbacks) ? callbacks : (fieldsOf(callbacks).inheritableHandlers ?? [])
  ) as unknown[];
  return [...handlers.filter((other) => !(other instanceof TaskHandler)), handler];
}

/** Runs a node so that the LangChain clients it calls, with or without its config, report to the run. */
export function watchDirectCalls(task: TaskScope, run: () => unknown): unknown {
  const { runtime } = task;
  const handler = new TaskHandler(task);
  return withAmbientConfig((outer) => {
    const callbacks = withHandler(runtime.callbacks ?? outer.callbacks, handler);
    runtime.callbacks = callbacks;
    return {
      ...outer,
      callbacks,
      get signal() {
        return runtime.signal;
      },
    };
  }, run);
}
