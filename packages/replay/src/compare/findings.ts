import { fieldsOf, quote, toJsonText } from "@pawl/base";
import { END, type Frontier, type PlannedTask, type Values } from "@pawl/graph";
import type { BaseMessage } from "@pawl/messages";
import type { SavedRequest } from "@pawl/models";
import { findMismatch, type Tolerance } from "./mismatch.ts";
import { showMismatch, showValue, textDiff } from "./text-diff.ts";

/** What has changed. */
export type DifferenceKind =
  | "prompt"
  | "tools"
  | "settings"
  | "reply"
  | "call"
  | "arguments"
  | "interrupt"
  | "wait"
  | "route"
  | "state"
  | "error";

/** A difference, without its location. */
export interface Finding {
  readonly kind: DifferenceKind;
  /** One sentence, which is the same in each thread that has this difference. */
  readonly summary: string;
  /** The values, mostly as a diff. */
  readonly detail: string;
}

/** A finding if two values differ. `name` is what its detail calls them. */
export function compareValues(
  { kind, summary, name }: Omit<Finding, "detail"> & { name: string },
  saved: unknown,
  today: unknown,
  tolerance: Tolerance,
): Finding | undefined {
  const mismatch = findMismatch(saved, today, tolerance);
  return mismatch && { kind, summary, detail: showMismatch(name, mismatch) };
}

export function compareStates(saved: Values, today: Values, tolerance: Tolerance, cause = ""): Finding | undefined {
  const mismatch = findMismatch({ ...saved }, { ...today }, tolerance);
  if (mismatch === undefined) return undefined;
  const summary = `The state key ${quote(String(mismatch.path[0]))} gets another value${cause}.`;
  return { kind: "state", summary, detail: showMismatch("state", mismatch) };
}

function splitPrompt(messages: readonly BaseMessage[]): BaseMessage[][] {
  const length = messages.findIndex(({ type }) => type !== "system");
  return length < 0 ? [[...messages], []] : [messages.slice(0, length), messages.slice(length)];
}

function compareTools(saved: SavedRequest, today: SavedRequest, tolerance: Tolerance): Finding | undefined {
  const [before = [], now = []] = [saved, today].map(({ tools }) => tools.map(({ name }) => name));
  if (findMismatch(before, now, tolerance) !== undefined) {
    const detail = textDiff(before.join("\n"), now.join("\n"));
    return { kind: "tools", summary: "The model is offered other tools.", detail };
  }
  for (const [index, name] of now.entries()) {
    const about = { kind: "tools", summary: `The model is told otherwise of the tool ${quote(name)}.`, name } as const;
    const finding = compareValues(about, saved.tools[index], today.tools[index], tolerance);
    if (finding !== undefined) return finding;
  }
  return undefined;
}

export function compareRequests(saved: SavedRequest, today: SavedRequest, given: Tolerance): Finding | undefined {
  const tolerance = { ...given, placeholders: true };
  const [[savedPrompt, savedRest], [prompt, rest]] = [splitPrompt(saved.messages), splitPrompt(today.messages)];
  if (findMismatch(savedPrompt, prompt, tolerance) !== undefined) {
    const [a = "", b = ""] = [savedPrompt, prompt].map((list = []) =>
      list.map((one) => showValue(one.content)).join("\n"),
    );
    return { kind: "prompt", summary: "The system prompt has changed.", detail: textDiff(a, b) };
  }
  // A model is never shown an artifact.
  const shown = (list: BaseMessage[] = []): unknown[] =>
    list.map((one) => (fieldsOf(one).artifact ? Object.create(one, { artifact: { value: undefined } }) : one));
  const messages = { kind: "prompt", summary: "The model is sent other messages.", name: "messages" } as const;
  const settings = { kind: "settings", summary: "The model or its settings have changed.", name: "settings" } as const;
  return (
    compareValues(messages, shown(savedRest), shown(rest), tolerance) ??
    compareTools(saved, today, tolerance) ??
    compareValues(settings, saved.settings, today.settings, tolerance)
  );
}

export function compareRoutes(
  saved: readonly PlannedTask[],
  today: readonly PlannedTask[],
  tolerance: Tolerance,
): Finding | undefined {
  const [before = [], now = []] = [saved, today].map((tasks) => tasks.filter(({ node }) => node !== END));
  const names = (tasks: PlannedTask[]): string[] => tasks.map(({ node }) => quote(node));
  const list = (tasks: PlannedTask[]): string => [...new Set(names(tasks))].join(", ") || "the end";
  if (list(before) !== list(now)) {
    return { kind: "route", summary: `It goes to ${list(now)}, and went to ${list(before)}.`, detail: "" };
  }
  const sends = (tasks: PlannedTask[]): unknown[] =>
    tasks.filter(({ trigger }) => trigger === "send").map(({ node, args }) => ({ node, args }));
  const about = { kind: "route", summary: `It has other Sends for ${list(now)}.`, name: "sends" } as const;
  return compareValues(about, sends(before), sends(now), tolerance);
}

/** Compares what two frontiers hold back: deferred nodes, and joins that are partly met. */
export function compareWaiting(saved: Frontier, today: Frontier): Finding | undefined {
  const [before = "", now = ""] = [saved, today].map(({ deferred = [], arrivals = {} }) =>
    [
      ...deferred.map(({ node }) => `deferred ${quote(node)}`),
      ...Object.entries(arrivals).map(([join, from]) => `join ${join} after ${toJsonText(from.toSorted())}`),
    ]
      .sort()
      .join("\n"),
  );
  if (before === now) return undefined;
  return { kind: "route", summary: "Other joins or deferred nodes are waiting.", detail: textDiff(before, now) };
}

/** Compares the values of the interrupts at which a task stops, in any order. */
export function compareInterrupts(saved: unknown[], today: unknown[], tolerance: Tolerance): Finding | undefined {
  const lost = [...saved];
  const added = today.filter((value) => {
    const place = lost.findIndex((other) => findMismatch(other, value, tolerance) === undefined);
    return place < 0 || lost.splice(place, 1).length === 0;
  });
  if (lost.length + added.length === 0) return undefined;
  const detail = textDiff(showValue(lost[0]), showValue(added[0]));
  if (lost.length === 0) return { kind: "interrupt", summary: "It stops at a new interrupt.", detail };
  const summary = added.length === 0 ? "It no longer stops at an interrupt." : "It stops at another interrupt.";
  return { kind: "interrupt", summary, detail };
}

/** When a wait began, and when it is to end if nothing comes. */
export interface Deadline {
  readonly since: number | undefined;
  readonly until: number | undefined;
}

/** How far two readings of the clock for one deadline may lie apart. */
const DEADLINE_SLACK_MS = 1000;

/** A diff, unless two waits end at the same time or last equally long. */
export function compareDeadlines(saved: Deadline, today: Deadline): string | undefined {
  const [before, now] = [saved, today].map(({ since = 0, until }) => (until === undefined ? until : until - since));
  const isNear = (a: number | undefined, b: number | undefined): boolean =>
    a === undefined || b === undefined ? a === b : Math.abs(a - b) <= DEADLINE_SLACK_MS;
  if (isNear(before, now) || isNear(saved.until, today.until)) return undefined;
  const show = (ms: number | undefined): string => (ms === undefined ? "no limit" : `${Math.round(ms / 1000)} s`);
  return textDiff(show(before), show(now));
}
