import type { CallbackManagerForLLMRun } from "@langchain/core/callbacks/manager";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, AIMessageChunk, type BaseMessage } from "@langchain/core/messages";
import { ChatGenerationChunk, type ChatResult } from "@langchain/core/outputs";
import type { Script } from "./library.ts";

/** The least that a LangChain chat model can do to follow a script. Like Pawl's, it streams text word by word. */
export class ScriptedChatModel extends BaseChatModel {
  readonly #script: (messages: BaseMessage[]) => ReturnType<Script>;

  constructor(script: Script) {
    super({});
    this.#script = script as (messages: unknown[]) => ReturnType<Script>;
  }

  _llmType(): string {
    return "scripted";
  }

  override bindTools(): this {
    return this;
  }

  async _generate(messages: BaseMessage[]): Promise<ChatResult> {
    const reply = this.#script(messages);
    return { generations: [{ text: reply.content, message: new AIMessage(reply) }] };
  }

  override async *_streamResponseChunks(
    messages: BaseMessage[],
    _options: unknown,
    run?: CallbackManagerForLLMRun,
  ): AsyncGenerator<ChatGenerationChunk> {
    const { content, tool_calls = [] } = this.#script(messages);
    for (const [index, { name, args, id }] of tool_calls.entries()) {
      const tool_call_chunks = [{ index, name, id, args: JSON.stringify(args) }];
      const chunk = new ChatGenerationChunk({
        text: "",
        message: new AIMessageChunk({ content: "", tool_call_chunks }),
      });
      yield chunk;
      await run?.handleLLMNewToken("", undefined, undefined, undefined, undefined, { chunk });
    }
    for (const text of content.match(/\S+\s*/g) ?? []) {
      const chunk = new ChatGenerationChunk({ text, message: new AIMessageChunk(text) });
      yield chunk;
      await run?.handleLLMNewToken(text, undefined, undefined, undefined, undefined, { chunk });
    }
  }
}
