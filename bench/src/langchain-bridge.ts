import { BaseChatModel, type BindToolsInput } from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage, type ToolMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { convertToOpenAITool } from "@langchain/core/utils/function_calling";
import type { countingModel, ProviderPart } from "./counting.ts";

function toProviderMessage(message: BaseMessage): { role: string; content: ProviderPart[] } {
  const text = message.content as string;
  if (message.type === "tool") {
    const { tool_call_id: toolCallId, name: toolName } = message as ToolMessage;
    const output = { type: "text", value: text };
    return { role: "tool", content: [{ type: "tool-result", toolCallId, toolName, output }] };
  }
  const content: ProviderPart[] = text === "" ? [] : [{ type: "text", text }];
  for (const { id, name, args } of (message as AIMessage).tool_calls ?? []) {
    content.push({ type: "tool-call", toolCallId: id, toolName: name, input: args });
  }
  return { role: message.type === "ai" ? "assistant" : "user", content };
}

/** The least that a LangChain chat model can do to call an AI SDK provider's model: text, tool calls and token counts. */
export class ProviderChatModel extends BaseChatModel {
  readonly #model: typeof countingModel;
  #tools: { name: string }[] = [];

  constructor(model: typeof countingModel) {
    super({});
    this.#model = model;
  }

  _llmType(): string {
    return "ai-sdk";
  }

  /** Binds in place and once, as LangChain's agent binds the same tools for every call. */
  override bindTools(tools: BindToolsInput[]): this {
    if (this.#tools.length > 0) return this;
    this.#tools = tools.map((tool) => {
      const { name, description, parameters } = convertToOpenAITool(tool).function;
      return { type: "function", name, description, inputSchema: parameters };
    });
    return this;
  }

  async _generate(messages: BaseMessage[]): Promise<ChatResult> {
    const prompt = messages.map(toProviderMessage);
    const { content, usage } = await this.#model.doGenerate({ prompt, tools: this.#tools });
    const text = content.map((part) => part.text ?? "").join("");
    const tool_calls = content
      .filter(({ type }) => type === "tool-call")
      .map((part) => ({ id: part.toolCallId, name: part.toolName as string, args: JSON.parse(part.input as string) }));
    const [input_tokens, output_tokens] = [usage.inputTokens.total, usage.outputTokens.total];
    const usage_metadata = { input_tokens, output_tokens, total_tokens: input_tokens + output_tokens };
    return { generations: [{ text, message: new AIMessage({ content: text, tool_calls, usage_metadata }) }] };
  }
}
