import type { CallbackManagerForLLMRun } from "@langchain/core/callbacks/manager";
import { BaseChatModel, type BindToolsInput } from "@langchain/core/language_models/chat_models";
import { AIMessage, AIMessageChunk, type BaseMessage } from "@langchain/core/messages";
import { ChatGenerationChunk, type ChatResult } from "@langchain/core/outputs";

export type Call = [tool: string, args: Record<string, unknown>];

/** Text, or the calls to make. */
export type Reply = string | Call[];

type Script = (messages: BaseMessage[], tools: string[]) => Reply;

/** A script that gives its replies in turn, by how many the conversation has. The last one repeats. */
export const inTurn =
  (...replies: Reply[]): Script =>
  (messages) =>
    replies[Math.min(messages.filter(AIMessage.isInstance).length, replies.length - 1)] as Reply;

/** A scripted LangChain chat model, which calls no provider. `seen` has what it was sent. */
export class ScriptedModel extends BaseChatModel {
  readonly seen: { messages: BaseMessage[]; tools: string[] }[] = [];
  readonly #script: Script;

  constructor(script: Script, name?: string) {
    super({});
    this.#script = script;
    this.name = name;
  }

  _llmType(): string {
    return "scripted";
  }

  override bindTools(tools: BindToolsInput[], options?: object) {
    return this.withConfig({ tools, ...options } as object);
  }

  #reply(messages: BaseMessage[], options: object): AIMessage {
    const { tools: given = [] } = options as {
      tools?: { name?: string; type?: string; function?: { name: string } }[];
    };
    const tools = given.map((tool) => String(tool.function?.name ?? tool.name ?? tool.type));
    this.seen.push({ messages, tools });
    const reply = this.#script(messages, tools);
    if (typeof reply === "string") return new AIMessage(reply);
    const turn = messages.filter(AIMessage.isInstance).length;
    const tool_calls = reply.map(([name, args], index) => ({ id: `${name}-${turn}-${index}`, name, args }));
    return new AIMessage({ content: "", tool_calls });
  }

  async _generate(messages: BaseMessage[], options: object): Promise<ChatResult> {
    const message = this.#reply(messages, options);
    return { generations: [{ text: message.text, message }] };
  }

  override async *_streamResponseChunks(messages: BaseMessage[], options: object, run?: CallbackManagerForLLMRun) {
    const { text, tool_calls = [] } = this.#reply(messages, options);
    const tool_call_chunks = tool_calls.map((call, index) => ({
      ...call,
      index,
      args: JSON.stringify(call.args),
      type: "tool_call_chunk" as const,
    }));
    for (const content of text.split(/(?= )/)) {
      const chunk = new ChatGenerationChunk({
        text: content,
        message: new AIMessageChunk({ content, tool_call_chunks }),
      });
      yield chunk;
      await run?.handleLLMNewToken(content, undefined, undefined, undefined, undefined, { chunk });
    }
  }
}
