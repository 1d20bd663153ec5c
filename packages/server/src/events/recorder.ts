import { defined } from "@pawl/base";
import type { Checkpoint, LoggedRunEvent, RunEvent, RunListener, Values } from "@pawl/graph";
import { AIMessageChunk } from "@pawl/messages";
import { RequestWriter } from "@pawl/trace";
import { type EventCodec, loggableError } from "../tables/event-codec.ts";
import { EventRedactor } from "./event-redactor.ts";
import type { RunOutput } from "./event-writer.ts";
import { type EventBody, eventIdAfter, type LineType, type Link, type StateBody, type TokenBody } from "./log-lines.ts";
import { type KnownState, StateLinks } from "./state-links.ts";

type Fields = Record<string, unknown>;

/** Blocks are made again from messages as the log is read, and `step` repeats `position`. */
const LEFT_OUT: readonly string[] = ["block:start", "block:delta", "block:end", "step"];

/** The fields of events in which state may be repeated. */
const WITH_STATE = ["values", "snapshot", "checkpoint", "log", "input", "output", "result"];

/** The fields that are objects, and yet mostly the same from one event to the next. */
const SELDOM_CHANGED = new Set(["ns", "outputKeys", "metadata", "triggers", "untrackedKeys"]);

function isAlike(a: unknown, b: unknown, depth: number): boolean {
  if (a === b) return true;
  if (depth === 0 || typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (a.constructor !== b.constructor || (a.constructor !== Object && a.constructor !== Array)) return false;
  const keys = Object.keys(a);
  if (keys.length !== Object.keys(b).length) return false;
  return keys.every((key) => key in b && isAlike((a as Fields)[key], (b as Fields)[key], depth - 1));
}

type MessageEvent = Extract<RunEvent, { type: "message" }>;

const NO_TEXTS: ReadonlyMap<string, string> = new Map();

/** Whether a message is a chunk with an id, some text and nothing else. */
function isBareToken(message: unknown): message is AIMessageChunk & { content: string } {
  if (Object.getPrototypeOf(message) !== AIMessageChunk.prototype) return false;
  const fields = message as Fields;
  for (const key in fields) {
    const value = fields[key];
    if (key === "type" || key === "id" || key === "content") {
      if (typeof value !== "string") return false;
    } else if (!Object.hasOwn(BLANK_CHUNK, key) || !isAlike(value, BLANK_CHUNK[key], 1)) return false;
  }
  return true;
}

const BLANK_CHUNK: Fields = { ...new AIMessageChunk("") };

/** An event without what the log has elsewhere, or cannot keep. The codec would spell out undefined fields. */
function fieldsOf(event: RunEvent): Fields {
  const fields: Fields = { ...event, type: undefined };
  if ("error" in event) fields.error = loggableError(event.error) ?? null;
  if (event.type === "call:start" && event.config) {
    // A model's request has the settings, and does not repeat the tools for each call.
    fields.config = defined({ ...event.config, callbacks: undefined, settings: undefined });
  }
  if (event.type === "position") {
    // As a field of the event, the checkpoint's metadata is written only when it changes.
    fields.metadata = event.checkpoint.metadata;
    fields.checkpoint = defined({ ...event.checkpoint, metadata: undefined });
    // What each task wrote is in its `task:end`.
    fields.results = event.results.map(({ node, writes }) => ({
      node,
      writes: writes.map(({ key }) => ({ key })),
      routes: [],
    }));
    fields.log = event.log.filter(({ kind }) => kind === "resumed");
  }
  return fields;
}

/** Turns the events of one attempt of a run into the lines of its log. */
export class Recorder {
  readonly #codec: EventCodec;
  readonly #output: RunOutput;
  readonly #links: StateLinks;
  readonly #withholder: EventRedactor;
  readonly #states = new Map<string, KnownState>();
  /** The namespaces whose state has been logged. */
  readonly #started = new Set<string>();
  readonly #loaded = new Map<string, Checkpoint>();
  readonly #last = new Map<string, Fields>();
  readonly #modelCalls = new Set<string>();
  readonly #requests = new RequestWriter();
  readonly #nestedMessages = new Set<unknown>();

  constructor(codec: EventCodec, output: RunOutput, trace: boolean) {
    this.#withholder = new EventRedactor(trace);
    this.#codec = codec;
    this.#output = output;
    this.#links = new StateLinks(codec);
    this.#write("attempt", null);
  }

  /** The listeners to give the run. `onFault` is called if an event cannot be logged, and no later event is logged. */
  listeners(onFault: (error: unknown) => void): RunListener[] {
    let failed = false;
    const all: RunListener = {
      wantsRequests: true,
      wants: (type) => !LEFT_OUT.includes(type),
      onEvent: (event) => {
        try {
          if (!failed) this.record(event);
        } catch (error) {
          failed = true;
          onFault(error);
        }
      },
    };
    // The second listener ignores child graphs, which makes the engine emit again the messages that they return.
    return [all, { wants: (type, nested) => type === "message" && !nested, onEvent() {} }];
  }

  /** Called when the run has read a checkpoint, so that its events can refer to it. */
  loaded(checkpoint: Checkpoint): void {
    if (!this.#started.has(checkpoint.ns)) this.#loaded.set(checkpoint.ns, checkpoint);
  }

  record(heard: LoggedRunEvent): void {
    const event = this.#withholder.loggable(heard);
    const { type } = event;
    if (type === "call:start" && event.kind === "model") this.#modelCalls.add(event.id);
    else if (type === "call:end") this.#modelCalls.delete(event.id);
    else if (type === "call:progress" && this.#modelCalls.has(event.callId)) return;
    else if (type === "message" && this.#writeToken(event)) return;
    const fields = fieldsOf(event);
    if (type === "call:start" && event.request)
      Object.assign(fields, { request: undefined, traced: this.#requests.write(event) });
    const links: Link[] = [];
    if (type === "message") {
      const { id } = event.message as { id?: string };
      if (event.ns.length > 0 && id !== undefined) this.#nestedMessages.add(id);
      else if (this.#nestedMessages.has(id)) fields.repeated = true;
    } else if (type !== "custom" && type !== "call:progress") {
      const state = this.#stateOf(event.ns);
      if (type === "values") this.#update(event.ns, state, event.values);
      if (type === "position") this.#update(event.ns, state, event.checkpoint.values);
      for (const key of WITH_STATE) {
        if (fields[key] !== undefined) fields[key] = this.#links.withoutLinkedState(fields[key], [key], state, links);
      }
    }
    this.#write(type, this.#bodyOf(type, fields, links));
    if (type === "run:end" && event.ns.length > 0) this.#forget(event.ns.join("|"));
  }

  /** Most lines are tokens, so one that goes on from the last message has a form that is quick to write and read. */
  #writeToken({ id, seq, time, parentId, message, metadata }: MessageEvent): boolean {
    const last = this.#last.get("message") as (MessageEvent & LoggedRunEvent) | undefined;
    if (last === undefined || last.repeated || last.parentId !== parentId || !isBareToken(message)) return false;
    if (message.id !== (last.message as AIMessageChunk).id || id !== eventIdAfter(last.id, seq)) return false;
    if (!isAlike(metadata, last.metadata, 3)) return false;
    this.#output.append(`token ${JSON.stringify([seq, time, message.content] satisfies TokenBody)}`, NO_TEXTS);
    return true;
  }

  #bodyOf(type: string, fields: Fields, links: Link[]): EventBody {
    const last = this.#last.get(type) ?? {};
    const changed: Fields = {};
    const absent = Object.keys(last).filter((key) => last[key] !== undefined && fields[key] === undefined);
    for (const key in fields) {
      const value = fields[key];
      if (value === undefined) continue;
      const same =
        typeof value === "object" ? SELDOM_CHANGED.has(key) && isAlike(value, last[key], 3) : value === last[key];
      if (!same) changed[key] = value;
    }
    this.#last.set(type, fields);
    return links.length > 0 ? [changed, absent, links] : absent.length > 0 ? [changed, absent] : [changed];
  }

  #stateOf(path: readonly string[]): KnownState {
    const ns = path.join("|");
    let state = this.#states.get(ns);
    if (state === undefined) {
      // A child graph mostly starts with its caller's values.
      const like = path.map((_, end) => path.slice(0, end).join("|")).findLast((above) => this.#states.has(above));
      state = new Map(like === undefined ? [] : this.#states.get(like));
      this.#states.set(ns, state);
      if (like !== undefined) this.#write("state", { ns, like } satisfies StateBody);
    }
    const checkpoint = this.#loaded.get(ns);
    if (checkpoint !== undefined) {
      this.#loaded.delete(ns);
      this.#links.adopt(state, checkpoint.values);
      this.#output.share(
        checkpoint.id,
        Object.fromEntries(Object.keys(checkpoint.values).map((key) => [key, state.get(key)])),
      );
      this.#write("state", { ns, saved: checkpoint.id } satisfies StateBody);
    }
    return state;
  }

  #update(path: readonly string[], state: KnownState, values: Values): void {
    const ns = path.join("|");
    const changes = this.#links.update(state, values);
    this.#started.add(ns);
    if (changes.length > 0) this.#write("state", { ns, changes } satisfies StateBody);
  }

  #forget(ns: string): void {
    this.#states.delete(ns);
    this.#started.delete(ns);
    this.#write("state", { ns, ended: true } satisfies StateBody);
  }

  #write(type: LineType, body: unknown): void {
    const texts = new Map<string, string>();
    this.#output.append(`${type} ${this.#codec.encode(body, texts)}`, texts);
  }
}
