import { checkChoice, PawlError } from "@pawl/base";
import { CHUNK_ENCODING } from "../events/encoded-chunks.ts";
import type { RunEvent, RunListener } from "../events/run-event.ts";
import { encodeEvents } from "../events/server-sent-events.ts";
import { type StreamMode, VIEWS } from "../events/stream-modes.ts";
import { ChunkQueue } from "./chunk-queue.ts";
import { type ConfiguredGraph, ENCODINGS, type StreamOptions } from "./config.ts";
import { execute } from "./invoke.ts";
import { Run } from "./run.ts";
import { currentScope } from "./scope.ts";
import { linkedScope } from "./with-runtime.ts";

/** A run's chunks: an async iterator that is also a web stream. Leaving or cancelling it stops the run. */
export type RunStream<Chunk> = ReadableStream<Chunk> & {
  next(): Promise<IteratorResult<Chunk, undefined>>;
  return(): Promise<IteratorResult<Chunk, undefined>>;
};

/** The reason with which a run's signal aborts when its stream is left. */
class StreamLeft extends PawlError {
  override name = "AbortError";

  constructor() {
    super("STREAM_LEFT", "The run was stopped because its stream was left.");
  }
}

const MODES = Object.keys(VIEWS);

function chunkListener(
  streamMode: StreamMode | readonly StreamMode[],
  subgraphs: boolean,
  queue: ChunkQueue<unknown>,
  encoded: boolean,
): RunListener {
  const labelled = Array.isArray(streamMode);
  const chosen: readonly StreamMode[] = labelled ? streamMode : [streamMode];
  for (const mode of chosen) checkChoice("streamMode", mode, MODES);
  // Several modes show one event in a fixed order, whichever way they were listed.
  const order: StreamMode[] = ["updates", "values", "messages", "tools", "custom", "tasks", "checkpoints", "debug"];
  const modes = order.filter((mode) => chosen.includes(mode));
  return {
    wants: (type, nested) => (subgraphs || !nested || type === "custom") && modes.some((mode) => type in VIEWS[mode]),
    onEvent(event) {
      for (const mode of modes) {
        const view = VIEWS[mode][event.type] as ((event: RunEvent) => unknown) | undefined;
        const data = view?.(event);
        if (data === undefined) continue;
        if (encoded) queue.push([subgraphs ? event.ns : [], mode, data]);
        else if (subgraphs) queue.push(labelled ? [event.ns, mode, data] : [event.ns, data]);
        else queue.push(labelled ? [mode, data] : data);
      }
    },
  };
}

/** Starts a run and returns its chunks. */
export function streamGraph(
  graph: ConfiguredGraph,
  input: unknown,
  options: StreamOptions | undefined,
  encoded = false,
): RunStream<unknown> {
  const queue = new ChunkQueue<unknown>();
  // Inside a node, LangGraph.js streams values by default.
  const mode =
    options?.streamMode ??
    graph.defaults?.streamMode ??
    ((currentScope() ?? linkedScope(options)) ? "values" : "updates");
  const listener = chunkListener(mode, options?.subgraphs ?? graph.defaults?.subgraphs ?? false, queue, encoded);
  const run: Run = new Run(graph, options, { listener, ready: () => queue.ready(run.signal) });
  return toRunStream(queue, execute(run, input), () => run.cancel(new StreamLeft()));
}

/** Starts a run and returns its chunks, as bytes if the options have an `encoding`. */
export function streamOrEncode(graph: ConfiguredGraph, input: unknown, options: StreamOptions | undefined): unknown {
  const { encoding = graph.defaults?.encoding } = options ?? {};
  checkChoice("encoding", encoding ?? undefined, ENCODINGS);
  const chunks = streamGraph(graph, input, options, Boolean(encoding));
  return encoding ? encodeEvents(chunks as RunStream<never>, CHUNK_ENCODING) : chunks;
}

/** The chunks that `work` puts in a queue, as a stream. Leaving it calls `stop`, and waits for the work to end. */
export function toRunStream<Chunk>(
  queue: ChunkQueue<Chunk>,
  work: Promise<unknown>,
  stop: () => unknown,
): RunStream<Chunk> {
  const ended = work.then(
    () => queue.close(false),
    (error: unknown) => queue.close(true, error),
  );

  async function leave(): Promise<IteratorResult<Chunk, undefined>> {
    const stopping = stop();
    queue.discard();
    await Promise.all([stopping, ended]);
    return { done: true, value: undefined };
  }

  const stream = new ReadableStream<Chunk>(
    {
      async pull(controller) {
        const { done, value } = await queue.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel: async () => void (await leave()),
    },
    { highWaterMark: 0 },
  );
  // Iteration goes straight to the queue, which costs a tenth of a web stream's reader.
  const iterator = { next: () => queue.next(), return: leave, [Symbol.asyncIterator]: () => iterator };
  return Object.assign(stream, iterator);
}
