import type { AIMessage } from "./ai-message.ts";
import { type BaseMessageLike, coerceMessages } from "./coerce.ts";
import type { MessageContent } from "./content.ts";
import { InvalidTrimOptionError } from "./errors.ts";
import { hasType, type TypeOrClass } from "./filter.ts";
import { type BaseMessage, copyMessage } from "./message.ts";
import type { ToolMessage } from "./roles.ts";

type Awaitable<T> = T | Promise<T>;

/** Options of `trimMessages`. */
export interface TrimMessagesOptions {
  /** The most tokens to keep. */
  maxTokens: number;
  /** Counts the tokens of a list; more messages must never count less. A LangChain model also serves. */
  tokenCounter:
    | ((messages: BaseMessage[]) => Awaitable<number>)
    | { getNumTokens(content: MessageContent): Awaitable<number> };
  /** Which end to keep. Defaults to `"last"`. */
  strategy?: "first" | "last";
  /** Keeps a leading system message, even if it alone is over the limit. Only with `"last"`. */
  includeSystem?: boolean;
  /** The type that the result must start with, after the system message. Only with `"last"`. */
  startOn?: TypeOrClass | TypeOrClass[];
  /** The type that the result must end with. */
  endOn?: TypeOrClass | TypeOrClass[];
  /** Keeps part of the first message that does not fit, unless it is a tool call or result. */
  allowPartial?: boolean;
  /** Splits text for `allowPartial`, keeping the separators. Defaults to lines. */
  textSplitter?: ((text: string) => Awaitable<string[]>) | { splitText(text: string): Awaitable<string[]> };
}

const ATTACHMENTS = new Set(["image", "image_url", "audio", "input_audio", "video", "file", "document"]);
/** About what providers charge for a photograph or a page. */
const TOKENS_PER_ATTACHMENT = 1000;

/**
 * A rough count that needs no tokenizer: a token for every four characters of text and calls, three a message, and a
 * thousand an image or file.
 */
export function countTokensApproximately(messages: readonly BaseMessage[]): number {
  let tokens = 0;
  for (const message of messages) {
    let characters = message.text.length;
    for (const { name, args } of (message as AIMessage).tool_calls ?? []) {
      characters += name.length + JSON.stringify(args).length;
    }
    tokens += Math.ceil(characters / 4) + 3;
    if (typeof message.content === "string") continue;
    tokens += message.content.filter(({ type }) => ATTACHMENTS.has(type)).length * TOKENS_PER_ATTACHMENT;
  }
  return tokens;
}

/** Keeps as many messages from one end as fit in `maxTokens`. A tool call and its results stay or go together. */
export function trimMessages(
  messages: readonly BaseMessageLike[],
  options: TrimMessagesOptions,
): Promise<BaseMessage[]>;
/** Makes a trimmer to use later. */
export function trimMessages(options: TrimMessagesOptions): {
  invoke(messages: readonly BaseMessageLike[]): Promise<BaseMessage[]>;
};
export function trimMessages(
  first: readonly BaseMessageLike[] | TrimMessagesOptions,
  options?: TrimMessagesOptions,
): unknown {
  if (Array.isArray(first)) return trim(first, options as TrimMessagesOptions);
  return { invoke: (messages: readonly BaseMessageLike[]) => trim(messages, first as TrimMessagesOptions) };
}

async function trim(input: readonly BaseMessageLike[], options: TrimMessagesOptions): Promise<BaseMessage[]> {
  check(options);
  const { strategy = "last", startOn, endOn } = options;
  const count = counterOf(options.tokenCounter);
  const messages = coerceMessages(input);
  const system = options.includeSystem && messages[0]?.type === "system" ? messages.splice(0, 1) : [];
  const fits = async (kept: BaseMessage[]): Promise<boolean> =>
    (await count([...system, ...kept])) <= options.maxTokens;

  const groups = groupByTurn(messages);
  if (strategy === "first") return endingOn(await fill(groups, fits, options), endOn).flat();
  const kept = await fill(endingOn(groups, endOn), fits, options);
  const start = kept.findIndex((group) => matches(group[0], startOn));
  return start < 0 ? system : [...system, ...kept.slice(start).flat()];
}

