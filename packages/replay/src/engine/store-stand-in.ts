import { fieldsOf } from "@pawl/base";
import { fromExchangeText, type Operation, toExchangeText } from "@pawl/graph";
import { findMismatch } from "../compare/mismatch.ts";
import type { Playback } from "./playback.ts";
import { outside } from "./sandbox.ts";

/** A read without the start of its namespace, under which a server keeps each user's items. */
function withLastLabels(read: object, count: number): object {
  const { namespace, namespacePrefix, refreshTtl: _, ...rest } = fieldsOf(read);
  const labels = (namespace ?? namespacePrefix ?? []) as string[];
  return { ...rest, labels: labels.slice(Math.max(0, labels.length - count)) };
}

async function standInForRead(playback: Playback, read: Operation): Promise<unknown> {
  const { namespace, namespacePrefix } = fieldsOf(read);
  const count = ((namespace ?? namespacePrefix ?? []) as string[]).length;
  const today = withLastLabels(fromExchangeText(toExchangeText(read)) as object, count);
  const held = playback.unused("store").find(({ exchange }) => {
    const saved = fromExchangeText(playback.hidden.reveal(exchange.request?.[0] as string)) as object;
    return !findMismatch(withLastLabels(saved, count), today, { ...playback.tolerance, placeholders: true });
  });
  if (held !== undefined) {
    playback.used.add(held);
    return fromExchangeText(playback.reveal(held.exchange.reply as string));
  }
  const { store } = playback.session.options;
  if (store === undefined) playback.cannot("It makes a read of the store that the thread has not saved. Give a store.");
  return (await outside(() => store.batch([{ ...read, refreshTtl: false } as Operation])))[0];
}

/** Gives each read what it got, and drops each write. */
export const standInForStore = (playback: Playback, operations: readonly Operation[]): Promise<unknown[]> =>
  Promise.all(operations.map((operation) => ("value" in operation ? undefined : standInForRead(playback, operation))));
