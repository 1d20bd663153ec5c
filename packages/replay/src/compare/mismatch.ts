import { fieldsOf, isPlainObject } from "@pawl/base";
import { fitsPlaceholders, sameData } from "@pawl/graph";
import { type BaseMessage, isBaseMessage } from "@pawl/messages";

/** What may differ between two runs of the same code. */
export interface Tolerance {
  /** Any two times within this span count as equal, as code may have read the clock at any point of it. */
  readonly span?: readonly [from: number, to: number] | undefined;
  /** The idempotency key of the task, which is another in a copy of the thread. */
  readonly key?: string | undefined;
  /** Whether saved text may have placeholders for values that are not known. */
  readonly placeholders?: boolean | undefined;
}

/** The first place at which two values differ. For lists of unequal length, their items from there on. */
export interface Mismatch {
  readonly path: readonly (string | number)[];
  readonly saved: unknown;
  readonly today: unknown;
}

const TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z|\b\d{13}\b/g;
const KEY = /^[0-9a-f]{32}$/;

const isWithin = (time: number, { span }: Tolerance, slack = 0): boolean =>
  span !== undefined && time >= span[0] - slack && time <= span[1];

function sameText(saved: string, today: string, tolerance: Tolerance): boolean {
  if (today === tolerance.key && KEY.test(saved)) return true;
  const isNow = (time: string): boolean =>
    time.includes("T")
      ? isWithin(Date.parse(time), tolerance, time.includes(".") ? 0 : 999)
      : isWithin(+time, tolerance);
  const [a, b] = [saved, today].map((text) => text.replace(TIME, (time) => (isNow(time) ? "now" : time)));
  return tolerance.placeholders ? fitsPlaceholders(a as string, b as string) : a === b;
}

/** The content of a message for comparison. The id is left out, as it changes each time code builds the message. */
export function comparableMessage(message: BaseMessage): Record<string, unknown> {
  const { type, content, name, id } = message;
  const { tool_call_id, status = "success", artifact, tool_calls = [] } = fieldsOf(message);
  const calls = (tool_calls as object[])
    .map(fieldsOf)
    .map((call) => ({ id: call.id, name: call.name, args: call.args }));
  return {
    type,
    name,
    content,
    tool_calls: calls.length > 0 ? calls : undefined,
    tool_call_id,
    status: status === "success" ? undefined : status,
    artifact,
    id: type === "remove" ? id : undefined,
  };
}

function sameLeaf(saved: unknown, today: unknown, tolerance: Tolerance): boolean {
  if (typeof saved === "string" && typeof today === "string") return sameText(saved, today, tolerance);
  const areTimes = [saved, today].every((value) => typeof value === "number" || value instanceof Date);
  return (
    (areTimes && isWithin(Number(saved), tolerance) && isWithin(Number(today), tolerance)) || sameData(saved, today)
  );
}

const under = (step: string | number, found: Mismatch): Mismatch => ({ ...found, path: [step, ...found.path] });

function inLists(saved: unknown[], today: unknown[], tolerance: Tolerance): Mismatch | undefined {
  for (let index = 0; index < Math.max(saved.length, today.length); index++) {
    const found = findMismatch(saved[index], today[index], tolerance);
    if (found === undefined && index < Math.min(saved.length, today.length)) continue;
    if (saved.length === today.length) return under(index, found as Mismatch);
    return { path: [index], saved: saved.slice(index), today: today.slice(index) };
  }
  return undefined;
}

/** Undefined if two values hold the same data. */
export function findMismatch(saved: unknown, today: unknown, tolerance: Tolerance): Mismatch | undefined {
  if (Object.is(saved, today)) return undefined;
  if (Array.isArray(saved) && Array.isArray(today)) return inLists([...saved], [...today], tolerance);
  if (isBaseMessage(saved) && isBaseMessage(today)) {
    const found = findMismatch(comparableMessage(saved), comparableMessage(today), tolerance);
    return found?.path[0] === "type" ? { path: [], saved, today } : found;
  }
  if (!isPlainObject(saved) || !isPlainObject(today)) {
    return sameLeaf(saved, today, tolerance) ? undefined : { path: [], saved, today };
  }
  for (const key of new Set([...Object.keys(saved), ...Object.keys(today)])) {
    const found = findMismatch(saved[key], today[key], tolerance);
    if (found !== undefined) return under(key, found);
  }
  return undefined;
}
