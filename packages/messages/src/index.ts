export { AIMessage, type AIMessageFields, isAIMessage, type UsageMetadata } from "./ai-message.ts";
export { AIMessageChunk, type AIMessageChunkFields, isAIMessageChunk } from "./chunk.ts";
export {
  type BaseMessageLike,
  coerceMessage,
  coerceMessages,
  type MessageRole,
  type Messages,
  type PortableMessage,
} from "./coerce.ts";
export type {
  ContentBlock,
  MediaBlock,
  MessageContent,
  ReasoningBlock,
  StandardContentBlock,
  TextBlock,
  ToolCallBlock,
} from "./content.ts";
export { InvalidMessageError, InvalidTrimOptionError, MessageNotFoundError } from "./errors.ts";
export { type FilterMessagesOptions, filterMessages } from "./filter.ts";
export { BaseMessage, type BaseMessageFields, isBaseMessage, type MessageType } from "./message.ts";
export { addMessages, messagesStateReducer } from "./reducer.ts";
export {
  HumanMessage,
  isHumanMessage,
  isRemoveMessage,
  isSystemMessage,
  isToolMessage,
  REMOVE_ALL_MESSAGES,
  RemoveMessage,
  SystemMessage,
  ToolMessage,
  type ToolMessageFields,
} from "./roles.ts";
export { MessagesAnnotation, MessagesValue, MessagesZodMeta, MessagesZodState } from "./state.ts";
export type { InvalidToolCall, ToolCall, ToolCallChunk } from "./tool-call.ts";
export { getBufferString } from "./transcript.ts";
export { countTokensApproximately, type TrimMessagesOptions, trimMessages } from "./trim.ts";

// For the other packages.
export { isLangChainMessage } from "./brands.ts";
export { earlyEndOf, type FinishReason, finishReasonOf } from "./finish-reason.ts";
export { copyMessage } from "./message.ts";
export { pairToolCalls } from "./pairing.ts";
export { parseToolCalls } from "./tool-call.ts";
export { answerToolCall, handedOver } from "./tool-turn/answer.ts";
export { answersCall, isForParent, withAnswer } from "./tool-turn/command-answer.ts";
export { readResults, savedCall, type SavedCall } from "./tool-turn/edited-call.ts";
export { type ToolOutcome, turnWrites } from "./tool-turn/turn-writes.ts";
export { latestToolTurn, type OpenCall, type ToolTurn } from "./tool-turn/turn.ts";
export { unstoredAnswer } from "./tool-turn/dropped-calls.ts";
export type { MessageContentComplex, MessageContentImageUrl, MessageContentText } from "./content.ts";
export {
  inAdoptedClass,
  type LangChainMessageClasses,
  useLangChainClasses,
  withOwnClasses,
} from "./adopted-classes.ts";
export { toOwnMessage } from "./coerce.ts";
export { MESSAGE_MARKS } from "./tool-turn/dropped-calls.ts";
export { pushMessage } from "./push-message.ts";
export { descendFrom } from "./langchain-chunk.ts";
