import { newId } from "@pawl/base";
import type { Sql } from "@pawl/storage";
import { LocalWakeups, type Topic } from "../wakeups.ts";

/** Wake-ups that reach every process of a database through NOTIFY. The next poll covers any that is lost. */
export class PostgresWakeups extends LocalWakeups {
  readonly #db: Sql;
  readonly channel: { name: string; prefix: string };
  readonly #sender = newId();
  readonly #unsent = new Set<Topic>();
  #sending: Promise<unknown> = Promise.resolve();

  constructor(db: Sql, channel: string) {
    super();
    this.#db = db;
    this.channel = { name: channel, prefix: `${this.#sender} ` };
  }

  /**
   * Notify in a separate statement, because PostgreSQL serialises all commits that notify, including their disk flush.
   */
  override notify(topic: Topic): void {
    this.wake(topic);
    if (this.#unsent.size === 0) this.#sending = this.#sending.then(() => this.#send()).catch(() => undefined);
    this.#unsent.add(topic);
  }

  /** Takes the payload of a notification on the channel. */
  hear(payload: string): void {
    const [sender, topic] = payload.split(" ");
    if (sender !== this.#sender) this.wake(topic as Topic);
  }

  override async close(): Promise<void> {
    super.close();
    await this.#sending;
  }

  #send(): Promise<unknown> {
    const payloads = JSON.stringify(Array.from(this.#unsent, (topic) => `${this.#sender} ${topic}`));
    this.#unsent.clear();
    const text = "select pg_notify($1, payload) from json_array_elements_text($2::json) as payload";
    return this.#db.query(text, [this.channel.name, payloads]);
  }
}
