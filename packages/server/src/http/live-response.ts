import { linkSignal, onAbort } from "@pawl/base";
import type { ReportError } from "../protocol/errors.ts";
import type { Call } from "./route.ts";

/** Keeps proxies from closing a quiet response. The SDK takes three missed beats for a dead connection. */
const HEARTBEAT_MS = 5000;

const FORMATS = {
  events: { type: "text/event-stream", heartbeat: ": heartbeat\n\n" },
  json: { type: "application/json", heartbeat: "\n" },
};

/** A response that is written while a run goes on. */
export interface LiveResponse {
  format: keyof typeof FORMATS;
  headers: Record<string, string>;
  /** The pieces of the body. `signal` aborts when the client has left or the server is closing. */
  pieces(signal: AbortSignal): AsyncGenerator<string>;
  /** Called if the client leaves before the end. */
  onLeft: (() => Promise<unknown>) | undefined;
}

/** The connection to a client. */
export type Connection = Pick<Call, "request" | "outgoing">;

const encoder = new TextEncoder();

/** Makes a response that asks for each piece only when the client has taken the last, so that nothing piles up. */
export function liveResponse(
  live: LiveResponse,
  { request, outgoing }: Connection,
  closing: AbortSignal,
  report: ReportError,
): Response {
  const { type, heartbeat } = FORMATS[live.format];
  const { controller: stop, unlink } = linkSignal(closing);
  const pieces = live.pieces(stop.signal);
  let timer: NodeJS.Timeout | undefined;
  let over = false;

  function finish(): void {
    over = true;
    clearInterval(timer);
    unlink();
  }

  function leave(): void {
    if (over) return;
    finish();
    stop.abort();
    pieces.return(undefined).catch(report);
    if (!closing.aborted) live.onLeft?.().catch(report);
  }

  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      timer = setInterval(() => {
        if (controller.desiredSize === 1) controller.enqueue(encoder.encode(heartbeat));
      }, HEARTBEAT_MS).unref();
    },
    async pull(controller) {
      let failed = false;
      const next = await pieces.next().catch((error: unknown) => {
        failed = true;
        if (!stop.signal.aborted) report(error);
        return { done: true } as const;
      });
      if (over) return;
      if (!next.done) return controller.enqueue(encoder.encode(next.value));
      finish();
      if (live.format === "json" || !(failed || closing.aborted)) controller.close();
      // End with an error. After a clean end the SDK reconnects only if the run is still going, and another process may
      // have ended it.
      else if (outgoing === undefined) controller.error(new Error("The stream was cut short. Join the run again."));
      // Node's adapter would print that error for each client.
      else outgoing.destroy();
    },
    cancel: leave,
  });
  // A client that left before the response began never cancels its body.
  onAbort(request.signal, leave);
  const headers = { "content-type": type, "cache-control": "no-store", "x-accel-buffering": "no", ...live.headers };
  return new Response(body, { headers });
}
