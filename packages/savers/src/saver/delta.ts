import { define } from "@pawl/storage";

type Fields = Record<string, unknown>;

/** A part of a list: items of the old list, one of them changed, or new items. */
export type Piece = [from: number, count: number] | [from: number, change: Delta] | ["+", items: unknown[]];

/** How a value became another: it was replaced, appended to, rebuilt from pieces, or had fields changed. */
export type Delta =
  | ["=", value: unknown]
  | ["+", suffix: string | unknown[]]
  | ["[", pieces: Piece[]]
  | ["{", changes: [key: string, change: Delta][], removed: string[]];

function rebuild(list: unknown[], pieces: Piece[]): unknown[] {
  const result: unknown[] = [];
  for (const [from, part] of pieces) {
    if (from === "+") for (const item of part) result.push(item);
    else if (typeof part === "number") for (let at = from; at < from + part; at++) result.push(list[at]);
    else result.push(applyDelta(list[from], part));
  }
  return result;
}

/**
 * The value after a delta. Neither is changed, except for containers in `scratch`: those that earlier calls with the
 * same set made, so that a long chain of appends takes linear time.
 */
export function applyDelta(value: unknown, delta: Delta, scratch = new Set<unknown>()): unknown {
  if (delta[0] === "=") return delta[1];
  if (delta[0] === "[") {
    // An item may now be in two places, so none may be changed in place any more.
    scratch.clear();
    return rebuild(value as unknown[], delta[1]);
  }
  if (typeof value === "string") return value + delta[1];
  let result = value;
  if (!scratch.has(value)) {
    result = Array.isArray(value) ? [...value] : { ...(value as Fields) };
    scratch.add(result);
  }
  if (delta[0] === "+") for (const item of delta[1]) (result as unknown[]).push(item);
  else {
    const fields = result as Fields;
    for (const key of delta[2]) delete fields[key];
    for (const [key, change] of delta[1]) define(fields, key, applyDelta(fields[key], change, scratch));
  }
  return result;
}
