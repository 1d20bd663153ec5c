import { createMiddleware } from "@pawl/agent";
import { checkChoice } from "@pawl/base";
import { type BaseMessage, type ContentBlock, coerceMessage, copyMessage, isAIMessage } from "@pawl/messages";
import { runnables } from "./runnables.ts";

// For models that ignore a message's `name`, the speaker is written in tags in the text. Models tend to copy those
// tags.

const TAGGED = /<name>(.*?)<\/name>\s*<content>(.*?)<\/content>/s;

const mapText = (blocks: ContentBlock[], map: (text: string) => string): ContentBlock[] =>
  blocks.map((block) => (block.type === "text" ? { ...block, text: map(String(block.text)) } : block));

function withTags(message: BaseMessage): BaseMessage {
  const { name, content } = message;
  if (!isAIMessage(message) || !name) return message;
  const tag = (text: string): string => `<name>${name}</name><content>${text}</content>`;
  if (typeof content === "string") return copyMessage(message, { content: tag(content), name: undefined });
  const blocks = content.some(({ type }) => type === "text") ? content : [{ type: "text", text: "" }, ...content];
  return copyMessage(message, { content: mapText(blocks, tag), name: undefined });
}

function withoutTags<Reply extends BaseMessage>(reply: Reply): Reply {
  let { name } = reply;
  const untag = (text: string): string => {
    const [, speaker = name, said = text] = TAGGED.exec(text) ?? [];
    name = speaker;
    return said;
  };
  const content =
    typeof reply.content === "string"
      ? untag(reply.content)
      : mapText(reply.content, untag).filter((block) => block.type !== "text" || block.text !== "");
  return copyMessage(reply, { content, name } as Partial<Reply>);
}

/** The same for Pawl's agent, which binds tools to the model itself and so cannot use a sequence around it. */
export const inlineNames = (): object =>
  createMiddleware({
    name: "InlineAgentName",
    wrapModelCall: async (request, handler) =>
      withoutTags(await handler({ ...request, messages: request.messages.map(withTags) })),
  });

const wrapped = new WeakMap<object, object>();

/** The model inside what `withAgentName` gave; undefined for anything else. */
export const modelWithin = (model: unknown): object | undefined => wrapped.get(model as object);

/** A runnable that shows the model the names of the agents who wrote its history. */
export function withAgentName(model: object, mode: string): object {
  checkChoice("The agent name mode", mode ?? "missing", ["inline"]);
  const sequence = runnables().RunnableSequence.from([
    (messages: BaseMessage[]) => messages.map(coerceMessage).map(withTags),
    model,
    (reply: BaseMessage) => withoutTags(coerceMessage(reply)),
  ]);
  wrapped.set(sequence, model);
  return sequence;
}
