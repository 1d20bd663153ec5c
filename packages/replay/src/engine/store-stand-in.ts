import { fieldsOf } from "@pawl/base";
import { fromExchangeText, type Operation, toExchangeText } from "@pawl/graph";
import { findMismatch } from "../compare/mismatch.ts";
import type { HeldExchange } from "../thread/saved-exchanges.ts";
import type { Playback } from "./playback.ts";
import { outsideSandbox } from "./sandbox.ts";

/** A request without the start of its namespace, under which a server keeps each user's items. */
function withLastLabels(request: object, count: number): object {
  const { namespace, namespacePrefix, refreshTtl: _, ...rest } = fieldsOf(request);
  const labels = (namespace ?? namespacePrefix ?? []) as string[];
  return { ...rest, labels: labels.slice(Math.max(0, labels.length - count)) };
}

/** The first unused exchange with this request. That of a read has a reply, and that of a write has none. */
function savedFor(playback: Playback, request: object, kind: "read" | "write"): HeldExchange | undefined {
  const { namespace, namespacePrefix } = fieldsOf(request);
  const count = ((namespace ?? namespacePrefix ?? []) as string[]).length;
  const today = withLastLabels(fromExchangeText(toExchangeText(request)) as object, count);
  return playback.unused("store").find(({ exchange }) => {
    if ((exchange.reply === undefined) !== (kind === "write")) return false;
    const saved = fromExchangeText(playback.hidden.reveal(exchange.request?.[0] as string)) as object;
    return !findMismatch(withLastLabels(saved, count), today, { ...playback.tolerance, placeholders: true });
  });
}

async function standInForRead(playback: Playback, read: Operation): Promise<unknown> {
  const held = savedFor(playback, read, "read");
  if (held !== undefined) {
    playback.used.add(held);
    return fromExchangeText(playback.reveal(held.exchange.reply as string));
  }
  const { store } = playback.session.options;
  if (store === undefined) playback.cannot("It makes a read of the store that the thread has not saved. Give a store.");
  return (await outsideSandbox(() => store.batch([{ ...read, refreshTtl: false } as Operation])))[0];
}

/** Throws what a batch threw for its conditional writes, if it did. */
function standInForConditions(playback: Playback, operations: readonly Operation[]): void {
  let failed: HeldExchange | undefined;
  for (const operation of operations) {
    if (!("value" in operation) || operation.options?.ifVersion === undefined) continue;
    const { namespace, key } = operation;
    const held = savedFor(playback, { namespace, key, ifVersion: operation.options.ifVersion }, "write");
    if (held !== undefined) playback.used.add(held);
    if (held?.exchange.error !== undefined) failed ??= held;
  }
  if (failed !== undefined) playback.rethrow(failed);
}

/** Gives each read what it got, and drops each write. A conditional write that failed fails again. */
export async function standInForStore(playback: Playback, operations: readonly Operation[]): Promise<unknown[]> {
  standInForConditions(playback, operations);
  return Promise.all(
    operations.map((operation) => ("value" in operation ? undefined : standInForRead(playback, operation))),
  );
}
