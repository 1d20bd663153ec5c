import { toText } from "@pawl/base";
import { type BaseMessage, type ContentBlock, copyMessage, HumanMessage, type ToolMessage } from "@pawl/messages";
import { isMedia } from "../client/media-data.ts";
import { isRecentGemini } from "../client/model-facts.ts";
import type { Target } from "../client/target.ts";

/** Whether a result may be a list of blocks with media. Elsewhere the model would get the media as base64 text. */
function takesBlocks(result: ToolMessage, target: Target): boolean {
  const { library, vendor, responses } = target;
  if (library === "langchain") {
    const isNative = (block: ContentBlock): boolean => /^input_(text|image|file)$/.test(block.type);
    const forOpenAi =
      result.additional_kwargs.type === "computer_call_output" || (result.content as ContentBlock[]).some(isNative);
    return vendor === "anthropic" || vendor === "bedrock" || (responses && forOpenAi);
  }
  // The AI SDK's form of an error is text.
  if (result.status === "error") return false;
  if (vendor === "google") return isRecentGemini(target);
  return vendor === "anthropic" || vendor === "bedrock" || (vendor === "openai" && responses);
}

/** Where a result can only be text, moves its media to a user's message after the results of its turn. */
export function withResultMediaPlaced(messages: BaseMessage[], target: Target): BaseMessage[] {
  if (messages.every(({ type, content }) => type !== "tool" || typeof content === "string")) return messages;
  const placed: BaseMessage[] = [];
  let moved: ContentBlock[] = [];
  for (const [position, message] of messages.entries()) {
    const result = message as ToolMessage;
    if (message.type !== "tool" || typeof result.content === "string" || takesBlocks(result, target)) {
      placed.push(message);
    } else {
      const media = result.content.filter((block) => isMedia(block as never));
      const lines = result.content
        .filter((block) => !media.includes(block))
        .map((block) => (block.type === "text" ? block.text : toText(block)));
      if (media.length > 0) {
        lines.push("The attachments follow in the next message.");
        moved.push({ type: "text", text: `Attachments of tool call ${result.tool_call_id}:` }, ...media);
      }
      placed.push(copyMessage(result, { content: lines.join("\n") }));
    }
    if (moved.length === 0 || messages[position + 1]?.type === "tool") continue;
    placed.push(new HumanMessage({ content: moved }));
    moved = [];
  }
  return placed;
}
