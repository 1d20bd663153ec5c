import { type Fields, fieldsOf, stringOf } from "@pawl/base";
import type { CallInfo } from "@pawl/graph";
import type { AIMessage, BaseMessage } from "@pawl/messages";
import type { CallbackManager, CallbackRun, RunStart, Started } from "./manager.ts";
import type { Sent } from "./run-manager.ts";

/** Programs pick the graph's own events by the name that LangGraph.js gives to a graph without one. */
export const UNNAMED = "LangGraph";

/** Names a run, with the description that LangChain gives to code that cannot be serialized. */
export const runStart = (name: string, type = name): RunStart => ({
  serialized: { lc: 1, type: "not_implemented", id: ["pawl", type] },
  name,
});

/** A chain's input and output are objects, so anything else goes under `key`. */
export const asFields = (value: unknown, key: string): unknown =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date)
    ? value
    : { [key]: value };

/** Whether some handler asks for models to stream. */
export const prefersStreaming = ({ inheritableHandlers }: CallbackManager): boolean =>
  inheritableHandlers.some((handler) => handler.lc_prefer_streaming || handler.lc_prefer_chat_model_stream_events);

/** How one kind of call is reported to handlers. */
interface CallRuns {
  start(manager: CallbackManager, call: CallInfo): Started;
  progress?(run: CallbackRun, data: unknown): Sent;
  end(run: CallbackRun, output: unknown): Sent;
  fail(run: CallbackRun, error: unknown): Sent;
}

function startModel(manager: CallbackManager, { name, input, attributes, config }: CallInfo): Started {
  const settings: Fields = { model: name, ...config?.settings };
  const { temperature: ls_temperature, maxTokens: ls_max_tokens, stop: ls_stop } = settings;
  const described = { ls_provider: attributes?.provider, ls_model_name: name, ls_model_type: "chat" };
  manager.addMetadata({ ...described, ls_temperature, ls_max_tokens, ls_stop }, false);
  const extra = { options: {}, invocation_params: settings, batch_size: 1 };
  return manager.startChatModel(runStart(name, "ChatModel"), input as BaseMessage[], extra);
}

const generationOf = (message: unknown): Fields => ({ text: stringOf(fieldsOf(message).text) ?? "", message });

function endModel(run: CallbackRun, reply: unknown): Sent {
  const usage = (reply as AIMessage).usage_metadata;
  const tokenUsage = usage && {
    promptTokens: usage.input_tokens,
    completionTokens: usage.output_tokens,
    totalTokens: usage.total_tokens,
  };
  return run.handleLLMEnd({ generations: [[generationOf(reply)]], llmOutput: tokenUsage ? { tokenUsage } : {} });
}

/** The kinds of call, as LangChain's kinds of run. */
export const CALL_RUNS: Record<CallInfo["kind"], CallRuns> = {
  model: {
    start: startModel,
    progress(run, message) {
      const chunk = generationOf(message);
      return run.handleLLMNewToken(chunk.text as string, undefined, undefined, undefined, undefined, { chunk });
    },
    end: endModel,
    fail: (run, error) => run.handleLLMError(error),
  },
  tool: {
    start: (manager, { name, input, attributes }) => manager.startTool(runStart(name), input, attributes?.toolCallId),
    progress: (run, data) => run.handleToolEvent(data),
    end: (run, output) => run.handleToolEnd(output),
    fail: (run, error) => run.handleToolError(error),
  },
  task: {
    start: (manager, { name, input }) => manager.startChain(runStart(name), asFields(input, "input")),
    end: (run, output) => run.handleChainEnd(asFields(output, "output")),
    fail: (run, error) => run.handleChainError(error),
  },
};
