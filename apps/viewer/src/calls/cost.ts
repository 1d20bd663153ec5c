import { countsOfCall, type PricedUsage, type PriceTable, priceUsage, usageOf } from "@pawl/trace/format";
import { callerOf, type ModelCall } from "../model/model-calls.ts";

/** Tokens with their cost, which is null without a price. */
export type TokenCost = PricedUsage["total"];

/** The calls that one node makes, with what they used. */
export interface NodeCost {
  caller: string;
  calls: ModelCall[];
  spent: TokenCost;
}

/** What some calls used. One that is under way counts once it ends. */
export function usageOfCalls(calls: readonly ModelCall[], prices: PriceTable | undefined): PricedUsage {
  const ended = calls.filter(({ span }) => span.status !== "running");
  return priceUsage(usageOf(ended.map(({ span }) => [span.name, countsOfCall(span.usage)])), prices);
}

/** All tokens, in and out. */
export const tokensOf = ({ input_tokens, output_tokens }: TokenCost): number => input_tokens + output_tokens;

/** Calls by the node that made them, sorted by cost, or by tokens if there is no price. */
export function costByNode(calls: readonly ModelCall[], prices: PriceTable | undefined): NodeCost[] {
  const groups = new Map<string, ModelCall[]>();
  for (const call of calls) if (!groups.get(callerOf(call))?.push(call)) groups.set(callerOf(call), [call]);
  const nodes = [...groups].map(([caller, own]) => ({ caller, calls: own, spent: usageOfCalls(own, prices).total }));
  const allPriced = nodes.every(({ spent }) => spent.cost !== null);
  const sizeOf = ({ spent }: NodeCost): number => (allPriced ? Number(spent.cost) : tokensOf(spent));
  return nodes.sort((a, b) => sizeOf(b) - sizeOf(a));
}

/** Whether nothing is known of the tokens. */
export const isUnknown = (spent: TokenCost): boolean => spent.unreported_calls > 0 && tokensOf(spent) === 0;

const small = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const large = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** A cost in the currency of the prices, marked if the true one may be higher. Undefined if it is not known. */
export function formatCost(spent: TokenCost): string | undefined {
  const { cost, calls, unreported_calls } = spent;
  if (cost === null || calls === 0 || isUnknown(spent)) return undefined;
  return `${unreported_calls > 0 ? "≥ " : ""}${(cost < 1 ? small : large).format(cost)}`;
}
