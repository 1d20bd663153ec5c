// The viewer bundles this file, so it must not need Node.

import { GraphValueError, quote } from "./errors.ts";

/** What some model calls used. */
export interface TokenCounts {
  calls: number;
  /** The number of calls with missing token counts, because they were cut off or the provider reported none. */
  unreported_calls: number;
  /** Includes tokens read from and written to the cache. */
  input_tokens: number;
  cache_read_tokens: number;
  cache_write_tokens: number;
  /** Includes reasoning tokens. */
  output_tokens: number;
  reasoning_tokens: number;
}

/** Token counts in all, and by the model's id. */
export interface Usage<Counts = TokenCounts> {
  total: Counts;
  models: Record<string, Counts>;
}

/** A usage with its cost, which is null for a model without a price, and then for the total too. */
export interface PricedUsage extends Usage<TokenCounts & { cost: number | null }> {
  /** The models that have no price. */
  unpriced: string[];
}

/** What a million tokens of one model cost, in any one currency. Cached tokens cost as much as `input` by default. */
export interface ModelPrice {
  input: number;
  output: number;
  cacheRead?: number | undefined;
  cacheWrite?: number | undefined;
}

/** Prices by the model's id, such as `"gpt-5"`. */
export type PriceTable = Readonly<Record<string, ModelPrice>>;

/** The tokens of one call, as a reply's `usage_metadata` has them. */
export interface TokenUsage {
  input_tokens: number;
  output_tokens: number;
  total_tokens?: number | undefined;
  input_token_details?: { cache_read?: number | undefined; cache_creation?: number | undefined } | undefined;
  output_token_details?: { reasoning?: number | undefined } | undefined;
}

/** The keys of `TokenCounts`. Threads store the counts in this order. */
export const COUNTS = [
  "calls",
  "unreported_calls",
  "input_tokens",
  "cache_read_tokens",
  "cache_write_tokens",
  "output_tokens",
  "reasoning_tokens",
] as const;

/** Treats an invalid number from a provider as 0, so that it cannot corrupt a thread's saved totals. */
const counted = (figure: unknown): number => (Number.isFinite(figure) ? Math.max(0, figure as number) : 0);

/** The counts of one call. `cutOff` says that it may have used more than was `reported`. */
export function countsOfCall(reported: TokenUsage | undefined, cutOff = false): TokenCounts {
  const [input, output] = [counted(reported?.input_tokens), counted(reported?.output_tokens)];
  // LangChain's Gemini client has the thinking tokens only in the total, though they are billed as output.
  const thinking = Math.max(0, counted(reported?.total_tokens) - input - output);
  return {
    calls: 1,
    unreported_calls: cutOff || !reported ? 1 : 0,
    input_tokens: input,
    cache_read_tokens: counted(reported?.input_token_details?.cache_read),
    cache_write_tokens: counted(reported?.input_token_details?.cache_creation),
    output_tokens: output + thinking,
    reasoning_tokens: counted(reported?.output_token_details?.reasoning) || thinking,
  };
}

function sumCounts(all: readonly TokenCounts[]): TokenCounts {
  const sums = COUNTS.map((key) => [key, all.reduce((sum, counts) => sum + counts[key], 0)]);
  return Object.fromEntries(sums);
}

/** Sums token counts, in total and by model. A model may appear more than once. */
export function usageOf(entries: readonly (readonly [model: string, counts: TokenCounts])[]): Usage {
  const models = new Map<string, TokenCounts>();
  for (const [model, counts] of entries) {
    const before = models.get(model);
    models.set(model, sumCounts(before === undefined ? [counts] : [before, counts]));
  }
  return { total: sumCounts([...models.values()]), models: Object.fromEntries(models) };
}

/** Adds up usages, such as those of several threads. Give the sum to `priceUsage` for its cost. */
export const sumUsage = (usages: readonly Usage[]): Usage =>
  usageOf(usages.flatMap(({ models }) => Object.entries(models)));

const RATES = ["input", "output", "cacheRead", "cacheWrite"];

/** Refuses a table that would give a wrong cost. */
export function checkPrices(prices: PriceTable): void {
  const refuse = (problem: string): never => {
    const form =
      '{ "gpt-5": { input: 1.25, output: 10 } }, for a million tokens, with cacheRead and cacheWrite if need be';
    throw new GraphValueError("INVALID_OPTION", `${problem} Prices look like ${form}.`);
  };
  if (Object.prototype.toString.call(prices) !== "[object Object]") refuse("The prices must be a plain object.");
  for (const [model, price] of Object.entries(prices)) {
    for (const rate of new Set(["input", "output", ...Object.keys(price ?? {})])) {
      const amount: unknown = price?.[rate as keyof ModelPrice];
      if (!RATES.includes(rate)) refuse(`The price of ${quote(model)} has the unknown key ${quote(rate)}.`);
      if (amount === undefined && rate.startsWith("cache")) continue;
      if (counted(amount) !== amount) refuse(`The price of ${quote(model)} needs a number from 0 up as ${rate}.`);
    }
  }
}

function costOf(counts: TokenCounts, { input, output, cacheRead = input, cacheWrite = input }: ModelPrice): number {
  const { input_tokens, cache_read_tokens: read, cache_write_tokens: written, output_tokens } = counts;
  const uncached = Math.max(0, input_tokens - read - written);
  return (uncached * input + read * cacheRead + written * cacheWrite + output_tokens * output) / 1e6;
}

/** A usage with what it costs at these prices. */
export function priceUsage({ total, models }: Usage, prices: PriceTable = {}): PricedUsage {
  checkPrices(prices);
  const priced = Object.entries(models).map(([model, counts]) => {
    const cost = Object.hasOwn(prices, model) ? costOf(counts, prices[model] as ModelPrice) : null;
    return [model, { ...counts, cost }] as const;
  });
  const unpriced = priced.filter(([, { cost }]) => cost === null).map(([model]) => model);
  const cost = unpriced.length > 0 ? null : priced.reduce((sum, [, counts]) => sum + (counts.cost as number), 0);
  return { total: { ...total, cost }, models: Object.fromEntries(priced), unpriced };
}
