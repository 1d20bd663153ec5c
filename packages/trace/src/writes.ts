import { Edit as EditOfValue, isCommand, Overwrite, type TaskResult, type Write } from "@pawl/graph";
import { isToolMessage } from "@pawl/messages";
import { diff, isRecord, own, same } from "./diff.ts";
import type { Change, Json, JsonObject, TraceWrite, WritesById } from "./format.ts";

/** Text of up to this many characters costs less in place than as a reference. */
const MOST_INLINE = 40;

/** How values are shown: as the state's are, so that the two can be compared, and with the caps of a detail. */
export interface WriteDisplay {
  stateValue(value: unknown): Json;
  detail(value: unknown): Json;
}

const isShort = (value: Json): boolean =>
  typeof value === "string" ? value.length <= MOST_INLINE : typeof value !== "object" || value === null;

/** Where each item that a step added to a list is, by its JSON. */
function placesOf(change: Change | undefined): Map<string, number> {
  const places = new Map<string, number>();
  for (const edit of change?.edits ?? []) {
    if (edit.path.length > 0 || (edit.op !== "splice" && edit.op !== "set")) continue;
    const [start, items] = edit.op === "splice" ? [edit.index, edit.items] : [0, edit.value];
    if (!Array.isArray(items)) continue;
    for (let at = items.length - 1; at >= 0; at--) places.set(JSON.stringify(items[at]), start + at);
  }
  return places;
}

type Reference = Pick<TraceWrite, "edits" | "slice" | "item" | "keys">;

/** A written value in terms of the state's, if it is that, a part of it, or much like it. */
function referenceTo(state: Json | undefined, value: Json, positionOf: (item: Json) => number): Reference | undefined {
  if (same(state, value)) return { edits: [] };
  if (typeof state === "string" && typeof value === "string") {
    const start = state.lastIndexOf(value);
    if (start >= 0) return { slice: [start, start + value.length] };
    return value.startsWith(state) ? { edits: diff(state, value) } : undefined;
  }
  if (Array.isArray(state)) {
    const items = Array.isArray(value) ? value : [value];
    const start = positionOf(items[0] as Json);
    if (start >= 0 && items.every((item, at) => same(item, state[start + at])))
      return items === value ? { slice: [start, start + items.length] } : { item: start };
    return items === value && same(state[0], items[0]) ? { edits: diff(state, value) } : undefined;
  }
  if (!isRecord(state) || !isRecord(value)) return undefined;
  const keys = Object.keys(value);
  if (keys.every((key) => same(value[key], own(state, key)))) return { keys };
  const edits = diff(state, value);
  return edits.length < keys.length ? { edits } : undefined;
}

type Made = Write & Pick<TraceWrite, "parent">;

const inParent = (write: Write): Made => ({ ...write, parent: true });

const headOf = ({ key, op, parent }: Made): TraceWrite => ({ key, ...(op && { op }), ...(parent && { parent }) });

function toWrite([key, value]: readonly [string, unknown]): Write {
  if (value instanceof Overwrite) return { key, value: value.value, op: "overwrite" };
  if (!(value instanceof EditOfValue)) return { key, value };
  // What a recipe changes is known only once its task ends.
  return { key, value: typeof value.change === "function" ? [] : value.change, op: "patch" };
}

/** What a tool's Commands write. Its answer is left out, as that is recorded as its output. */
export function commandWrites(output: unknown): Made[] {
  return [output]
    .flat()
    .filter(isCommand)
    .flatMap(({ graph, update }) =>
      (Array.isArray(update) ? update : Object.entries(update ?? {}))
        .map(toWrite)
        .filter(({ value }) => ![value].flat().some(isToolMessage))
        .map((write) => (graph === undefined ? write : inParent(write))),
    );
}

/** What a task wrote in its own graph, and then in the parent. */
export const taskWrites = ({ writes, handoff }: TaskResult): readonly Made[] =>
  handoff === undefined ? writes : [...writes, ...handoff.flatMap((command) => command.writes.map(inParent))];

/** Describes the writes of one run. Lists, objects and long texts wait for the state that they lead to, so that they can refer to it. */
export class RunWrites {
  readonly #display: WriteDisplay;
  readonly #waiting = new Map<string, readonly (readonly [Made, Json])[]>();

  constructor(display: WriteDisplay) {
    this.#display = display;
  }

  /** Gives the writes of a task or call if all are short. Otherwise `take` does. */
  add(id: string, writes: readonly Made[], untracked: readonly string[]): TraceWrite[] | undefined {
    const tracked = writes.filter(({ key }) => !untracked.includes(key));
    if (tracked.length === 0) return undefined;
    const shown = tracked.map((write) => [write, this.#display.stateValue(write.value)] as const);
    if (shown.every(([, value]) => isShort(value))) return shown.map(([write, value]) => ({ ...headOf(write), value }));
    this.#waiting.set(id, shown);
    return undefined;
  }

  /** The writes that are waiting, in terms of a state and the changes that led to it. */
  take(values: JsonObject, changes: readonly Change[]): WritesById | undefined {
    if (this.#waiting.size === 0) return undefined;
    const places = new Map<string, Map<string, number>>();
    const describe = ([write, shown]: readonly [Made, Json]): TraceWrite => {
      const { key, value } = write;
      const positionOf = (item: Json): number => {
        if (!places.has(key)) places.set(key, placesOf(changes.find((change) => change.key === key)));
        return places.get(key)?.get(JSON.stringify(item)) ?? -1;
      };
      const reference = isShort(shown) ? undefined : referenceTo(own(values, key), shown, positionOf);
      return { ...headOf(write), ...(reference ?? { value: this.#display.detail(value) }) };
    };
    const taken = Object.fromEntries(Array.from(this.#waiting, ([id, writes]) => [id, writes.map(describe)]));
    this.#waiting.clear();
    return taken;
  }
}
