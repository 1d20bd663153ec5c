import { isPlainObject, type Loose } from "@pawl/base";
import { type Command, Edit, Overwrite, previewUpdate, type Reducer } from "@pawl/graph";
import { type BaseMessage, messagesStateReducer, updateOf } from "@pawl/messages";
import type { LoopState } from "../options.ts";

const prepare = (messagesStateReducer as Reducer).prepare as (messages: unknown) => BaseMessage[];

/** An Overwrite or an `edit()`, as opposed to a value. Neither can be combined with other writes of a task. */
const isInstruction = (value: unknown): boolean =>
  value instanceof Overwrite || value instanceof Edit || (isPlainObject(value) && "__overwrite__" in value);

/** `update` with an id on each message, so that it gives the same state however often it is applied. */
export function withMessageIds(update: Loose): Loose {
  const { messages } = update;
  if (messages instanceof Overwrite) return { ...update, messages: new Overwrite(prepare(messages.value)) };
  return messages === undefined || isInstruction(messages) ? update : { ...update, messages: prepare(messages) };
}

/** The updates that the parts of one node make in turn. Each part sees the state with those before it applied. */
export class Draft {
  readonly #writes = new Map<string, unknown[]>();
  #state: LoopState;
  /** Applied only when someone reads the state, which the last update of a node is spared. */
  readonly #unseen: Loose[] = [];

  constructor(state: LoopState) {
    this.#state = state;
  }

  add(given: Loose): void {
    const update = withMessageIds(given);
    this.#unseen.push(update);
    for (const [key, value] of Object.entries(update)) this.#writes.set(key, [...(this.#writes.get(key) ?? []), value]);
  }

  addCommand(command: Command): void {
    this.add(updateOf(command));
  }

  async state(): Promise<LoopState> {
    for (const update of this.#unseen.splice(0)) this.#state = await previewUpdate(this.#state, update);
    return this.#state;
  }

  /** What the node returns: one update, and more only where a key was written again. */
  async updates(): Promise<Loose[]> {
    const merged: Loose = {};
    const later: Loose[] = [];
    for (const [key, writes] of this.#writes) {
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
