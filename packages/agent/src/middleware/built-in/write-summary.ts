import { type Loose, toText } from "@pawl/base";
import { type BaseMessage, type ContentBlock, HumanMessage, isAIMessage } from "@pawl/messages";
import { type ChatModel, ContextOverflowError } from "@pawl/models";
import { isFailure } from "./retry.ts";

/** How often a transcript that overflows is halved, which makes 16 parts at most. */
const MAX_HALVINGS = 4;

/** An attachment is named, so that the summary can say that it was sent. */
function blockText(block: ContentBlock): string {
  if (block.type === "text") return block.text as string;
  if (!["image", "audio", "video", "file", "text-plain"].includes(block.type)) return "";
  const { filename = (block.metadata as Loose | undefined)?.filename, url, mimeType } = block;
  const name = filename ?? (String(url).startsWith("data:") ? undefined : url) ?? mimeType;
  return ` [attached ${block.type}${name ? `: ${name}` : ""}] `;
}

function transcriptLine(message: BaseMessage): string {
  const calls = isAIMessage(message) ? (message.tool_calls ?? []) : [];
  return [
    `${message.type}: ${message.contentBlocks.map(blockText).join("")}`,
    ...calls.map(({ name, args }) => `[calls ${name} with ${toText(args)}]`),
  ].join(" ");
}

/** A summary of messages, by `template` with their transcript for `{messages}`. Empty if the model fails. */
export async function writeSummary(
  model: ChatModel,
  template: string,
  messages: readonly BaseMessage[],
  signal: AbortSignal,
): Promise<string> {
  /** A transcript that is too long is summarised in halves. The second half is read after the summary of the first. */
  async function summarize(before: string, text: string, halvings: number): Promise<string> {
    const request = template
      .split("{messages}")
      .join(before === "" ? text : `Summary of what came before: ${before}\n${text}`);
    try {
      return (await model.invoke([new HumanMessage(request)], { tags: ["nostream"] })).text.trim();
    } catch (error) {
      if (!(error instanceof ContextOverflowError) || halvings === MAX_HALVINGS) throw error;
      const middle = text.length >> 1;
      const first = await summarize(before, text.slice(0, middle), halvings + 1);
      return first && summarize(first, text.slice(middle), halvings + 1);
    }
  }

  try {
    return await summarize("", messages.map(transcriptLine).join("\n"), 0);
  } catch (error) {
    if (isFailure(error, signal)) return "";
    throw error;
  }
}
