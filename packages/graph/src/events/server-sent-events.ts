/** One event of a `text/event-stream`. */
export interface ServerSentEvent {
  readonly event: string | undefined;
  readonly data?: string;
}

/** How the items of a stream, and its end, become events. Without `error`, a failure fails the encoded stream. */
export interface EventEncoding<Item> {
  item(item: Item): ServerSentEvent;
  error?(error: unknown): ServerSentEvent;
  readonly end?: ServerSentEvent;
}

function textOf({ event, data }: ServerSentEvent): string {
  // A node's name is part of an event's, and a line break in it would start another field.
  const name = event === undefined ? [] : [`event: ${event.replace(/[\r\n]/g, encodeURIComponent)}`];
  const lines = data?.split(/\r\n|\r|\n/).map((line) => `data: ${line}`) ?? [];
  return `${[...name, ...lines].join("\n")}\n\n`;
}

/** Encodes items as the body of a `text/event-stream` response. Cancelling the stream calls `items.return`. */
export function encodeEvents<Item>(items: AsyncIterator<Item>, how: EventEncoding<Item>): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  let cancelled = false;
  async function read(): Promise<[event: ServerSentEvent | undefined, isLast: boolean]> {
    try {
      const { done, value } = await items.next();
      return done ? [how.end, true] : [how.item(value), false];
    } catch (error) {
      await items.return?.();
      if (how.error === undefined) throw error;
      return [how.error(error), true];
    }
  }
  return new ReadableStream(
    {
      async pull(controller) {
        const [event, isLast] = await read();
        if (cancelled) return;
        if (event !== undefined) controller.enqueue(encoder.encode(textOf(event)));
        if (isLast) controller.close();
      },
      async cancel() {
        cancelled = true;
        await items.return?.();
      },
    },
    { highWaterMark: 0 },
  );
}
