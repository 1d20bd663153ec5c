import { isPromise, type Loose, now } from "@pawl/base";
import {
  describeError,
  type Frame,
  INTERRUPT,
  type Interrupt,
  type InterruptPayload,
  type ProtocolEvent,
  StreamChannel,
  type StreamTransformer,
  WAITING,
} from "@pawl/graph";

const frameOf = (method: string, namespace: string[], data: unknown): Frame => ({
  type: "event",
  method,
  params: { namespace, timestamp: now(), data },
});

/** The events of one run of `streamEvents` version 3, with the transformers that they pass through. */
export class RunLog {
  /** Every event, which the built-in views read. */
  readonly all = StreamChannel.local<ProtocolEvent>();
  /** Those that no transformer has dropped. */
  readonly kept = StreamChannel.local<ProtocolEvent>();
  readonly controller = new AbortController();
  /** By id. Undefined unless the run has paused. */
  interrupts: Map<string, InterruptPayload> | undefined;
  readonly #dropped = new WeakSet<ProtocolEvent>();
  readonly #transformers: StreamTransformer[] = [];
  readonly #channels: StreamChannel<unknown>[] = [];
  readonly #lastValues: [name: string, value: PromiseLike<unknown>][] = [];
  /** The namespace of the event that transformers are reading, which their channels' items get too. */
  #namespace: string[] = [];
  /** What a transformer threw. It fails the run. */
  #broken: { error: unknown } | undefined;

  /** Adds a transformer before the first event, and gives its projection. */
  add(transformer: StreamTransformer): Loose {
    this.#transformers.push(transformer);
    transformer.onRegister?.({ push: (_namespace, event) => this.push(event) });
    const projection = (transformer.init() ?? {}) as Loose;
    if (transformer.__native) return projection;
    for (const [name, value] of Object.entries(projection)) {
      if (StreamChannel.isInstance(value)) {
        this.#channels.push(value);
        if (value.channelName === undefined) continue;
        value._wire((item) => this.#append(frameOf(`custom:${value.channelName}`, this.#namespace, item), true));
      } else if (isPromise(value)) {
        // Whoever awaits it gets its error.
        Promise.resolve(value).catch(() => undefined);
        this.#lastValues.push([name, value]);
      }
    }
    return projection;
  }

  #append(frame: Frame, keep: boolean): void {
    const event = { ...frame, seq: this.kept.size };
    this.all.push(event);
    if (keep) this.kept.push(event);
    else this.#dropped.add(event);
  }

  isKept(event: ProtocolEvent): boolean {
    return !this.#dropped.has(event);
  }

  push(frame: Frame): void {
    const { namespace, data } = frame.params;
    const open: Interrupt[] | undefined =
      frame.method === "values" && namespace.length === 0 ? data?.[INTERRUPT] : undefined;
    const waits = frame.method === "updates" && namespace.length === 0 && data?.node === WAITING;
    if (open !== undefined || waits) this.interrupts ??= new Map();
    for (const { id, value } of open ?? []) this.interrupts?.set(id, { interruptId: id, payload: value });

    const outer = this.#namespace;
    this.#namespace = namespace;
    const event = { ...frame, seq: this.kept.size };
    let keep = true;
    try {
      if (this.#broken === undefined) for (const each of this.#transformers) keep = each.process(event) && keep;
    } catch (error) {
      this.#broken = { error };
      this.controller.abort(error);
    }
    this.#namespace = outer;
    // A transformer may exist to hide data, so once one has thrown no more events are passed on.
    if (this.#broken === undefined) this.#append(frame, keep);
  }

  /** Sends the run's own start or end. */
  announce(event: string, more?: object): void {
    this.push(frameOf("lifecycle", [], { event, graph_name: "root", ...more }));
  }

  /** What a namespace failed with: the run's error if that failed too, which is known only once it has ended. */
  async errorOf(path: string[]): Promise<unknown> {
    try {
      for await (const _event of this.all.iterate(this.all.size));
      return new Error(`${path.join("|")} failed.`);
    } catch (error) {
      return error;
    }
  }

  async close(): Promise<void> {
    this.announce(this.interrupts === undefined ? "completed" : "interrupted");
    if (this.#broken !== undefined) throw this.#broken.error;
    await Promise.all(this.#transformers.map((transformer) => transformer.finalize?.()));
    for (const channel of this.#channels) channel.close();
    this.all.close();
    const sendLast = async ([name, value]: [string, PromiseLike<unknown>]): Promise<void> =>
      this.#append(frameOf("custom", [], { name, payload: await value }), true);
    await Promise.allSettled(this.#lastValues.map(sendLast));
    this.kept.close();
  }

  fail(error: unknown): void {
    this.announce("failed", { error: describeError(error).message });
    for (const transformer of this.#transformers) {
      try {
        transformer.fail?.(error);
      } catch {
        // The readers get the run's error, which came first.
      }
    }
    for (const channel of [...this.#channels, this.all, this.kept]) channel.fail(error);
  }
}
