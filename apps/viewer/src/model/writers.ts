import { type Json, same } from "@pawl/trace/format";
import { isRecord, ownValue } from "../values/json.ts";
import { calledBy, startsOf } from "./inner.ts";
import { START } from "./node-id.ts";
import { listNodes } from "./steps.ts";
import type { Inner, Span, Step, Written } from "./thread.ts";

/** One write to a key, by the innermost task or tool that is known to have made it. */
export interface Writer extends Written {
  span: Span;
  /** The names of the tasks and tools on the way to it, and then its own. */
  path: string[];
  /** The input of the innermost Send on that way, which tells it from the others. */
  sent?: Json;
  /** Set on a write within an inner graph, if the caller then wrote a different value. */
  indirect?: true;
}

/** What a span wrote to a key. From within an inner graph, what it wrote in the parent counts too. */
function writesTo({ writes, wrote = [], handed = [] }: Span, key: string, within: boolean): Written[] {
  const own = writes ?? wrote.map((name) => ({ key: name, value: undefined }));
  return (within ? [...own, ...handed] : own).filter((write) => write.key === key);
}

/** Whether a caller's write is an inner graph's value, or what that graph added to it. */
function follows({ key, value, op }: Written, { first = {}, last = {} }: Inner, made: readonly Writer[]): boolean {
  const [before, after] = [ownValue(first, key), ownValue(last, key)];
  if (value === undefined || op === "patch" || same(value, after)) return true;
  if (made.some((write) => same(write.value, value))) return true;
  if (typeof value === "number" && typeof after === "number") {
    const added = after - Number(before ?? 0);
    return Math.abs(added - value) <= 1e-9 * Math.abs(value);
  }
  if (typeof value === "string") return typeof after === "string" && value !== "" && after.endsWith(value);
  if (Array.isArray(value)) return value.length > 0 && value.every((item) => holds(after, item) || madeBy(made, item));
  return isRecord(value) && isRecord(after) && Object.keys(value).every((name) => same(value[name], after[name]));
}

const holds = (list: Json | undefined, item: Json): boolean =>
  Array.isArray(list) && list.some((other) => same(other, item));

const madeBy = (made: readonly Writer[], item: Json): boolean =>
  made.some(({ value }) => same(value, item) || holds(value, item));

/** A write of messages, as the tools whose answers are among them made it. Undefined if it has none. */
function answersIn(write: Written, tools: readonly Span[], path: string[]): Writer[] | undefined {
  const items = Array.isArray(write.value) && tools.length > 0 ? write.value : [];
  const toolOf = (item: Json): Span | undefined =>
    isRecord(item) && item.type === "tool"
      ? tools.findLast((tool) => tool.toolCallId === item.tool_call_id)
      : undefined;
  const answers = items.flatMap((item) => {
    const span = toolOf(item);
    return span === undefined ? [] : { ...write, value: [item], span, path: [...path, span.name] };
  });
  if (answers.length === 1) return [{ ...(answers[0] as Writer), value: write.value }];
  return answers.length > 0 && answers.length === items.length ? answers : undefined;
}

/** Tasks in the order in which their writes were applied, whichever started or ended first. */
function inAppliedOrder(tasks: readonly Span[]): Span[] {
  const steps = new Map<string | undefined, number>();
  for (const { checkpointId } of tasks) steps.set(checkpointId, steps.get(checkpointId) ?? steps.size);
  // A task that goes on in an older fork starts again from a copy of its checkpoint.
  const stepOf = (task: Span): number => steps.get(startsOf(task)[0]?.checkpointId) ?? 0;
  return tasks.toSorted((a, b) => stepOf(a) - stepOf(b) || (a.place ?? 0) - (b.place ?? 0));
}

function writersIn(span: Span, key: string, above: string[], within: boolean): Writer[] {
  const writes = writesTo(span, key, within);
  if (writes.length === 0) return [];
  const path = [...above, span.name];
  const tools = startsOf(span).flatMap(({ children }) => children.filter(({ kind }) => kind === "tool"));
  const commanded = tools.flatMap((tool) => writersIn(tool, key, path, within));
  const answered = writes.map((write) => answersIn(write, tools, path));
  let left = writes.filter((_, index) => answered[index] === undefined);
  // Each of a tool's writes is one of its task's, though a schema may have changed its value on the way.
  const asked = tools.flatMap((tool) => writesTo(tool, key, within));
  left = left.length <= asked.length ? [] : left.filter(({ value }) => !asked.some((one) => same(one.value, value)));

  const inner = calledBy(span).flatMap((call) => {
    const made = inAppliedOrder(call.tasks).flatMap((task) => writersIn(task, key, path, true));
    if (made.length === 0) return [];
    const passed = left.filter((write) => follows(write, call, made));
    // A caller may hand on some of a list's items, and add its own.
    const direct =
      passed.length > 0 || left.some(({ value }) => Array.isArray(value) && value.some((item) => madeBy(made, item)));
    return { passed, made: direct ? made : made.map((writer) => ({ ...writer, indirect: true as const })) };
  });
  const own = left.filter((write) => !inner.some(({ passed }) => passed.includes(write)));
  const writers: Writer[] = [
    ...inner.flatMap(({ made }) => made),
    ...commanded,
    ...answered.flatMap((writers) => writers ?? []),
    ...own.map((write) => ({ ...write, span, path })),
  ];
  if (span.kind === "task") for (const writer of writers) writer.sent ??= span.input;
  return writers;
}

/** A finished step does not change, and scrubbing comes back to it. */
const known = new WeakMap<Step, Map<string, Writer[]>>();

/** The writes to a key in one step, each by its innermost writer. */
export function writersOf(step: Step, key: string): Writer[] {
  const byKey = known.get(step) ?? new Map<string, Writer[]>();
  const writers = byKey.get(key) ?? inAppliedOrder(step.tasks).flatMap((task) => writersIn(task, key, [], false));
  if (step.kind !== "open") known.set(step, byKey.set(key, writers));
  return writers;
}

/** Whether a step wrote a key, or changed it by an input or an edit. */
export const touches = (step: Step, key: string): boolean =>
  step.changes.some((change) => change.key === key) || step.tasks.some(({ wrote }) => wrote?.includes(key));

/** Who wrote a key in a step, in a few words. */
export function authorsOf(step: Step, key: string, writers: readonly Writer[]): string | undefined {
  const by = step.changes.find((change) => change.key === key)?.by;
  if (step.kind === "update" && by !== undefined) return "an edit";
  const paths = new Map(writers.filter(({ indirect }) => !indirect).map(({ span, path }) => [span, path]));
  const ends = Array.from(paths.values(), (path) => path.slice(-2));
  const told = new Set(writers.map(({ path }) => path[0]));
  const others = (by ?? []).filter((node) => !told.has(node)).map((node) => (node === START ? "input" : node));
  const holder = ends[0]?.[0];
  if (others.length === 0 && holder !== undefined && ends.every((end) => end.length === 2 && end[0] === holder))
    return `${holder} › ${listNodes(ends.map((end) => end[1] as string))}`;
  return listNodes([...others, ...ends.map((end) => end.join(" › "))]) || undefined;
}
