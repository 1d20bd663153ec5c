import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import type { Customers } from "./customers.ts";
import type { Entry } from "./deliveries.ts";
import { until } from "./until.ts";

const MESSAGES = ["1", "2", "3", "4", "5", "6", "7"];

/** The first payment and the second, in euros. */
const PAYMENTS = [3, 40];

interface Values {
  log: Entry[];
  messages: { type: string; content: string }[];
}

/** A thread that has waited, as a client finds it at the end. */
export interface Waited {
  id: string;
  values: Values;
  /** Oldest first. */
  runs: { woken_by: string | null; status: string }[];
}

/** All that the threads which wait leave behind. */
export interface WaitingEvidence {
  deliveries: Waited[];
  chats: Waited[];
}

/** Clients of the graphs that wait. They send again whatever gets no answer, and each signal twice in any case. */
export class Waiters {
  readonly #customers: Customers;
  readonly #deliveries: string[] = [];
  readonly #chats: string[] = [];
  /** Deliveries that get their second payment only during the deploy. */
  readonly #unpaid: string[] = [];
  readonly #size: number;

  /** `size` is how many threads of each kind meet each fault. */
  constructor(customers: Customers, size: number) {
    this.#size = size;
    this.#customers = customers;
  }

  /** Lets a fault strike while threads are being woken, sent signals and steered. */
  async meet(strike: () => Promise<unknown>, isDeploy: boolean): Promise<void> {
    const [paid, held] = await Promise.all([this.#order(this.#size), this.#order(this.#size)]);
    const old = isDeploy ? this.#unpaid.splice(0) : [];
    await this.#pay(held, 0);
    this.#unpaid.push(...held);
    const payments = this.#pay(paid, 0).then(() => this.#pay([...paid, ...old], 1));
    const sent = Promise.all([this.#chat(this.#size), payments]);
    await this.#when(held[0] as string, ({ log }) => log.length > 0);
    await Promise.all([sent, strike()]);
  }

  #send(threadId: string, route: "signals" | "steer", body: object): Promise<boolean> {
    const init = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
    return until(`${threadId} takes ${init.body}`, async () => {
      const response = await fetch(`${this.#customers.url()}/threads/${threadId}/${route}`, init);
      await response.text();
      return response.ok;
    });
  }

  /** Starts deliveries, and gives their threads once they wait for the first payment. No fault may be under way. */
  #order(count: number): Promise<string[]> {
    return Promise.all(
      Array.from({ length: count }, async () => {
        const id = `delivery-${this.#deliveries.length}`;
        this.#deliveries.push(id);
        await this.#customers.client().runs.wait(id, "delivery", { input: { log: [] }, ifNotExists: "create" });
        return id;
      }),
    );
  }

  /** Sends the first payment, or the second, to one thread after another. */
  async #pay(threadIds: string[], nth: number): Promise<void> {
    for (const id of threadIds) {
      const signal = { name: "payment", payload: PAYMENTS[nth], id: `payment-${nth}` };
      await Promise.all([this.#send(id, "signals", signal), this.#send(id, "signals", signal)]);
    }
  }

  /** Holds conversations by steering alone. */
  async #chat(count: number): Promise<void> {
    const chats = Array.from({ length: count }, async (_, nth) => {
      const threadId = `chat-${this.#chats.length}`;
      this.#chats.push(threadId);
      const thread = { threadId, graphId: "concierge", ifExists: "do_nothing" } as const;
      await until(`${threadId} is made`, () => this.#customers.client().threads.create(thread));
      for (const message of MESSAGES) {
        await this.#send(threadId, "steer", { message, id: message });
        await delay(50 + 250 * (nth % 4));
      }
    });
    await Promise.all(chats);
  }

  async #when(id: string, isThere: (values: Values) => boolean): Promise<Waited> {
    const { values } = await until(`${id} goes on`, async () => {
      const thread = await this.#customers.client().threads.get<Values>(id);
      if (thread.status !== "busy" && isThere(thread.values)) return thread;
      throw new Error(JSON.stringify([thread, await this.#customers.client().runs.list(id)]));
    });
    const runs = await until(`${id} lists its runs`, () => this.#customers.client().runs.list(id, { limit: 1000 }));
    return { id, values, runs: runs.reverse() as unknown as Waited["runs"] };
  }

  /** Waits until every thread has ended. One whose wake or message was lost never does, which fails the run. */
  async gather(): Promise<WaitingEvidence> {
    await this.#pay(this.#unpaid.splice(0), 1);
    const evidence: WaitingEvidence = { deliveries: [], chats: [] };
    for (const id of this.#deliveries) evidence.deliveries.push(await this.#when(id, ({ log }) => log.length >= 4));
    const isOver = ({ messages }: Values): boolean => messages.at(-1)?.content === `Heard ${MESSAGES.at(-1)}`;
    for (const id of this.#chats) evidence.chats.push(await this.#when(id, isOver));
    return evidence;
  }
}

const count = (runs: Waited["runs"], cause: string | null): number =>
  runs.filter(({ woken_by }) => woken_by === cause).length;

function wokeOnce({ deliveries }: WaitingEvidence): void {
  for (const { id, values, runs } of deliveries) {
    const did = values.log.map((entry) => entry.did);
    assert.deepEqual([id, did], [id, ["paid 3 after 0", "expired", "slept", "paid 40 after 3"]]);
    assert.deepEqual([id, new Set(runs.map(({ status }) => status))], [id, new Set(["success"])]);
    // A wait that is over by the time that a run has saved it needs no wake.
    const isOnce = count(runs, null) === 1 && count(runs, "timer") <= 2 && count(runs, "signal") <= PAYMENTS.length;
    assert(isOnce, `${id} had the runs ${runs.map(({ woken_by }) => woken_by)}.`);
  }
  const all = deliveries.flatMap(({ runs }) => runs);
  assert(count(all, "timer") > 0 && count(all, "signal") > 0, "No thread was woken.");
}

function heardOnce({ chats }: WaitingEvidence): void {
  for (const { id, values, runs } of chats) {
    const heard = values.messages.filter(({ type }) => type === "human").map(({ content }) => content);
    assert.deepEqual([id, heard, new Set(runs.map(({ status }) => status))], [id, MESSAGES, new Set(["success"])]);
  }
}

function migratedOnce({ deliveries }: WaitingEvidence): void {
  const versionsOf = ({ values }: Waited): number[] => values.log.map(({ version }) => version);
  for (const thread of deliveries) {
    assert.deepEqual([thread.id, versionsOf(thread)], [thread.id, versionsOf(thread).sort()]);
  }
  assert(
    deliveries.some((thread) => new Set(versionsOf(thread)).size === 2),
    "No thread met both versions.",
  );
}

/** What a cluster promises of threads that wait. Each check throws at the first breach. */
export const WAITING_PROMISES: Record<string, (evidence: WaitingEvidence) => void> = {
  "Every signal, deadline and sleep ended its wait once, and no sleep ended early": wokeOnce,
  "Every steered message was heard once, in order": heardOnce,
  "Threads that waited across a rolling deploy went on in the new version, and never back": migratedOnce,
};
