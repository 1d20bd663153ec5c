export { type Approval, approvalsIn } from "./approvals.ts";
export { outputOf as toolOutputOf } from "./call-parts.ts";
export { chatListener, type ReplyWriter } from "./chat-listener.ts";
export { type ChatOptions, chatResponse } from "./chat-response.ts";
export { MessageWriter } from "./message-writer.ts";
export { filesOf, sourcesOf } from "./reply-parts.ts";
export { readChatTurn, type ChatTurn } from "./chat-turn.ts";
export type { UiChunk } from "./ui-chunk.ts";
export { ChatRequestError, parseMessages, toHumanMessage } from "./ui-messages.ts";
