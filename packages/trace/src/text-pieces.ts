import type { TextPiece } from "./format.ts";

/** A shorter range costs more to refer to than to repeat. */
const BLOCK = 32;

const isLowSurrogate = (text: string, at: number): boolean => (text.charCodeAt(at) & 0xfc00) === 0xdc00;

/**
 * Encodes a text as ranges of `base` and new text between them. It handles insertions, deletions and moves anywhere.
 */
export function toPieces(text: string, base: string): TextPiece[] {
  if (text === base) return text.length < BLOCK ? [text] : [[0, text.length]];
  const pieces: TextPiece[] = [];
  /** Where the unencoded part of `text` begins, and where in `base` the last range ended. */
  let [open, next] = [0, 0];
  for (let at = 0; at + BLOCK <= text.length && base.length >= BLOCK; ) {
    const block = text.slice(at, at + BLOCK);
    const ahead = base.indexOf(block, next);
    const from = ahead < 0 ? base.indexOf(block) : ahead;
    if (from < 0) {
      // The steps widen, so that an unrelated text costs few searches. A match is followed back to its start.
      at += Math.max(BLOCK / 2, (at - open) >> 3);
      continue;
    }
    let [start, end] = [at, at + BLOCK];
    const shift = from - at;
    while (start > open && text[start - 1] === base[start - 1 + shift]) start--;
    while (end < text.length && text.charCodeAt(end) === base.charCodeAt(end + shift)) end++;
    // Half of a character would not survive being stored as UTF-8.
    if (isLowSurrogate(text, start)) start++;
    if (isLowSurrogate(text, end)) end--;
    if (start > open) pieces.push(text.slice(open, start));
    pieces.push([start + shift, end - start]);
    [at, open, next] = [end, end, end + shift];
  }
  return open < text.length ? [...pieces, text.slice(open)] : pieces;
}
