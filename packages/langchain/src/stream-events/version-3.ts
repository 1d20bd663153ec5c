import { GraphValueError, type Loose, onAbort } from "@pawl/base";
import {
  describeError,
  type EventEncoding,
  encodeEvents,
  eventName,
  type GraphRunStream,
  type ProtocolEvent,
  ProtocolListener,
  type StreamEventsCall,
  toEventData,
} from "@pawl/graph";
import { RunLog } from "./run-log.ts";
import { viewsOf } from "./run-views.ts";

const ENCODING: EventEncoding<ProtocolEvent> = {
  item: ({ method, params }) => ({ event: eventName(method, params.namespace), data: toEventData(params.data ?? {}) }),
  error: (error) => ({ event: "error", data: toEventData({ message: describeError(error).message }) }),
};

/** Adds the transformers to the log, and gives the views that have their projections. */
function withTransformers(log: RunLog, factories: StreamEventsCall["transformers"]): GraphRunStream {
  const extensions: Loose = {};
  const views = viewsOf(log, [], 0, extensions);
  for (const factory of factories) {
    const transformer = typeof factory === "function" ? factory() : undefined;
    if (typeof transformer?.init !== "function" || typeof transformer.process !== "function") {
      throw new GraphValueError("INVALID_OPTION", "Each of transformers is a function that returns { init, process }.");
    }
    const projection = Object.getOwnPropertyDescriptors(log.add(transformer));
    Object.defineProperties(transformer.__native ? views : extensions, projection);
  }
  return views;
}

/** Starts a run, and gives its events in LangGraph's protocol, with the views of them. */
export async function streamEventsV3({ start, options, filters, transformers }: StreamEventsCall): Promise<unknown> {
  if (filters !== undefined) {
    throw new GraphValueError("INVALID_OPTION", "Only version 2 of streamEvents has filters. Use a transformer.");
  }
  const log = new RunLog();
  const views = withTransformers(log, transformers);
  const listener = new ProtocolListener((frame) => log.push(frame));
  log.announce("running");
  const unfollow = onAbort(options.signal, views.abort);

  async function run(): Promise<void> {
    // No mode is asked for, so the stream yields nothing, and only ends or fails.
    for await (const _chunk of await start({ listeners: [listener], streamMode: [], signal: views.signal }));
    await log.close();
  }

  run()
    .catch((error: unknown) => log.fail(error))
    .finally(unfollow);
  if (options.encoding === undefined) return views;
  const events = log.kept.iterate();
  const leave = async (): Promise<IteratorResult<ProtocolEvent>> => {
    if (!log.all.done) views.abort();
    return { done: true, value: undefined };
  };
  return encodeEvents({ next: () => events.next(), return: leave }, ENCODING);
}
