// The viewer bundles this file for the browser.

import type { TextPiece, TraceRequest } from "./format.ts";

/** The text that some pieces make of `base`. */
export function joinPieces(pieces: readonly TextPiece[], base = ""): string {
  let text = "";
  for (const piece of pieces) text += typeof piece === "string" ? piece : base.slice(piece[0], piece[0] + piece[1]);
  return text;
}

/**
 * A request's texts, given the requests of earlier calls by their ids. Undefined if one that it builds on is missing.
 * A reader of many requests keeps them in `known`, so that each is built from the one before and not from the first.
 */
export function requestTexts(
  request: TraceRequest,
  earlier: (callId: string) => TraceRequest | undefined,
  known?: Map<TraceRequest, string[]>,
): string[] | undefined {
  const chain = new Set([request]);
  let start: string[] | undefined;
  for (const { base } of chain) {
    if (base === undefined) break;
    const before = earlier(base);
    if (before === undefined || chain.has(before)) return undefined;
    start = known?.get(before);
    if (start !== undefined) break;
    chain.add(before);
  }
  const whole = [...chain].reduceRight<string[]>(
    (before, { texts }) => texts.map((pieces, part) => joinPieces(pieces, before[part])),
    start ?? [],
  );
  known?.set(request, whole);
  return whole;
}
