import { type Awaitable, andThen } from "@pawl/base";
import {
  editWrite,
  type Field,
  freezeValue,
  type NodeEntry,
  sameData,
  shallowCopy,
  type Values,
  type Write,
} from "@pawl/graph";
import { privateKeys } from "../task/private-keys.ts";
import { restorer, workingCopy } from "../task/working-copy.ts";
import { editBetween } from "./in-place-changes.ts";
import { withNodeConfig } from "./node-config.ts";

// LangGraph.js shows a router the values themselves, so what the router changes in place stays. The exception is a key
// that the router's node has just written through a reducer: the router sees a value that was reduced for it alone.

type Fields = ReadonlyMap<string, Field>;
type Answers = { chosen: unknown[]; writes: readonly Write[] };

const isUpdateOf = (key: string) => (write: Write) => write.key === key && write.op !== "patch";

const sameItems = (one: unknown, other: unknown): boolean =>
  Array.isArray(one) &&
  Array.isArray(other) &&
  one.length === other.length &&
  one.every((item, index) => Object.is(item, other[index]));

/** The state for a router. Of a history, and of a key that was just reduced, only the list itself may be changed. */
function routerState(fields: Fields, state: Values, writes: readonly Write[]): Values {
  const copyOf = (key: string, value: unknown): unknown => {
    const { reducer, untracked } = fields.get(key) ?? {};
    if (untracked) return value;
    const isShallow = reducer !== undefined && (reducer.prepare !== undefined || writes.some(isUpdateOf(key)));
    if (!isShallow) return workingCopy(value);
    return Array.isArray(value) && Object.isFrozen(value) ? shallowCopy(value) : value;
  };
  return Object.fromEntries(Object.entries(state).map(([key, value]) => [key, copyOf(key, value)]));
}

/** Whether a key's value is the written one itself, as with a reducer that keeps the latest. */
function holdsWrite({ reducer }: Field, held: unknown, { op, value }: Write): boolean {
  if (reducer === undefined || op === "overwrite" || held === value) return true;
  if (reducer.prepare !== undefined || !sameData(held, value)) return false;
  const update = shallowCopy(value as object);
  return reducer(held, update) === update;
}

/** The state and a node's writes, with what its router has changed in `copies`, which `routerState` made from `state`. */
function withRouterChanges(
  fields: Fields,
  state: Values,
  copies: Values,
  node: string,
  given: readonly Write[],
): { state: Values; writes: readonly Write[] } {
  const restore = restorer();
  let next = state;
  let writes = given;
  for (const [key, copy] of Object.entries(copies)) {
    const [held, field] = [state[key], fields.get(key)];
    if (copy === held || field === undefined) continue;
    const changed = restore(copy);
    if (changed === held || sameItems(changed, held)) continue;
    const update = writes.findLast(isUpdateOf(key));
    if (update !== undefined && !holdsWrite(field, held, update)) continue;
    next = { ...next, [key]: freezeValue(changed) };
    if (update === undefined) {
      const edit = editWrite(key, editBetween(held as object, changed as object), held, node);
      const earlier = writes.find((write) => write.key === key);
      // Two edits of one part would conflict, so this one continues the node's.
      const value = freezeValue([earlier?.value ?? [], edit.value].flat());
      writes = [...writes.filter((write) => write !== earlier), { ...edit, value }];
    } else {
      writes = writes.with(writes.indexOf(update), { ...update, value: next[key] });
    }
  }
  return { state: next, writes };
}

/** Asks a node's routers in turn, each with the changes of those before it. */
export function adoptRouters({ name, routers }: NodeEntry, fields: Fields): NonNullable<NodeEntry["askRouters"]> {
  return (start, runtime, own) => {
    const ask = (state: Values, writes: readonly Write[], chosen: unknown[]): Awaitable<Answers> => {
      const router = routers[chosen.length];
      if (router === undefined) return { chosen, writes };
      const copies = routerState(fields, state, writes);
      // Assigning to a key changes only the router's own object, in LangGraph.js too.
      const input = { ...copies };
      const { __pregel_read, __pregel_scratchpad } = privateKeys(state, input, []);
      const answer = withNodeConfig(runtime, { __pregel_read, __pregel_scratchpad }, (config) =>
        router.route(input, config),
      );
      return andThen(answer, (choice) => {
        const next = withRouterChanges(fields, state, copies, name, writes);
        return ask(next.state, next.writes, [...chosen, restorer()(choice)]);
      });
    };
    return ask(start, own, []);
  };
}
