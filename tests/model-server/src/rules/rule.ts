import type { Json, RecordedRequest } from "../script.ts";

/** The Responses items that OpenAI still holds, by id, each with the id of the reasoning item that led to it. */
export type StoredItems = ReadonlyMap<string, { reasoningId?: string }>;

/** Something that a provider is known to refuse. */
export interface Rule {
  name: string;
  /** Where it is known from: a package's docs, types or source, or a public report. */
  source: string;
  /** What is wrong with the request, if it breaks the rule. */
  check(request: RecordedRequest, stored: StoredItems): string | false | undefined;
}

/** Describes the first of `values` that is bad. */
export function firstBad<T>(values: T[], isBad: (value: T, index: number) => unknown): string | undefined {
  const index = values.findIndex(isBad);
  return index < 0 ? undefined : `${JSON.stringify(values[index])}`.slice(0, 300);
}

/** Describes the first of `values` that is not a string of this pattern. */
export const mismatch = (values: unknown[], pattern: RegExp): string | undefined =>
  firstBad(values, (value) => typeof value !== "string" || !pattern.test(value));

export const repeated = (values: unknown[]): string | undefined =>
  firstBad(values, (value, index) => values.indexOf(value) < index);

/** The first problem that `check` finds with one of `values`. */
export const firstProblem = <T>(values: T[], check: (value: T, index: number) => string | false | undefined) =>
  values.map(check).find(Boolean);

/** Names the first call without a result, or result without a call. */
export function unpaired(calls: string[], results: string[]): string | undefined {
  const unanswered = calls.find((id) => !results.includes(id));
  if (unanswered !== undefined) return `tool call ${unanswered} has no result`;
  const orphan = results.find((id) => !calls.includes(id));
  if (orphan !== undefined) return `tool result ${orphan} has no call`;
  return calls.length === results.length ? undefined : "a tool call has several results";
}

/** Checks that each turn holds the results of the calls in the turn before it, and no others. */
export const unpairedTurns = (turns: Json[], calls: (turn: Json) => string[], results: (turn: Json) => string[]) =>
  firstProblem([...turns, undefined], (turn, index) =>
    unpaired(index > 0 ? calls(turns[index - 1]) : [], turn ? results(turn) : []),
  );

/** The blocks of a `content` that may also be text or missing. */
export const listed = (content: Json): Json[] => (Array.isArray(content) ? content : []);

/** Every value inside a JSON value, itself included. */
export const descendants = (value: Json): Json[] =>
  typeof value === "object" && value !== null ? [value, ...Object.values(value).flatMap(descendants)] : [value];
