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
import type { AgentMiddleware } from "../types.ts";
import {
  type ContextSize,
  checkSize,
  inTokens,
  SUMMARIZED_AT,
  startOfTail,
  type TokenCounter,
  tokensInUse,
} from "./history-size.ts";
import { SET_ASIDE, setAsideIn } from "./set-aside.ts";
import { writeSummary } from "./write-summary.ts";

/** Options of `summarizationMiddleware`. */
export interface SummarizationMiddlewareConfig {
  /** Writes the summary. */
  model: ChatModelLike;
  /** Summarises when the history reaches all the sizes of this object, or of any object in a list. */
  trigger: ContextSize | readonly ContextSize[];
  /** How much of the end stays as it is. 20 messages by default. */
  keep?: ContextSize;
  /** The context window in tokens, for `fraction`. Defaults to that of the agent's model, or else that of `model`. */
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

/** The largest fraction of a history that is kept unsummarised after the model has rejected it as too long. */
const KEPT_AFTER_OVERFLOW = 0.25;

const isSummary = ({ additional_kwargs }: BaseMessage): boolean => additional_kwargs?.lc_source === "summarization";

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

/**
 * Replaces the older part of a history with a summary, when it is long or the model has refused it as too long. If no
 * summary can be had, the history stays as it is.
 */
export function summarizationMiddleware(options: SummarizationMiddlewareConfig): AgentMiddleware {
  checkKeys(OWNER, options, OPTIONS);
  const { keep = { messages: 20 }, tokenCounter = countTokensApproximately, trimTokensToSummarize } = options;
  const { summaryPrompt = PROMPT, summaryPrefix = "Summary of the conversation so far:" } = options;
  const triggers = [options.trigger ?? {}].flat();
  for (const trigger of triggers) checkSize(OWNER, "trigger", trigger);
  checkSize(OWNER, "keep", keep);
  const model = chatModel(options.model);
  const template = summaryPrompt.includes("{messages}") ? summaryPrompt : `${summaryPrompt}\n\n{messages}`;

  /** The update that replaces what comes before `wanted`. `shown` is the history as the model sees it. */
  async function replaceOlder(
    history: BaseMessage[],
    shown: BaseMessage[],
    wanted: number,
    signal: AbortSignal,
  ): Promise<{ messages: BaseMessage[] } | undefined> {
    const start = isSystemMessage(history[0]) ? 1 : 0;
    const cut = Math.max(start, safeCut(history, wanted));
    const older = shown.slice(start, cut);
    if (older.every(isSummary)) return undefined;
    const read = older.slice(await startOfTail(older, { tokens: trimTokensToSummarize }, tokenCounter));
    const summary = await writeSummary(model, template, read, signal);
    if (summary === "") return undefined;
    // The summary cannot cover text that its model was not shown, so keep those messages with it.
    const unseen = history.slice(start, cut).flatMap((message, index) => {
      if (isSummary(message)) return setAsideIn(message);
      return isToolMessage(message) && (older[index] as BaseMessage).text.length < message.text.length ? [message] : [];
    });
    const note = new HumanMessage({
      content: `${summaryPrefix}\n\n${summary}`,
      additional_kwargs: {
        lc_source: "summarization",
        [SUMMARIZED_AT]: history.at(-1)?.id,
        ...(unseen.length > 0 && { [SET_ASIDE]: unseen }),
      },
    });
    const removal = new RemoveMessage({ id: REMOVE_ALL_MESSAGES });
    return { messages: [removal, ...history.slice(0, start), note, ...history.slice(cut)] };
  }

  return {
    name: "SummarizationMiddleware",
    forTools(_names, agentModel, show = (history) => history) {
      const window = options.contextWindow ?? agentModel?.contextWindow ?? model.contextWindow;
      const kept = inTokens(OWNER, keep, window);
      const sizes = triggers.map((size) => inTokens(OWNER, size, window));
      const countsTokens = sizes.some(({ tokens }) => tokens !== undefined);
      return {
        async beforeModel({ messages: history }, { signal }) {
          const shown = show(history);
          const used = countsTokens ? await (options.tokenCounter ?? tokensInUse)(shown) : 0;
          if (!sizes.some(({ tokens = 0, messages = 0 }) => used >= tokens && shown.length >= messages))
            return undefined;
          return replaceOlder(history, shown, await startOfTail(shown, kept, tokenCounter), signal);
        },
        async onContextOverflow({ messages: history }, { signal }) {
          const shown = show(history);
          // The messages that `keep` would preserve may be the ones that do not fit.
          const tokens = Math.min(
            kept.tokens ?? Number.POSITIVE_INFINITY,
            (await tokenCounter(shown)) * KEPT_AFTER_OVERFLOW,
          );
          return replaceOlder(history, shown, await startOfTail(shown, { ...kept, tokens }, tokenCounter), signal);
        },
      };
    },
  };
}
