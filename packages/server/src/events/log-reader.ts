import { PawlError } from "@pawl/base";
import { freezeValue, type LoggedRunEvent, type RunEventType, type Values } from "@pawl/graph";
import { AIMessageChunk } from "@pawl/messages";
import { applyDelta, BLOB_REFERENCE } from "@pawl/savers";
import type { EventCodec } from "../tables/event-codec.ts";
import { type EventBody, eventIdAfter, type LineType, type StateBody, type TokenBody } from "./log-lines.ts";
import type { KnownState } from "./state-links.ts";

/** Loads the checkpoints and strings that a log refers to. Some may be missing if the thread has been pruned. */
export interface SavedState {
  values(ns: string, checkpointId: string): Promise<Values | undefined>;
  texts(hashes: string[]): Promise<Map<string, string>>;
}

/** The log refers to something that its thread no longer has. */
export class StateGoneError extends PawlError {
  override name = "StateGoneError";

  constructor() {
    super(
      "EVENTS_EXPIRED",
      "The checkpoints that the run's events refer to have been pruned. Read the thread's state.",
    );
  }
}

/** The types of event that may repeat state. */
const STATEFUL: readonly RunEventType[] = [
  ...(["run:start", "run:end", "values", "checkpoint", "position"] as const),
  ...(["task:start", "task:end", "call:start", "call:end"] as const),
];

type Fields = Record<string | number, unknown>;

/** Turns the lines of one run's log, from the first, back into events. */
export class LogReader {
  readonly #codec: EventCodec;
  readonly #saved: SavedState;
  readonly #needs: (type: RunEventType) => boolean;
  readonly #needsState: boolean;
  readonly #states = new Map<string, KnownState>();
  readonly #last = new Map<string, Fields>();
  /** The long strings of the last line that had any, which the next such line mostly has too. */
  #texts = new Map<string, string>();

  constructor(codec: EventCodec, saved: SavedState, needs: (type: RunEventType) => boolean) {
    this.#codec = codec;
    this.#saved = saved;
    this.#needs = needs;
    this.#needsState = STATEFUL.some(needs);
  }

  /** The line's event, if it has one that is needed. It is a promise only if something must be read from the thread. */
  read(line: string): LoggedRunEvent | undefined | Promise<LoggedRunEvent | undefined> {
    const space = line.indexOf(" ");
    const type = line.slice(0, space) as LineType;
    if (type === "attempt") {
      this.#states.clear();
      this.#last.clear();
      return undefined;
    }
    if (type === "token") return this.#needs("message") ? this.#token(JSON.parse(line.slice(space + 1))) : undefined;
    if (!(type === "state" ? this.#needsState : this.#needs(type))) return undefined;
    const text = line.slice(space + 1);
    const take = (): ReturnType<LogReader["read"]> => {
      const body = this.#codec.decode(text, this.#texts);
      return type === "state" ? this.#change(body as StateBody) : this.#event(type, body as EventBody);
    };
    return text.includes('{"$blob":') ? this.#fetchTexts(text).then(take) : take();
  }

  async #fetchTexts(text: string): Promise<void> {
    // User data of the same shape is wrapped in `$plain`.
    const found = [...text.matchAll(BLOB_REFERENCE)].filter(({ index }) => !text.endsWith('{"$plain":', index));
    const hashes = new Set(found.map(([, hash]) => hash as string));
    const missing = [...hashes].filter((hash) => !this.#texts.has(hash));
    if (missing.length === 0) return;
    const fetched = await this.#saved.texts(missing);
    if (fetched.size < missing.length) throw new StateGoneError();
    this.#texts = new Map([...fetched, ...[...this.#texts].filter(([hash]) => hashes.has(hash))]);
  }

  #change({ ns, like, saved, changes = [], ended }: StateBody): undefined | Promise<undefined> {
    const state = this.#states.get(ns) ?? new Map(like === undefined ? [] : this.#states.get(like));
    if (ended) this.#states.delete(ns);
    else this.#states.set(ns, state);
    // Frozen, as in a run, so that events can share it and listeners can tell by identity what did not change.
    for (const [key, change] of changes) {
      const before = state.get(key);
      state.set(key, freezeValue(applyDelta(before, change), Array.isArray(before) ? before : undefined));
    }
    if (saved === undefined) return undefined;
    return this.#saved.values(ns, saved).then((values) => {
      if (values === undefined) throw new StateGoneError();
      for (const [key, value] of Object.entries(values)) state.set(key, freezeValue(value));
      return undefined;
    });
  }

  #token([seq, time, content]: TokenBody): LoggedRunEvent {
    const last = this.#last.get("message") as unknown as Extract<LoggedRunEvent, { type: "message" }>;
    const message = new AIMessageChunk({ id: (last.message as AIMessageChunk).id as string, content });
    return { ...last, id: eventIdAfter(last.id, seq), seq, time, message };
  }

  #event(type: RunEventType, [changed, absent = [], links = []]: EventBody): LoggedRunEvent {
    const fields: Fields = { ...this.#last.get(type), ...changed, type };
    for (const key of absent) delete fields[key];
    this.#last.set(type, fields);
    const state = links.length === 0 ? undefined : this.#states.get((fields.ns as string[]).join("|"));
    for (const [path, key, change] of links) {
      let holder = fields;
      for (const step of path.slice(0, -1)) holder = holder[step] as Fields;
      holder[path.at(-1) as string] = change === undefined ? state?.get(key) : applyDelta(state?.get(key), change);
    }
    if (type !== "position") return fields as unknown as LoggedRunEvent;
    const { metadata, checkpoint, ...rest } = fields;
    return { ...rest, checkpoint: { ...(checkpoint as object), metadata } } as unknown as LoggedRunEvent;
  }
}
