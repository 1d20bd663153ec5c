// The viewer bundles this file for the browser.

import type { TextPiece, TraceRequest } from "./format.ts";

/** The text that some pieces make of `base`. */
export function joinPieces(pieces: readonly TextPiece[], base = ""): string {
  let text = "";
  for (const piece of pieces) text += typeof piece === "string" ? piece : base.slice(piece[0], piece[0] + piece[1]);
  return text;
}

/** A request's texts, given the requests of earlier calls by their ids. Undefined if one that it builds on is missing. */
export function requestTexts(
  request: TraceRequest,
  earlier: (callId: string) => TraceRequest | undefined,
): string[] | undefined {
  const chain = new Set([request]);
  for (const { base } of chain) {
    if (base === undefined) break;
    const before = earlier(base);
    if (before === undefined || chain.has(before)) return undefined;
    chain.add(before);
  }
  return [...chain].reduceRight<string[]>(
    (before, { texts }) => texts.map((pieces, part) => joinPieces(pieces, before[part])),
    [],
  );
}
