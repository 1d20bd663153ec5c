import { checkOptions, GraphValueError } from "@pawl/base";
import {
  ChunkQueue,
  type EventEncoding,
  encodeEvents,
  type RunStream,
  type StreamEvent,
  type StreamEventFilters,
  type StreamEventsCall,
  toEventData,
  toRunStream,
} from "@pawl/graph";
import { EventHandler } from "./event-handler.ts";

const FILTERS = ["includeNames", "includeTypes", "includeTags", "excludeNames", "excludeTypes", "excludeTags"];

const ENCODING: EventEncoding<StreamEvent> = {
  item: (event) => ({ event: "data", data: toEventData(event) }),
  end: { event: "end" },
};

function checkFilters(filters: StreamEventFilters): void {
  checkOptions(filters, FILTERS, "The third argument of streamEvents");
  for (const [name, list] of Object.entries(filters)) {
    if (list !== undefined && !Array.isArray(list))
      throw new GraphValueError("INVALID_OPTION", `${name} must be a list.`);
  }
}

/** Runs a graph, and yields the events that LangChain's callbacks receive. */
export function streamEventsV2({ start, options, filters = {} }: StreamEventsCall): ReadableStream<unknown> {
  checkFilters(filters);
  const misplaced = FILTERS.find((name) => name in options);
  if (misplaced !== undefined) {
    throw new GraphValueError("INVALID_OPTION", `${misplaced} belongs in the third argument of streamEvents.`);
  }
  const queue = new ChunkQueue<StreamEvent>();
  const handler = new EventHandler(filters, (event) => queue.push(event));
  const leaving = new AbortController();
  const started = start({ callbacks: [handler] });

  async function read(): Promise<void> {
    for await (const chunk of await started) {
      handler.addChunk(chunk);
      await queue.ready(leaving.signal);
    }
    handler.finish();
  }

  const events = toRunStream(queue, read(), async () => {
    leaving.abort();
    await (await started.catch(() => undefined))?.return();
  }) as RunStream<StreamEvent>;
  return options.encoding === undefined ? events : encodeEvents(events, ENCODING);
}