function check(options: TrimMessagesOptions): void {
  if (typeof options?.maxTokens !== "number" || !(options.maxTokens >= 0)) {
    throw new InvalidTrimOptionError("maxTokens", "must be a number, 0 or more");
  }
  const { strategy = "last", tokenCounter } = options;
  if (typeof tokenCounter !== "function" && typeof tokenCounter?.getNumTokens !== "function") {
    throw new InvalidTrimOptionError("tokenCounter", "must be a function, such as countTokensApproximately");
  }
  if (strategy !== "first" && strategy !== "last")
    throw new InvalidTrimOptionError("strategy", 'must be "first" or "last"');
  for (const option of ["startOn", "includeSystem"] as const) {
    if (strategy === "first" && options[option]) throw new InvalidTrimOptionError(option, 'needs the strategy "last"');
  }
}

function counterOf(counter: TrimMessagesOptions["tokenCounter"]): (messages: BaseMessage[]) => Awaitable<number> {
  if (typeof counter === "function") return counter;
  const counts = new Map<BaseMessage, number>();
  return async (messages) => {
    let total = 0;
    for (const message of messages) {
      const tokens = counts.get(message) ?? (await counter.getNumTokens(message.content));
      counts.set(message, tokens);
      total += tokens;
    }
    return total;
  };
}

/** Splits messages wherever no call is still waiting for a later result. */
function groupByTurn(messages: BaseMessage[]): BaseMessage[][] {
  const askedAt = new Map<string | undefined, number>();
  const starts: number[] = [];
  messages.forEach((message, position) => {
    const asked = message.type === "tool" ? askedAt.get((message as ToolMessage).tool_call_id) : undefined;
    if (asked === undefined) starts.push(position);
    else while ((starts.at(-1) as number) > asked) starts.pop();
    const { tool_calls: valid = [], invalid_tool_calls: invalid = [] } = message as AIMessage;
    for (const call of [...valid, ...invalid]) askedAt.set(call.id, position);
  });
  return starts.map((start, position) => messages.slice(start, starts[position + 1]));
}

function matches(message: BaseMessage | undefined, types: TypeOrClass | TypeOrClass[] | undefined): boolean {
  if (types === undefined) return true;
  return [types].flat().some((type) => hasType(message, type));
}

function endingOn(groups: BaseMessage[][], types: TrimMessagesOptions["endOn"]): BaseMessage[][] {
  return groups.slice(0, groups.findLastIndex((group) => matches(group.at(-1), types)) + 1);
}

/** The groups that fit, from the end that the strategy keeps, and then part of the next message if that is allowed. */
async function fill(
  groups: BaseMessage[][],
  fits: (messages: BaseMessage[]) => Promise<boolean>,
  { strategy, allowPartial, textSplitter }: TrimMessagesOptions,
): Promise<BaseMessage[][]> {
  const fromStart = strategy === "first";
  const take = <T>(list: T[], size: number): T[] => (fromStart ? list.slice(0, size) : list.slice(list.length - size));
  const size = await largest(groups.length, (candidate) => fits(take(groups, candidate).flat()));
  const kept = take(groups, size);
  const [next, ...results] = groups[fromStart ? size : groups.length - size - 1] ?? [];
  if (!allowPartial || !next || results.length > 0 || (next as AIMessage).tool_calls?.length) return kept;

  const { content } = next;
  const parts: unknown[] = typeof content === "string" ? await split(content, textSplitter) : content;
  const withParts = (length: number): BaseMessage[][] => {
    const taken = take(parts, length);
    const part = [
      copyMessage(next, { content: (typeof content === "string" ? taken.join("") : taken) as MessageContent }),
    ];
    return fromStart ? [...kept, part] : [part, ...kept];
  };
  const length = await largest(parts.length - 1, (candidate) => fits(withParts(candidate).flat()));
  return length > 0 ? withParts(length) : kept;
}

function split(text: string, splitter: TrimMessagesOptions["textSplitter"]): Awaitable<string[]> {
  if (!splitter) return text.split(/(?<=\n)/);
  return typeof splitter === "function" ? splitter(text) : splitter.splitText(text);
}

/** The largest size up to `most` that fits, or 0. It uses binary search, because counting tokens can be slow. */
async function largest(most: number, fits: (size: number) => Promise<boolean>): Promise<number> {
  let [low, high] = [0, most];
  for (let size = most; low < high; size = Math.ceil((low + high) / 2)) {
    if (await fits(size)) low = size;
    else high = size - 1;
  }
  return low;
}
