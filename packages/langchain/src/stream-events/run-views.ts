import type { Loose } from "@pawl/base";
import {
  type GraphRunStream,
  INTERRUPT,
  type Interrupt,
  type LifecycleEntry,
  type ProtocolEvent,
  type SubgraphRunStream,
  WAITING,
  type Waiting,
} from "@pawl/graph";
import { createMessagesTransformer, isWithin } from "./message-stream.ts";
import type { RunLog } from "./run-log.ts";

const iterable = <Item>(items: () => AsyncIterator<Item>): AsyncIterable<Item> => ({ [Symbol.asyncIterator]: items });

const ENDS = ["completed", "failed", "interrupted"];

/** The views of one namespace of a run, whose first event is at `from` in the log. */
export function viewsOf(log: RunLog, path: string[], from: number, extensions: Loose): GraphRunStream {
  const isHere = ({ params }: ProtocolEvent, depth = 0): boolean => params.namespace.length === path.length + depth;

  /** With their places in the log. The run's own go on until the log is closed, as transformers may add some. */
  async function* events(): AsyncGenerator<[event: ProtocolEvent, index: number]> {
    let index = from - 1;
    for await (const event of log.all.iterate(from)) {
      index++;
      if (!isWithin(event.params.namespace, path)) continue;
      yield [event, index];
      const status = path.length > 0 && event.method === "lifecycle" && isHere(event) && event.params.data.event;
      if (status === "failed") throw await log.errorOf(path);
      if (ENDS.includes(status)) return;
    }
  }

  async function* values(): AsyncGenerator<Loose> {
    for await (const [event] of events()) if (event.method === "values" && isHere(event)) yield event.params.data;
  }

  async function lastValues(): Promise<Loose> {
    let state: Loose | undefined;
    let open: Interrupt[] | undefined;
    let waiting: Waiting | undefined;
    for await (const [event] of events()) {
      if (!isHere(event)) continue;
      const { data } = event.params;
      if (event.method === "updates" && data.node === WAITING) waiting = data.values;
      if (event.method !== "values") continue;
      if (data?.[INTERRUPT] === undefined) state = data;
      else open = [...(open ?? []), ...data[INTERRUPT]];
    }
    if (waiting !== undefined) return { ...state, [INTERRUPT]: open ?? [], [WAITING]: waiting };
    return (open === undefined ? state : { ...state, [INTERRUPT]: open }) as Loose;
  }

  async function* lifecycle(): AsyncGenerator<LifecycleEntry> {
    for await (const [{ method, params }] of events()) {
      if (method === "lifecycle") yield { namespace: params.namespace, timestamp: params.timestamp, ...params.data };
    }
  }

  async function* subgraphs(): AsyncGenerator<SubgraphRunStream> {
    for await (const [event, index] of events()) {
      const { namespace, data } = event.params;
      if (event.method !== "lifecycle" || !isHere(event, 1) || data.event !== "started") continue;
      yield Object.assign(viewsOf(log, namespace, index, {}), { name: data.graph_name });
    }
  }

  function messagesFrom(node?: string): GraphRunStream["messages"] {
    const transformer = createMessagesTransformer(path, node);
    async function feed(): Promise<void> {
      for await (const [event] of events()) transformer.process(event);
    }
    feed().then(transformer.finalize, transformer.fail);
    return transformer.init().messages;
  }

  let output: Promise<Loose> | undefined;
  let messages: GraphRunStream["messages"] | undefined;
  const views: GraphRunStream = {
    path,
    extensions,
    async *[Symbol.asyncIterator]() {
      if (path.length === 0) yield* log.kept;
      else for await (const [event] of events()) if (log.isKept(event)) yield event;
    },
    // biome-ignore lint/suspicious/noThenProperty: awaiting gives the last state.
    values: { ...iterable(values), then: (resolve, reject) => views.output.then(resolve, reject) },
    get output() {
      output ??= lastValues();
      // A reader that takes it and then fails in a loop over the same run must not also get an unhandled rejection.
      output.catch(() => undefined);
      return output;
    },
    get messages() {
      messages ??= messagesFrom();
      return messages;
    },
    messagesFrom,
    subgraphs: iterable(subgraphs),
    lifecycle: iterable(lifecycle),
    get interrupted() {
      return log.interrupts !== undefined;
    },
    get interrupts() {
      return [...(log.interrupts?.values() ?? [])];
    },
    abort: (reason) => log.controller.abort(reason),
    signal: log.controller.signal,
  };
  return views;
}
