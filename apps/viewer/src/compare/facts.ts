import type { Edit, Json, JsonObject } from "@pawl/trace/format";
import { isMessage, messagesIn, messagesKeyOf } from "../model/conversation.ts";
import { type Span, type Step, walkSpans } from "../model/thread.ts";
import { ownValue } from "../values/json.ts";
import { grouped, unmatched } from "./align.ts";
import type { Normalizer } from "./normalizer.ts";

/** The headings under which differences are listed. */
export type Section =
  | "Model requests"
  | "Model replies"
  | "Messages"
  | "Interrupts"
  | "Tool calls"
  | "Waits"
  | "Tasks"
  | "State";

/** Something that a step did. It is compared with a fact of the same section and label on the other side. */
export interface Fact {
  section: Section;
  label: string;
  value: Json;
  /** How many tasks and calls of the step began before it, by which differences are put in order. */
  order: number;
  /** The input of the innermost Send within which it happened. */
  sent?: Json;
  /** Set if the step's title already shows this fact. */
  obvious?: boolean;
}

/** A model call, with the nodes and tools within which it was made. */
export interface ModelCall {
  label: string;
  span: Span;
  order: number;
}

const given = (fields: Record<string, unknown>): JsonObject =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as JsonObject;

const errorOf = ({ error }: Span): string | undefined => error && `${error.name}: ${error.message}`;

const statusOf = ({ status }: Span): string | undefined => (status === "done" ? undefined : status);

function taskFact(span: Span, label: string, depth: number): Omit<Fact, "order"> {
  // Messages show as replies and results, and what a node of the outermost graph wrote shows in the state.
  const own = depth > 0 || span.input !== undefined ? (span.writes ?? []) : [];
  const writes = own.filter(({ value }) => !isMessage([value].flat().at(-1)));
  const wrote = [...grouped(writes, ({ key }) => key)].map(([key, all]) => [
    key,
    all.length === 1 ? all[0]?.value : all.map(({ value }) => value),
  ]);
  const value = given({
    status: statusOf(span),
    error: errorOf(span),
    input: span.input,
    wrote: wrote.length > 0 ? Object.fromEntries(wrote) : undefined,
  });
  return { section: "Tasks", label, value, obvious: depth === 0 && Object.keys(value).length === 0 };
}

/** A saved reply has its agent's name, which a live one gets only after its call. */
const replyOf = ({ output, status }: Span): Json =>
  isMessage(output) ? given({ ...(output as JsonObject), name: undefined }) : (output ?? status);

function toolFact(span: Span, label: string): Omit<Fact, "order"> {
  const { input, output } = span;
  const { content = output, artifact } = isMessage(output) ? output : {};
  const value = given({ arguments: input, result: content, artifact, status: statusOf(span), error: errorOf(span) });
  return { section: "Tool calls", label, value };
}

/** How a step changed one key of the state. */
export const editsOf = (step: Step | undefined, key: string): Edit[] =>
  step?.changes.find((change) => change.key === key)?.edits ?? [];

/** The items that a step added to the end of a list, if that is all that it did to it. */
export function appended(step: Step | undefined, key: string): Json[] | undefined {
  const [edit, more] = editsOf(step, key);
  if (edit === undefined) return [];
  const before = ownValue(step?.parent?.values ?? {}, key);
  const atEnd = edit.op === "splice" && edit.path.length === 0 && Array.isArray(before) && edit.index === before.length;
  return atEnd && more === undefined ? edit.items : undefined;
}

/** The messages that a step added or changed, and those that it removed. */
function changedMessages(step: Step, normalizer: Normalizer): [added: JsonObject[], removed: JsonObject[]] {
  const { values, parent } = step;
  const key = messagesKeyOf(values);
  const atEnd = key === undefined ? undefined : appended(step, key);
  if (atEnd !== undefined) return [atEnd.filter(isMessage) as JsonObject[], []];
  const [now, before] = [messagesIn(values), messagesIn(parent?.values ?? {})] as [JsonObject[], JsonObject[]];
  const [added, gone] = unmatched(now, before, (message) => normalizer.number(message));
  const changed = new Set(added.map(({ id }) => id));
  return [added, gone.filter(({ id }) => id === undefined || !changed.has(id))];
}

/** All that a step did at any depth, apart from its changes to other keys of the state. Each thing is told once. */
export function factsOf(step: Step | undefined, normalizer: Normalizer): { facts: Fact[]; calls: ModelCall[] } {
  const [facts, calls]: [Fact[], ModelCall[]] = [[], []];
  if (step === undefined) return { facts, calls };
  const [added, removed] = changedMessages(step, normalizer);
  const addedIds = new Set(added.map(({ id }) => id));
  const [answered, path] = [new Set<unknown>(), [] as string[]];
  const [interrupts, replies] = [new Map<string, Fact>(), new Map<unknown, number>()];
  const sends: (Json | undefined)[] = [];
  let order = 0;
  for (const [span, depth] of walkSpans(step.tasks)) {
    const { kind, output } = span;
    path.splice(depth, path.length, span.name);
    order++;
    for (const { id, value } of span.interrupts ?? [])
      interrupts.set(id, { section: "Interrupts", label: "Asked", value, order });
    const sent = (kind === "task" ? span.input : undefined) ?? sends[depth - 1];
    sends[depth] = sent;
    // The task was resumed, and its next start reports this.
    if (span.restarted || span.resumed) continue;
    if (kind === "task") facts.push({ ...taskFact(span, path.join(" › "), depth), order, sent });
    else if (kind === "tool") {
      answered.add(span.toolCallId);
      facts.push({ ...toolFact(span, path.slice(1).join(" › ")), order, sent });
    } else if (kind === "wait") {
      facts.push({
        section: "Waits",
        label: path.join(" › "),
        value: given({ status: span.status, result: output }),
        order,
        sent,
      });
    } else {
      const label = path.slice(0, -1).join(" › ");
      calls.push({ label, span, order });
      if (isMessage(output) && addedIds.has(output.id as Json)) replies.set(output.id, order);
      else facts.push({ section: "Model replies", label, value: errorOf(span) ?? replyOf(span), order, sent });
    }
  }
  for (const value of added) {
    const isResult = value.tool_call_id !== undefined && answered.has(value.tool_call_id);
    if (!isResult) facts.push({ section: "Messages", label: "", value, order: replies.get(value.id) ?? order });
  }
  for (const value of removed) facts.push({ section: "Messages", label: "Removed", value, order });
  for (const fact of interrupts.values()) facts.push(fact);
  const asked = [...interrupts.values()].at(-1)?.order ?? 0;
  for (const value of step.answers) facts.push({ section: "Interrupts", label: "Answered", value, order: asked });
  return { facts, calls };
}
