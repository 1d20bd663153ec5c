import { type BlockSink, MessageBlocks } from "./message-blocks.ts";
import type { RunEvent, RunEventType, RunListener } from "./run-event.ts";

/** An event from a log. `repeated` marks a whole message that a child graph has streamed already. */
export type LoggedRunEvent = RunEvent & { repeated?: true };

const BLOCK_TYPES = ["block:start", "block:delta", "block:end"] as const;

/** The event types from which the player derives further events. */
const SOURCES: readonly RunEventType[] = ["message", "call:start", "call:end"];

/**
 * Plays a log's events to a listener, as a live run would. Block events and a model's `call:progress` need not be
 * logged: they are rebuilt from the messages, with the same ids each time.
 */
export class EventPlayer {
  readonly #listener: RunListener;
  readonly #wantsBlocks: boolean;
  readonly #derives: boolean;
  /** The model calls that are under way, with the blocks of their replies. */
  readonly #replies = new Map<string | undefined, MessageBlocks | undefined>();
  #current: RunEvent | undefined;

  constructor(listener: RunListener) {
    this.#listener = listener;
    this.#wantsBlocks = BLOCK_TYPES.some((type) => this.#hears(type, false));
    this.#derives = this.#wantsBlocks || this.#hears("call:progress", false);
  }

  /** Whether events of a type need to be read from the log. */
  needs(type: RunEventType): boolean {
    return this.#hears(type, false) || this.#hears(type, true) || (this.#derives && SOURCES.includes(type));
  }

  play(event: LoggedRunEvent): void {
    this.#current = event;
    if (event.repeated && (this.#hears("message", true) || this.#hears("block:start", true))) return;
    if (!this.#derives) this.#pass(event);
    else if (event.type === "message") this.#message(event);
    else {
      if (event.type === "call:start" && event.kind === "model") this.#replies.set(event.id, undefined);
      if (event.type === "call:end") {
        this.#replies.get(event.id)?.end("error" in event ? { error: event.error } : undefined);
        this.#replies.delete(event.id);
      }
      this.#pass(event);
    }
  }

  #hears(type: RunEventType, nested: boolean): boolean {
    return this.#listener.wants?.(type, nested) ?? true;
  }

  #pass(event: RunEvent): void {
    if (this.#hears(event.type, event.ns.length > 0)) this.#listener.onEvent(event);
  }

  readonly #sink: BlockSink = {
    emit: (type, data, parentId, subject) => {
      const { id, runId, ns, outputKeys, seq, time } = this.#current as RunEvent;
      this.#pass({ type, id: subject ?? id, parentId, seq, time, runId, ns, outputKeys, ...data } as RunEvent);
    },
  };

  #message(event: Extract<RunEvent, { type: "message" }>): void {
    const { id, parentId = "", taskId, message } = event;
    const ofCall = this.#replies.has(parentId);
    if (ofCall) this.#sink.emit("call:progress", { callId: parentId, data: message }, parentId);
    this.#pass(event);
    if (!this.#wantsBlocks) return;
    const blocks = this.#replies.get(parentId) ?? new MessageBlocks(this.#sink, taskId, parentId, (n) => `${id}.${n}`);
    blocks.add(message as object);
    if (ofCall) this.#replies.set(parentId, blocks);
    else blocks.end();
  }
}
