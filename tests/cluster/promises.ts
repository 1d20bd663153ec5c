import assert from "node:assert/strict";
import type { Evidence, FinalThread } from "./evidence.ts";
import { AT_ONCE, answerTo, invoicesOf } from "./orders.ts";

function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): (key: unknown) => T[] {
  const groups = new Map<unknown, T[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return (key) => groups.get(key) ?? [];
}

const receiptsOf = (recorded: Set<string>) => groupBy(recorded, (receipt) => receipt.split(" ")[1]);

const isEnding = (status: string): boolean => status !== "running" && status !== "pending";

const texts = (messages: { type: string; content: string }[]): string[] =>
  messages.map(({ type, content }) => `${type}: ${content}`);

type Shown = Pick<FinalThread, "messages"> | undefined;

function endsOnce({ accepted, unanswered, threads, transitions, jobsLeft }: Evidence): void {
  const runs = threads.flatMap((thread) => thread.runs);
  const answered = runs.filter(({ order }) => !unanswered.has(order)).map(({ runId }) => runId);
  assert.deepEqual(answered.sort(), accepted.map(({ runId }) => runId).sort(), "Runs were lost or made up.");
  const historyOf = groupBy(transitions, ({ id }) => id);
  for (const { runId, status } of runs) {
    const history = historyOf(runId).map((transition) => transition.status);
    assert.deepEqual([status, ...history.slice(history.findIndex(isEnding))], ["success", "success"], `Run ${runId}`);
  }
  assert.equal(jobsLeft, 0, "Jobs are left in the queue.");
}

function rightState({ threads, recorded }: Evidence): void {
  const receipts = receiptsOf(recorded);
  for (const { id, status, runs, messages } of threads) {
    const expected: string[] = [];
    for (const { order } of runs) {
      const calls = invoicesOf(order).flatMap((invoice, nth) => [
        ...(nth % AT_ONCE === 0 ? ["ai: "] : []),
        `tool: ${receipts(invoice)}`,
      ]);
      expected.push(`human: ${order}`, ...calls, `ai: ${answerTo(order, expected.length)}`);
    }
    assert.deepEqual({ id, status, messages: texts(messages) }, { id, status: "idle", messages: expected });
  }
}

function inOrder({ accepted, unanswered, threads, transitions }: Evidence): void {
  const acceptedOn = groupBy(accepted, ({ threadId }) => threadId);
  const transitionsOn = groupBy(transitions, ({ thread_id }) => thread_id);
  for (const { id, runs } of threads) {
    const answered = runs.map(({ order }) => order).filter((order) => !unanswered.has(order));
    assert.deepEqual(
      answered,
      acceptedOn(id).map(({ order }) => order),
    );
    let turn = 1;
    for (const { position, status } of transitionsOn(id)) {
      assert.equal(position, turn, `Run ${position} of ${id} became ${status} in the turn of run ${turn}.`);
      if (isEnding(status)) turn++;
    }
  }
}

/** The recorded call must be that of the last attempt to make it. One of a replaced worker would not be. */
function noRepeats({ threads, calls, recorded }: Evidence): void {
  const receipts = receiptsOf(recorded);
  const callsFor = groupBy(calls, ({ invoice }) => invoice);
  const invoices = threads.flatMap(({ runs }) => runs.flatMap(({ order }) => invoicesOf(order)));
  for (const invoice of invoices) {
    const made = callsFor(invoice).sort((a, b) => a.attempt - b.attempt);
    assert.deepEqual(receipts(invoice), [made.at(-1)?.receipt], `${invoice} has another record than of its last call.`);
    assert.equal(new Set(made.map(({ attempt }) => attempt)).size, made.length, `An attempt paid ${invoice} twice.`);
    assert.equal(new Set(made.map(({ key }) => key)).size, 1, `${invoice} was paid under two idempotency keys.`);
  }
  assert.equal(new Set(calls.map(({ key }) => key)).size, invoices.length, "Two invoices share an idempotency key.");
}

function noEventMissed({ accepted, logged, gaps, threads }: Evidence): void {
  const threadsNamed = groupBy(threads, ({ id }) => id);
  for (const { runId, threadId, order, heard } of accepted) {
    const [first, ...events] = heard;
    assert.equal(first?.event, "metadata");
    assert.deepEqual(events, logged.get(runId), `The client of run ${runId} heard something other than its log.`);
    assert(!gaps.has(runId), `The log of run ${runId} has a gap.`);
    const final = texts(threadsNamed(threadId)[0]?.messages ?? []);
    const end = final.findIndex((text) => text.startsWith(`ai: Paid ${order} `));
    const last = events.findLast(({ event }) => event === "values")?.data as Shown;
    assert.deepEqual(texts(last?.messages ?? []), final.slice(0, end + 1), `Run ${runId} did not show its last state.`);
    const updates = events.filter(({ event }) => event === "updates").map(({ data }) => data as Record<string, Shown>);
    const added = updates.flatMap(({ agent, tools }) => texts((agent ?? tools)?.messages ?? []));
    const own = final.slice(final.indexOf(`human: ${order}`) + 1, end + 1);
    assert.deepEqual(added, own, `The updates of run ${runId} do not add up to what it did.`);
  }
}

function migratesOnce({ threads, versions }: Evidence): void {
  const versionsOf = groupBy(versions, ({ id }) => id);
  for (const { id, migrated = 0 } of threads) {
    const saved = versionsOf(id).map(({ version }) => version);
    assert.deepEqual(saved, saved.toSorted(), `Older code saved to ${id} after newer code.`);
    assert.equal(migrated, new Set(saved).size - 1, `${id} was migrated ${migrated} times.`);
  }
  assert(
    threads.some(({ migrated }) => migrated === 1),
    "No thread was migrated.",
  );
}

/** What a cluster promises. Each check throws at the first breach. */
export const PROMISES: Record<string, (evidence: Evidence) => void> = {
  "Every accepted run ended exactly once": endsOnce,
  "Every thread has the right state": rightState,
  "Each thread's runs went in order, one at a time": inOrder,
  "No recorded tool call ran again, and no replaced worker recorded one": noRepeats,
  "No rejoining client missed or repeated an event": noEventMissed,
  "Each thread migrated at most once, and older code then left it alone": migratesOnce,
};
