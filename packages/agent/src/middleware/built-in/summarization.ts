import type { Awaitable } from "@pawl/base";
import { toText } from "@pawl/base";
import {
  type BaseMessage,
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
import { AgentOptionError } from "../../errors.ts";
import type { AgentMiddleware } from "../types.ts";
import { isFailure } from "./retry.ts";

/** A size of history. */
export interface ContextSize {
  tokens?: number;
  messages?: number;
}

type TokenCounter = (messages: BaseMessage[]) => Awaitable<number>;

/** Options of `summarizationMiddleware`. */
export interface SummarizationMiddlewareConfig {
  /** Writes the summary. */
  model: ChatModelLike;
  /** Summarises when the history reaches all the sizes of this object, or of any object in a list. */
  trigger: ContextSize | readonly ContextSize[];
  /** How much of the end stays as it is. 20 messages by default. */
  keep?: ContextSize;
  /** An estimate from the length of the text by default. */
  tokenCounter?: TokenCounter;
  /** The request for a summary. `{messages}` stands for the conversation. */
  summaryPrompt?: string;
  /** Opens the message that holds the summary. */
  summaryPrefix?: string;
  /** Shows the summarising model only the last so many tokens. No limit by default. */
  trimTokensToSummarize?: number;
}

const OWNER = "summarizationMiddleware";
const OPTIONS = ["model", "trigger", "keep", "tokenCounter", "summaryPrompt", "summaryPrefix", "trimTokensToSummarize"];
const PROMPT =
  "Summarise this conversation for an assistant that will continue it and cannot see it. Keep the user's goals, " +
  "decisions, names and figures, what tools have already done, and what is left to do. Reply with the summary alone.\n\n{messages}";

function checkSize(option: string, size: ContextSize): void {
  checkKeys(`The ${option} of ${OWNER}`, size, ["tokens", "messages"]);
  const amounts = Object.values(size).filter((amount) => amount !== undefined);
  if (amounts.length > 0 && amounts.every((amount) => amount >= 0)) return;
  throw new AgentOptionError(option, `${OWNER} needs a ${option} such as { tokens: 4000 } or { messages: 20 }.`);
}

/** Where the longest end of `messages` that fits `size` begins. It has at least the last message. */
async function startOfTail(messages: BaseMessage[], size: ContextSize, count: TokenCounter): Promise<number> {
  let high = messages.length - 1;
  let low = Math.min(high, Math.max(0, messages.length - (size.messages ?? messages.length)));
  while (size.tokens !== undefined && low < high) {
    const middle = (low + high) >> 1;
    if ((await count(messages.slice(middle))) <= size.tokens) high = middle;
    else low = middle + 1;
  }
  return low;
}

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

function transcriptLine(message: BaseMessage): string {
  const calls = isAIMessage(message) ? (message.tool_calls ?? []) : [];
  return [
    `${message.type}: ${message.text}`,
    ...calls.map(({ name, args }) => `[calls ${name} with ${toText(args)}]`),
  ].join(" ");
}

/** Replaces the older part of a long history with a summary. If none can be had, the history stays as it is. */
export function summarizationMiddleware(options: SummarizationMiddlewareConfig): AgentMiddleware {
  checkKeys(OWNER, options, OPTIONS);
  const { keep = { messages: 20 }, tokenCounter = countTokensApproximately, trimTokensToSummarize } = options;
  const { summaryPrompt = PROMPT, summaryPrefix = "Summary of the conversation so far:" } = options;
  const triggers = [options.trigger ?? {}].flat();
  for (const trigger of triggers) checkSize("trigger", trigger);
  checkSize("keep", keep);
  const model = chatModel(options.model);
  const template = summaryPrompt.includes("{messages}") ? summaryPrompt : `${summaryPrompt}\n\n{messages}`;
  const countsTokens = triggers.some(({ tokens }) => tokens !== undefined);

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

  return {
    name: "SummarizationMiddleware",
    async beforeModel({ messages: history }, { signal }) {
      const used = countsTokens ? await tokenCounter(history) : 0;
      if (!triggers.some(({ tokens = 0, messages = 0 }) => used >= tokens && history.length >= messages))
        return undefined;
      const start = isSystemMessage(history[0]) ? 1 : 0;
      const cut = safeCut(history, await startOfTail(history, keep, tokenCounter));
      const older = history.slice(start, Math.max(start, cut));
      if (older.every(({ additional_kwargs }) => additional_kwargs?.lc_source === "summarization")) return undefined;
      const summary = await summarize(older, signal);
      if (summary === "") return undefined;
      const note = new HumanMessage({
        content: `${summaryPrefix}\n\n${summary}`,
        additional_kwargs: { lc_source: "summarization" },
      });
      return {
        messages: [
          new RemoveMessage({ id: REMOVE_ALL_MESSAGES }),
          ...history.slice(0, start),
          note,
          ...history.slice(cut),
        ],
      };
    },
  };
}
