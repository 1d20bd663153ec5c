export type { ModelInput } from "./call-model.ts";
export type { ModelCallOptions, PromptCaching } from "./client/call-options.ts";
export type { ChatModel } from "./chat-model.ts";
export {
  ContextOverflowError,
  MissingProviderError,
  ModelCallError,
  ModelConfigError,
  ScriptExhaustedError,
  StructuredOutputError,
  UnsupportedContentError,
} from "./client/errors.ts";
export { type ChatModelLike, type ChatModelOptions, chatModel, initChatModel } from "./init-chat-model.ts";
export {
  type ModelScript,
  type ScriptedCall,
  type ScriptedModel,
  type ScriptedReply,
  scriptedModel,
} from "./scripted-model.ts";
export type { StructuredModel, StructuredOutputOptions } from "./structured-output.ts";
export type { ToolChoice } from "./client/tool-choice.ts";
export type { BindableTool } from "./client/tool-spec.ts";

// For the other packages.

export { isChatModelLike } from "./init-chat-model.ts";
export { askingServerOf, hostedToolName } from "./client/hosted-mcp.ts";
export { isProviderTool, providerDefinitionOf, toolName, toToolSpecs } from "./client/tool-spec.ts";
export { dot, embeddingClient, type EmbeddingClient, type Embeddings, toUnitVector } from "./client/embeddings.ts";
export { RequestTracker } from "./request-tracker.ts";
export { OWN_CALL } from "./langchain-client/call-options.ts";
export { chunkReader, toReply } from "./langchain-client/reply.ts";
export { namedEmbeddingModel } from "./ai-sdk/providers.ts";
export { type SavedRequest, readReply, readRequest } from "./record/read-call.ts";
export { SentCall, toChunks } from "./record/sent-call.ts";
export { sendAgain } from "./send-again.ts";
