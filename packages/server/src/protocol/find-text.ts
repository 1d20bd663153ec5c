import { foldCase, unfoldedRange } from "@pawl/base";
import { isBaseMessage } from "@pawl/messages";

/** The text that was found, with what comes just before and after it. */
export type Excerpt = [before: string, found: string, after: string];

const AROUND = { before: 16, after: 60 };

/** The texts and numbers that a person would see in a value. Keys, and a message's ids and type, are left out. */
function* textsIn(value: unknown): Generator<string> {
  if (typeof value === "string") yield value;
  else if (typeof value === "number" || typeof value === "bigint" || value instanceof URL) yield String(value);
  else if (value instanceof Date) yield value.toJSON() ?? "";
  else if (value instanceof Error) yield value.message;
  else if (isBaseMessage(value)) {
    const { tool_calls: calls = [] } = value as { tool_calls?: { name: string; args: unknown }[] };
    yield* textsIn([value.text, calls.map(({ name, args }) => [name, args])]);
  } else if (Array.isArray(value) || value instanceof Set || value instanceof Map) {
    for (const item of value) yield* textsIn(item);
  } else if (typeof value === "object" && value !== null && !ArrayBuffer.isView(value)) {
    yield* textsIn(Object.values(value));
  }
}

function excerptOf(text: string, index: number, length: number): Excerpt {
  const [from, to] = unfoldedRange(text, index, length);
  const [start, end] = [Math.max(from - AROUND.before, 0), to + AROUND.after];
  const before = (start > 0 ? "…" : "") + text.slice(start, from).replace(/^\p{Surrogate}/u, "");
  const after = text.slice(to, end).replace(/\p{Surrogate}$/u, "") + (end < text.length ? "…" : "");
  return [before, text.slice(from, to), after];
}

/** Gives a function that finds the first place where a value holds `wanted`, in any case. No character is special. */
export function textFinder(wanted: string): (value: unknown) => Excerpt | undefined {
  const folded = foldCase(wanted);
  return (value) => {
    for (const text of textsIn(value)) {
      const index = foldCase(text).indexOf(folded);
      if (index >= 0) return excerptOf(text, index, folded.length);
    }
    return undefined;
  };
}
