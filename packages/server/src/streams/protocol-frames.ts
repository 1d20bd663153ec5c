import { isPlainObject } from "@pawl/base";
import { EventPlayer, type Frame, INTERRUPT, type Interrupt, ProtocolListener, type RunEvent } from "@pawl/graph";
import type { LogEntry, Needs } from "../events/read-events.ts";
import type { RunEnd } from "../events/run-end.ts";
import { IDS_PER_LINE } from "../tables/event-log.ts";
import type { RunRecord } from "../tables/runs.ts";

/** An event of a thread's stream in the newer protocol. */
export type ThreadEvent = Frame & { event_id: string; seq: number };

/** One log line may become a whole message with many blocks, so each id gets this many sequence numbers. */
export const SEQS_PER_ID = 100;

/** The last of a line's numbers are for the end of its run. */
const SEQS_FOR_END = 10;

/** Turns the entries of one run's log, from its first, into events that are the same whenever they are made. */
export class ProtocolFrames {
  readonly #run: RunRecord;
  readonly #requested = new Set<string>();
  #player = this.#newPlayer();
  #made: ThreadEvent[] = [];
  #seq: number;
  #count = 0;
  #lastId = 0;
  #time: number;
  #started = false;
  #answered = false;
  #paused = false;

  /** `seq` is that of the thread's last event before the run. */
  constructor(run: RunRecord, seq: number) {
    this.#run = run;
    this.#seq = seq;
    this.#time = run.createdAt;
  }

  readonly needs: Needs = (type) => this.#player.needs(type);

  add(entry: LogEntry): ThreadEvent[] {
    this.#made = [];
    this.#lastId = entry.id;
    this.#count = 0;
    // What format 3 stored cannot be shown in this protocol.
    if (!("event" in entry)) return [];
    const { event } = entry;
    this.#seq = (entry.id - IDS_PER_LINE) * SEQS_PER_ID;
    this.#time = Math.floor(event.time);
    this.#start();
    if (event.ns.length === 0) this.#followRoot(event);
    this.#player.play(event);
    return this.#made;
  }

  /** The root's last event, which is the only sign that the run has ended. */
  end({ failure, status, lastEventId = this.#lastId }: RunEnd): ThreadEvent[] {
    this.#made = [];
    if (failure?.code === "EVENTS_EXPIRED" && !this.#started) return [];
    this.#seq = Math.max(this.#seq, lastEventId * SEQS_PER_ID - SEQS_FOR_END);
    this.#start();
    const stopped = status === "interrupted" || failure?.code === "RUN_REMOVED";
    if (failure !== undefined && !stopped) this.#lifecycle("failed", { error: failure.message });
    else this.#lifecycle(stopped || this.#paused ? "interrupted" : "completed");
    return this.#made;
  }

  #start(): void {
    if (!this.#started) this.#lifecycle("running");
    this.#started = true;
  }

  #followRoot(event: RunEvent): void {
    // Each attempt has a start of its own.
    if (event.type === "run:start") this.#player = this.#newPlayer();
    if (event.type === "run:end") this.#paused = event.status === "paused";
    if (event.type !== "position" || this.#answered) return;
    this.#answered = true;
    const mine = event.log.flatMap((record) =>
      record.kind === "resumed" && record.runId === event.runId ? record : [],
    );
    const ids = mine.flatMap(({ answers }) => Object.keys(answers));
    if (ids.length > 0) this.#send("input.answered", [], { interrupt_ids: ids });
  }

  #newPlayer(): EventPlayer {
    return new EventPlayer(new ProtocolListener((frame) => this.#take(frame)));
  }

  /** Interrupts have a channel of their own, and are no part of `values`. */
  #take({ method, params: { namespace, data, node } }: Frame): void {
    if (method !== "values" || !isPlainObject(data) || !(INTERRUPT in data)) this.#send(method, namespace, data, node);
    else {
      for (const { id, value } of data[INTERRUPT] as Interrupt[]) {
        if (!this.#requested.has(id)) this.#send("input.requested", namespace, { interrupt_id: id, payload: value });
        this.#requested.add(id);
      }
    }
  }

  #lifecycle(event: string, more?: object): void {
    // The SDK finds where a run starts by an id of this form.
    this.#send(
      "lifecycle",
      [],
      { event, graph_name: this.#run.graphId, ...more },
      undefined,
      `synth:${this.#run.id}:${event}`,
    );
  }

  #send(method: string, namespace: Frame["params"]["namespace"], data: unknown, node?: string, id?: string): void {
    if (++this.#count < IDS_PER_LINE * SEQS_PER_ID - SEQS_FOR_END) this.#seq++;
    const params = { namespace, timestamp: this.#time, ...(node !== undefined && { node }), data };
    const event_id = id ?? `${this.#run.id}:${this.#lastId}:${this.#count}`;
    this.#made.push({ type: "event", event_id, seq: this.#seq, method, params });
  }
}
