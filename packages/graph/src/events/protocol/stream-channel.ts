import { toJsonText } from "@pawl/base";
import { encodeEvents } from "../server-sent-events.ts";

/** LangGraph.js's mark, so that a channel of either library works in the other. */
const CHANNEL = Symbol.for("langgraph.stream_channel");

/** How a channel's items are written as server-sent events. */
export interface StreamChannelEventStreamOptions<Item> {
  /** The name of each event. By default the channel's. */
  event?: string;
  /** The index of the first item. */
  startAt?: number;
  /** Makes an event's data. By default that is JSON. */
  serialize?(item: Item): string;
}

/** A list that grows while any number of readers go through it, each at its own pace. */
export class StreamChannel<Item> implements AsyncIterable<Item> {
  /** The items of a transformer's named channel also go to the run's stream, as `custom:NAME` events. */
  readonly channelName: string | undefined;
  readonly #items: Item[] = [];
  readonly #waiting: (() => void)[] = [];
  #end: { error?: unknown } | undefined;
  #forward: ((item: Item) => void) | undefined;

  constructor(name?: string) {
    this.channelName = name;
  }

  /** A channel that is read only through `run.extensions`. */
  static local<Item>(): StreamChannel<Item> {
    return new StreamChannel();
  }

  /** A channel whose items are also events of the run. */
  static remote<Item>(name: string): StreamChannel<Item> {
    return new StreamChannel(name);
  }

  static isInstance(value: unknown): value is StreamChannel<unknown> {
    return typeof value === "object" && value !== null && CHANNEL in value;
  }

  get size(): number {
    return this.#items.length;
  }

  /** Whether it has been closed or has failed. */
  get done(): boolean {
    return this.#end !== undefined;
  }

  get(index: number): Item {
    if (!(index in this.#items)) throw new RangeError(`A channel of ${this.size} items has none at ${index}.`);
    return this.#items[index] as Item;
  }

  push(item: Item): void {
    this.#items.push(item);
    this.#wake();
    this.#forward?.(item);
  }

  /** Ends each reader's loop after the last item. */
  close(): void {
    this.#end ??= {};
    this.#wake();
  }

  /** Makes each reader's loop throw after the last item. */
  fail(error: unknown): void {
    this.#end ??= { error };
    this.#wake();
  }

  iterate(startAt = 0): AsyncIterableIterator<Item> {
    let index = startAt;
    // Not a generator, which would await an item that has a `then`, as a message's stream does.
    const reader: AsyncIterableIterator<Item> = {
      next: async () => {
        while (index >= this.#items.length) {
          if (this.#end === undefined) await new Promise<void>((resolve) => this.#waiting.push(resolve));
          else if ("error" in this.#end) throw this.#end.error;
          else return { done: true, value: undefined };
        }
        return { done: false, value: this.#items[index++] as Item };
      },
      [Symbol.asyncIterator]: () => reader,
    };
    return reader;
  }

  toAsyncIterable(startAt = 0): AsyncIterable<Item> {
    return { [Symbol.asyncIterator]: () => this.iterate(startAt) };
  }

  [Symbol.asyncIterator](): AsyncIterator<Item> {
    return this.iterate();
  }

  /** The items as the body of a `text/event-stream` response. */
  toEventStream(options: StreamChannelEventStreamOptions<Item> = {}): ReadableStream<Uint8Array> {
    const { event = this.channelName, startAt, serialize = toJsonText } = options;
    return encodeEvents(this.iterate(startAt), { item: (item) => ({ event, data: serialize(item) }) });
  }

  /** Called by the run that reads the channel. LangGraph.js uses the same method name. */
  _wire(forward: (item: Item) => void): void {
    this.#forward = forward;
  }

  #wake(): void {
    for (const wake of this.#waiting.splice(0)) wake();
  }
}

Object.defineProperty(StreamChannel.prototype, CHANNEL, { value: true });
