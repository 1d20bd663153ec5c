import { isPlainObject } from "@pawl/base";
import type { ContentBlock, MessageContent } from "./content.ts";

type Fields = Record<string, unknown>;

/** Joins the two values of one key, when they are not both objects or both lists. */
type Join = (earlier: unknown, later: unknown, key: string) => unknown;

/** Keys that identify something. Providers repeat them in each chunk, so they must not be concatenated. */
const LABELS = new Set(["id", "name", "index", "status", "role", "phase", "format", "mimeType", "call_id"]);

/** For streamed text: later strings continue earlier ones. */
export const continued: Join = (earlier, later, key) => {
  if (key === "type") return earlier;
  if (typeof earlier !== "string" || typeof later !== "string") return later;
  return LABELS.has(key) ? later || earlier : earlier + later;
};

/** For facts about a response: the latest one holds. */
export const latest: Join = (earlier, later) => (later === "" ? earlier : later);

/** For token counts. */
export const summed: Join = (earlier, later) =>
  typeof earlier === "number" && typeof later === "number" ? earlier + later : later;

/** Merges two chunks' fields, changing neither. */
export function mergeFields<T extends Fields>(earlier: T, later: T, join: Join): T {
  const merged: Fields = { ...earlier };
  for (const key of Object.keys(later)) {
    const value = mergeValues(Object.hasOwn(earlier, key) ? earlier[key] : undefined, later[key], key, join);
    if (key !== "__proto__") merged[key] = value;
    else Object.defineProperty(merged, key, { value, enumerable: true, writable: true, configurable: true });
  }
  return merged as T;
}

function mergeValues(earlier: unknown, later: unknown, key: string, join: Join): unknown {
  if (earlier == null || later == null) return later ?? earlier ?? later;
  if (Array.isArray(earlier) && Array.isArray(later)) return mergeLists(earlier, later, join);
  if (isPlainObject(earlier) && isPlainObject(later)) return mergeFields(earlier as Fields, later as Fields, join);
  return join(earlier, later, key);
}

/** Appends `later`'s entries to `earlier`'s, merging each into the entry that it continues, if there is one. */
export function mergeLists<T>(earlier: readonly T[], later: readonly T[], join: Join): T[] {
  const merged = [...earlier];
  for (const entry of later) {
    const position = isPlainObject(entry) ? positionContinued(merged as Fields[], entry as Fields) : -1;
    if (position < 0) merged.push(entry);
    else merged[position] = mergeFields(merged[position] as Fields, entry as Fields, join) as T;
  }
  return merged;
}

function positionContinued(entries: (Fields | undefined)[], piece: Fields): number {
  if (piece.index == null && !piece.id) {
    const last = entries.at(-1);
    const runsOn = isBareText(piece) ? isBareText(last) : isBareArguments(piece) && typeof last?.name === "string";
    return runsOn && last?.type === piece.type ? entries.length - 1 : -1;
  }
  // From the end, because a piece nearly always continues the latest entry.
  return entries.findLastIndex(
    (entry) =>
      entry != null &&
      (entry.index ?? null) === (piece.index ?? null) &&
      (piece.id && entry.id ? entry.id === piece.id : piece.index != null) &&
      typesAgree(entry.type, piece.type),
  );
}

function isBareText(block: Fields | undefined): boolean {
  return (
    (block?.type === "text" || block?.type === "reasoning") && block.type in block && Object.keys(block).length === 2
  );
}

function isBareArguments(piece: Fields): boolean {
  return typeof piece.args === "string" && !piece.name;
}

function typesAgree(entry: unknown, piece: unknown): boolean {
  if (entry === piece || typeof entry !== "string" || typeof piece !== "string") return true;
  return piece === `${entry}_delta` || (piece === "input_json_delta" && entry.endsWith("tool_use"));
}

/** Joins two chunks' content. */
export function mergeContent(earlier: MessageContent, later: MessageContent): MessageContent {
  if (typeof earlier === "string" && typeof later === "string") return earlier + later;
  if (later.length === 0) return earlier;
  return mergeLists(asBlocks(earlier), asBlocks(later), continued);
}

function asBlocks(content: MessageContent): ContentBlock[] {
  if (typeof content !== "string") return content;
  return content === "" ? [] : [{ type: "text", text: content }];
}
