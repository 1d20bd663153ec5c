import { Client } from "@langchain/langgraph-sdk";
import type { PawlProcess } from "./pawl-process.ts";
import { until } from "./until.ts";

/** With `trace` these are all of a run's events, so their ids must have no gap. */
const MODES = ["values", "updates", "messages-tuple", "trace"] as never;

/** A client leaves a stream after this many events, and comes back through another server. */
const EVENTS_A_VISIT = 15;

/** A run that a server accepted, and what its client has heard of it. */
export interface Accepted {
  order: string;
  threadId: string;
  runId: string;
  heard: { id: number; event: string; data: unknown }[];
}

/** The SDK's clients, behind a stand-in for a load balancer that takes the live servers in turn. */
export class Customers {
  readonly accepted: Accepted[] = [];
  /** Orders whose request got no answer, which may or may not have been recorded. */
  readonly unanswered = new Set<string>();
  rejoins = 0;
  readonly #servers: () => PawlProcess[];
  #requests = 0;
  #orders = 0;

  constructor(servers: () => PawlProcess[]) {
    this.#servers = servers;
  }

  url(): string {
    const servers = this.#servers();
    return (servers[this.#requests++ % servers.length] as PawlProcess).url;
  }

  client(): Client {
    return new Client({ apiUrl: this.url(), apiKey: null, callerOptions: { maxRetries: 0 } });
  }

  /** Places orders until one is accepted. */
  async order(threadId: string, kind: "order" | "held"): Promise<Accepted> {
    const run = await until(`a run is accepted on ${threadId}`, async (): Promise<Accepted> => {
      const order = `${kind}-${++this.#orders}`;
      this.unanswered.add(order);
      const payload = { input: { messages: order }, metadata: { order }, streamMode: MODES };
      const { run_id } = await this.client().runs.create(threadId, "payer", { ...payload, ifNotExists: "create" });
      this.unanswered.delete(order);
      return { order, threadId, runId: run_id, heard: [] };
    });
    this.accepted.push(run);
    return run;
  }

  /** Streams a run to its end. It trusts a stream that ends without an error, as an application would. */
  async follow({ threadId, runId, heard }: Accepted): Promise<void> {
    await until(`the stream of run ${runId} ends`, async () => {
      if (heard.length > 0) this.rejoins++;
      const leaving = new AbortController();
      const options = { lastEventId: heard.at(-1)?.id.toString(), maxReconnectAttempts: 0, signal: leaving.signal };
      let count = 0;
      for await (const { id, event, data } of this.client().runs.joinStream(threadId, runId, options)) {
        heard.push({ id: Number(id), event, data });
        if (++count < EVENTS_A_VISIT) continue;
        leaving.abort();
        return false;
      }
      return true;
    });
  }
}
