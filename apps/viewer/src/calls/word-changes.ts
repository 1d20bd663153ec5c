import { diffWordsWithSpace } from "diff";

/** A part of a text diff: unchanged text, or removed text with its replacement. */
export type DiffSegment = { same: string } | { was: string; now: string };

/** Texts that differ in more words than this count as wholly different. */
const MAX_EDITS = 1000;

/** How a text changed, by words. Changes with only a space between them are one, so that they read as a phrase. */
export function wordChanges(was: string, now: string): DiffSegment[] {
  const words = diffWordsWithSpace(was, now, { maxEditLength: MAX_EDITS });
  if (words === undefined) return [{ was, now }];
  const stretches: DiffSegment[] = [];
  for (const [place, { added, removed, value }] of words.entries()) {
    const last = stretches.at(-1);
    const open = last !== undefined && "was" in last ? last : undefined;
    const joins = open !== undefined && value === " " && place < words.length - 1;
    if (!added && !removed && !joins) {
      stretches.push({ same: value });
      continue;
    }
    const change = open ?? { was: "", now: "" };
    if (open === undefined) stretches.push(change);
    if (!added) change.was += value;
    if (!removed) change.now += value;
  }
  return stretches;
}
