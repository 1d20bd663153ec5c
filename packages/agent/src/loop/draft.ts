import type { Awaitable, Loose } from "@pawl/base";
import { type Command, Edit, Overwrite, previewUpdate } from "@pawl/graph";
import { addMessages, type BaseMessage, coerceMessages, type Messages } from "@pawl/messages";
import type { LoopState } from "./loop-state.ts";

/** An update in either form that a Command takes. */
export type Update = Command["update"];

const identified = (messages: Messages): BaseMessage[] =>
  coerceMessages(messages).map((message) =>
    message.id === undefined ? (addMessages([], [message])[0] as BaseMessage) : message,
  );

/** An Overwrite or an `edit()`, as opposed to a value. Neither can be combined with other writes of a task. */
const isInstruction = (value: unknown): boolean =>
  value instanceof Edit || (typeof value === "object" && value !== null && "__overwrite__" in value);

/** `update` with an id on each message, so that it gives the same state however often it is applied. */
export function withMessageIds(given: Update = {}): Loose {
  const update: Loose = Array.isArray(given) ? Object.fromEntries(given) : given;
  const { messages } = update;
  if (messages instanceof Overwrite) return { ...update, messages: new Overwrite(identified(messages.value)) };
  return messages === undefined || isInstruction(messages) ? update : { ...update, messages: identified(messages) };
}

/**
 * Collects the updates that the parts of one node make in turn. Each part sees the state with the earlier updates
 * applied.
 */
export class Draft {
  readonly #updates: Loose[] = [];
  #state: LoopState;
  /** Updates that are applied only when the state is next read, so a node's last update costs no extra work. */
  readonly #unseen: Loose[] = [];

  constructor(state: LoopState) {
    this.#state = state;
  }

  add(given: Update): void {
    const update = withMessageIds(given);
    this.#unseen.push(update);
    this.#updates.push(update);
  }

  async state(): Promise<LoopState> {
    for (const update of this.#unseen.splice(0)) this.#state = await previewUpdate(this.#state, update);
    return this.#state;
  }

  /** What the node returns: one update, and more only where a key was written again. */
  updates(): Awaitable<Loose[]> {
    return this.#updates.length === 1 ? this.#updates : this.#merge();
  }

  async #merge(): Promise<Loose[]> {
    const byKey = new Map<string, unknown[]>();
    for (const [key, value] of this.#updates.flatMap(Object.entries))
      byKey.set(key, [...(byKey.get(key) ?? []), value]);
    const merged: Loose = {};
    const later: Loose[] = [];
    for (const [key, writes] of byKey) {
      if (writes.length === 1) merged[key] = writes[0];
      else if (writes.some(isInstruction)) merged[key] = new Overwrite(((await this.state()) as Loose)[key]);
      else if (key === "messages") merged[key] = writes.flatMap((messages) => messages ?? []);
      else {
        merged[key] = writes[0];
        later.push(...writes.slice(1).map((value) => ({ [key]: value })));
      }
    }
    return [merged, ...later];
  }
}
