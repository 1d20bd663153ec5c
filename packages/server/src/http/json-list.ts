import { setImmediate } from "node:timers/promises";
import type { Backend } from "../backend/backend.ts";
import { toJson } from "../protocol/json.ts";
import { type Connection, liveResponse } from "./live-response.ts";

/** How many characters of a list are gathered before they are sent. */
const PIECE_LENGTH = 256 * 1024;

/**
 * Responds with a JSON list whose items are read only as fast as the client takes them. An error in the first piece
 * gets its own status. After a later error the list is left unclosed, so that no client mistakes it for complete.
 */
export async function jsonList(
  { closing, settings }: Backend,
  items: AsyncIterable<unknown>,
  connection: Connection,
): Promise<Response> {
  const iterator = items[Symbol.asyncIterator]();
  let count = 0;
  let complete = false;

  async function nextPiece(): Promise<string> {
    let piece = count === 0 ? "[" : "";
    while (piece.length < PIECE_LENGTH) {
      const { done, value } = await iterator.next();
      if (done) {
        complete = true;
        return `${piece}]`;
      }
      piece += (count++ === 0 ? "" : ",") + toJson(value);
    }
    return piece;
  }

  const first = await nextPiece();
  if (complete) return new Response(first, { headers: { "content-type": "application/json" } });

  async function* pieces(signal: AbortSignal): AsyncGenerator<string> {
    yield first;
    while (!complete && !signal.aborted) {
      // SQLite calls are synchronous, so yield, or a long list would block other requests.
      await setImmediate();
      yield await nextPiece();
    }
  }
  const live = { format: "json", headers: {}, pieces, onLeft: undefined } as const;
  return liveResponse(live, connection, closing, settings.onError);
}
