import { type Change, type Edit, foldCase, type Json, type JsonObject, type TraceError } from "@pawl/trace/format";
import { newTextsOf } from "../calls/request.ts";
import { type Span, type Step, type Thread, walkSpans } from "../model/thread.ts";
import { ownValue } from "../values/json.ts";
import { lineOf, withoutSharedParts } from "./texts.ts";

/** A text that can be found: a part of a task or call, or what a step did to a state key. */
export interface Passage {
  step: Step;
  span?: Span;
  /** The state key, or which part of the span it is. */
  label: string;
  text: string;
  folded: string;
}

/** A passage that holds what was looked for, and where in its folded text. */
export interface Hit {
  passage: Passage;
  at: number;
  length: number;
}

function passagesOf(step: Step, span: Span | undefined, parts: [string, Json | undefined][]): Passage[] {
  const passages: Passage[] = [];
  for (const [label, value] of parts) {
    const text = lineOf(value);
    if (text !== "") passages.push({ step, span, label, text, folded: foldCase(text) });
  }
  return passages;
}

const errorText = (error: TraceError | undefined): string => (error ? `${error.name}: ${error.message}` : "");

const SIDES = {
  task: ["input", "result"],
  model: ["prompt", "reply"],
  tool: ["arguments", "result"],
  wait: ["input", "signal"],
} as const;

function spanPassages(thread: Thread, span: Span): Passage[] {
  const { checkpoints, outer = thread } = thread;
  const stateOf = (task: Span): JsonObject => checkpoints.get(task.checkpointId ?? "")?.values ?? {};
  const [given, gave] = SIDES[span.kind];
  return passagesOf(span.step, span, [
    ["name", span.name],
    ["error", errorText(span.error)],
    ["failed attempts", span.retries.map(({ error }) => errorText(error))],
    [given, newTextsOf(outer, span.id) ?? span.input],
    [gave, span.output],
    [
      "wrote",
      span.writes?.map(
        ({ key, value }) => `${key}: ${lineOf(withoutSharedParts(value, ownValue(stateOf(span), key)))}`,
      ),
    ],
    ["inner input", span.called?.map(({ first, task }) => withoutSharedParts(first, stateOf(task)) ?? "")],
    ["interrupt", span.interrupts?.map(({ value }) => value)],
    ["stream", span.logs],
  ]);
}

function written(key: string, edit: Edit): string {
  if (edit.op === "delete" || edit.op === "copy") return "";
  const value = edit.op === "set" ? edit.value : edit.op === "splice" ? edit.items : edit.text;
  return `${[key, ...edit.path].join(".")}: ${lineOf(value)}`;
}

/** Only what a step changed is searched, so a value is found where it arrived and not at each step after. */
const changePassages = (step: Step, changes: Change[]): Passage[] =>
  passagesOf(
    step,
    undefined,
    changes.map(({ key, edits }) => [key, edits.map((edit) => written(key, edit))]),
  );

/** The passages of finished spans and steps, which no longer change. */
const known = new WeakMap<object, Passage[]>();

function remembered(source: object, make: () => Passage[]): Passage[] {
  const passages = known.get(source) ?? make();
  known.set(source, passages);
  return passages;
}

/** All that holds some text, whatever its case: on the branch in view from its start, and then on other forks. */
export function search(thread: Thread, branch: readonly Step[], query: string): Hit[] {
  const wanted = foldCase(lineOf(query.trim()));
  const hits: Hit[] = [];
  function look(passages: Passage[]): void {
    for (const passage of passages) {
      const at = passage.folded.indexOf(wanted);
      if (at >= 0) hits.push({ passage, at, length: wanted.length });
    }
  }
  for (const step of wanted === "" ? [] : new Set([...branch, ...thread.steps.values()])) {
    if (step.answers.length > 0) look(passagesOf(step, undefined, [["answer", step.answers]]));
    for (const [span] of walkSpans(step.tasks)) {
      const make = (): Passage[] => spanPassages(thread, span);
      // A task's writes may come as late as the end of its step.
      look(step.kind === "open" ? make() : remembered(span, make));
    }
    look(remembered(step.changes, () => changePassages(step, step.changes)));
  }
  return hits;
}
