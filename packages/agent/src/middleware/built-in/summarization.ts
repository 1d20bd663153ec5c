import { type Loose, toText } from "@pawl/base";
import {
  type BaseMessage,
  type ContentBlock,
  countTokensApproximately,
  HumanMessage,
  isAIMessage,
  isSystemMessage,
  isToolMessage,
  REMOVE_ALL_MESSAGES,
  RemoveMessage,
} from "@pawl/messages";
import { type ChatModelLike, chatModel } from "@pawl/models";
import { checkKeys } from "../../check-options.ts";
import type { AgentMiddleware, MiddlewareHook } from "../types.ts";
import {
  type ContextSize,
  checkSize,
  inTokens,
  SUMMARIZED_AT,
  startOfTail,
  type TokenCounter,
  tokensInUse,
} from "./history-size.ts";
import { isFailure } from "./retry.ts";

/** Options of `summarizationMiddleware`. */
export interface SummarizationMiddlewareConfig {
  /** Writes the summary. */
  model: ChatModelLike;
  /** Summarises when the history reaches all the sizes of this object, or of any object in a list. */
  trigger: ContextSize | readonly ContextSize[];
  /** How much of the end stays as it is. 20 messages by default. */
  keep?: ContextSize;
  /** What a `fraction` is of, in tokens. By default the window of the agent's model, or else that of `model`. */
  contextWindow?: number;
  /** By default, what the provider reported for the latest reply, and an estimate from the length of the text. */
  tokenCounter?: TokenCounter;
  /** The request for a summary. `{messages}` stands for the conversation. */
  summaryPrompt?: string;
  /** Opens the message that holds the summary. */
  summaryPrefix?: string;
  /** Shows the summarising model only the last so many tokens. No limit by default. */
  trimTokensToSummarize?: number;
}

const OWNER = "summarizationMiddleware";
const OPTIONS = [
  "model",
  "trigger",
  "keep",
  "tokenCounter",
  "summaryPrompt",
  "summaryPrefix",
  "trimTokensToSummarize",
  "contextWindow",
];
const PROMPT =
  "Summarise this conversation for an assistant that will continue it and cannot see it. Keep the user's goals, " +
  "decisions, names and figures, what tools have already done, and what is left to do. Reply with the summary alone.\n\n{messages}";

/** Moves a cut back until no result after it belongs to a call before it. */
function safeCut(messages: readonly BaseMessage[], wanted: number): number {
  let cut = wanted;
  let answered = false;
  for (let index = messages.length - 1; index >= 0 && (index >= cut || answered); index--) {
    const message = messages[index];
    if (isToolMessage(message)) answered = true;
    else if (isAIMessage(message) && (message.tool_calls?.length || message.invalid_tool_calls?.length)) {
      answered = false;
      cut = Math.min(cut, index);
    }
  }
  return cut;
}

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

/** Replaces the older part of a long history with a summary. If none can be had, the history stays as it is. */
export function summarizationMiddleware(options: SummarizationMiddlewareConfig): AgentMiddleware {
  checkKeys(OWNER, options, OPTIONS);
  const { keep = { messages: 20 }, tokenCounter = countTokensApproximately, trimTokensToSummarize } = options;
  const { summaryPrompt = PROMPT, summaryPrefix = "Summary of the conversation so far:" } = options;
  const triggers = [options.trigger ?? {}].flat();
  for (const trigger of triggers) checkSize(OWNER, "trigger", trigger);
  checkSize(OWNER, "keep", keep);
  const model = chatModel(options.model);
  const template = summaryPrompt.includes("{messages}") ? summaryPrompt : `${summaryPrompt}\n\n{messages}`;

  async function summarize(older: BaseMessage[], signal: AbortSignal): Promise<string> {
    const shown = older.slice(await startOfTail(older, { tokens: trimTokensToSummarize }, tokenCounter));
    const request = template.split("{messages}").join(shown.map(transcriptLine).join("\n"));
    try {
      return (await model.invoke([new HumanMessage(request)], { tags: ["nostream"] })).text.trim();
    } catch (error) {
      if (isFailure(error, signal)) return "";
      throw error;
    }
  }

  function hookFor(window: number | undefined): MiddlewareHook {
    const kept = inTokens(OWNER, keep, window);
    const sizes = triggers.map((size) => inTokens(OWNER, size, window));
    const countsTokens = sizes.some(({ tokens }) => tokens !== undefined);
    return async ({ messages: history }, { signal }) => {
      const used = countsTokens ? await (options.tokenCounter ?? tokensInUse)(history) : 0;
      if (!sizes.some(({ tokens = 0, messages = 0 }) => used >= tokens && history.length >= messages)) return undefined;
      const start = isSystemMessage(history[0]) ? 1 : 0;
      const cut = safeCut(history, await startOfTail(history, kept, tokenCounter));
      const older = history.slice(start, Math.max(start, cut));
      if (older.every(({ additional_kwargs }) => additional_kwargs?.lc_source === "summarization")) return undefined;
      const summary = await summarize(older, signal);
      if (summary === "") return undefined;
      const note = new HumanMessage({
        content: `${summaryPrefix}\n\n${summary}`,
        additional_kwargs: { lc_source: "summarization", [SUMMARIZED_AT]: history.at(-1)?.id },
      });
      const removal = new RemoveMessage({ id: REMOVE_ALL_MESSAGES });
      return { messages: [removal, ...history.slice(0, start), note, ...history.slice(cut)] };
    };
  }

  return {
    name: "SummarizationMiddleware",
    forTools: (_names, agentModel) => ({
      beforeModel: hookFor(options.contextWindow ?? agentModel?.contextWindow ?? model.contextWindow),
    }),
  };
}
