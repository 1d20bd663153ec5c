import { PawlError } from "@pawl/base";
import type { InboxItem } from "@pawl/graph";
import type { Codec } from "@pawl/storage";

/** The most signals and steered messages that may wait in one thread's inbox. */
const MAX_INBOX_ITEMS = 1000;

/** The most characters that their payloads may have together, as they are stored. */
const MAX_INBOX_SIZE = 20_000_000;

/** A thread's inbox has no room for an item, which was not sent. */
export class InboxFullError extends PawlError {
  override name = "InboxFullError";

  constructor(threadId: string) {
    const limits = `${MAX_INBOX_ITEMS} signals and steered messages, of ${MAX_INBOX_SIZE / 1e6} MB together`;
    super(
      "INBOX_FULL",
      `The inbox of thread ${JSON.stringify(threadId)} has no room for this. It holds up to ${limits}.`,
    );
  }
}

/** An item as a saver keeps it. */
export type StoredItem = Omit<InboxItem, "payload"> & { readonly body: string };

/** Throws if the payload cannot be stored. */
export const storeItem = (codec: Codec, { payload, ...item }: InboxItem): StoredItem => ({
  ...item,
  body: codec.encode(payload),
});

/** Undoes `storeItem`. */
export const restoreItem = (codec: Codec, { key, name, id, sentAt, body }: StoredItem): InboxItem => ({
  key,
  name,
  id,
  sentAt,
  payload: codec.decode(body),
});

/** Refuses an item that does not fit beside those that are waiting. */
export function checkRoom(threadId: string, waiting: { count: number; size: number }, { body }: StoredItem): void {
  if (waiting.count >= MAX_INBOX_ITEMS || waiting.size + body.length > MAX_INBOX_SIZE)
    throw new InboxFullError(threadId);
}
