import { linkSignal, setTimer, type Timer, toJsonText } from "@pawl/base";
import type { UiChunk } from "./ui-chunk.ts";

/** Proxies close a response that is silent for long, commonly after 30 or 60 seconds. */
const KEEP_ALIVE_MS = 15_000;

/** An error's message may be private, so only `onError` decides what the browser sees. */
const withoutErrorText = (value: unknown): unknown => (value instanceof Error ? { ...value } : undefined);

/** Server-sent events from `produce`, whose signal aborts when the client goes away. */
export function eventStream(
  outer: AbortSignal | undefined,
  produce: (send: (chunk: UiChunk) => void, signal: AbortSignal) => Promise<void>,
): ReadableStream<Uint8Array> {
  const { controller, unlink } = linkSignal(outer);
  const encoder = new TextEncoder();
  let cancelled = false;
  let keepAlive: Timer;
  let done: Promise<void>;
  return new ReadableStream({
    start(stream) {
      function write(line: string): void {
        if (cancelled) return;
        stream.enqueue(encoder.encode(`${line}\n\n`));
        keepAlive.restart();
      }
      keepAlive = setTimer(KEEP_ALIVE_MS, () => write(": keep-alive"));
      done = produce((chunk) => write(`data: ${toJsonText(chunk, withoutErrorText)}`), controller.signal)
        .then(() => {
          write("data: [DONE]");
          if (!cancelled) stream.close();
        })
        .catch((error: unknown) => stream.error(error))
        .finally(() => {
          keepAlive.cancel();
          unlink();
        });
    },
    cancel() {
      cancelled = true;
      controller.abort();
      return done;
    },
  });
}
