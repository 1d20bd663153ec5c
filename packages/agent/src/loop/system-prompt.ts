import { type ContentBlock, isSystemMessage, type MessageContent, SystemMessage } from "@pawl/messages";
import type { ModelRequest, SystemPrompt } from "../middleware/types.ts";

const blocksOf = (content: MessageContent): ContentBlock[] =>
  typeof content !== "string" ? content : content === "" ? [] : [{ type: "text", text: content }];

class ExtensiblePrompt extends SystemMessage {
  concat(more: MessageContent | SystemMessage): SystemPrompt {
    const added = isSystemMessage(more) ? more.content : more;
    const { content: own } = this;
    const content =
      typeof own === "string" && typeof added === "string" ? own + added : [...blocksOf(own), ...blocksOf(added)];
    return new ExtensiblePrompt({ ...this, content });
  }
}

/** The two fields in which a request holds its system prompt. */
export function promptFields(prompt: string | SystemMessage): Pick<ModelRequest, "systemPrompt" | "systemMessage"> {
  const systemMessage = prompt instanceof ExtensiblePrompt ? prompt : new ExtensiblePrompt(prompt);
  return { systemPrompt: systemMessage.text, systemMessage };
}

/** Keeps `systemPrompt` and `systemMessage` in sync: whichever differs from `before` is copied to the other. */
export function withPromptInStep(request: ModelRequest, before: ReturnType<typeof promptFields>): ModelRequest {
  if (request.systemMessage !== before.systemMessage)
    return { ...request, ...promptFields(request.systemMessage ?? "") };
  if (request.systemPrompt !== before.systemPrompt) return { ...request, ...promptFields(request.systemPrompt ?? "") };
  return request;
}
