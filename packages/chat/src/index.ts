export { type ChatOptions, chatResponse } from "./chat-response.ts";
