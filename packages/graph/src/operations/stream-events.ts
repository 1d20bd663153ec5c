import { checkChoice, GraphValueError, type Loose } from "@pawl/base";
import type { StreamEventFilters } from "../events/protocol/stream-events-types.ts";
import type { TransformerFactory } from "../node/stream-transformer.ts";
import { type ConfiguredGraph, ENCODINGS, mergeConfigs, type StreamOptions } from "../runtime/config.ts";
import { integration } from "../runtime/integration.ts";
import type { RunStream } from "../runtime/stream.ts";

/** What `streamEvents` takes besides the config of its run. */
export interface StreamEventsOptions<Context = Loose> extends StreamOptions<Context> {
  version: "v2" | "v3";
  /** For version 3. They follow those that the graph was compiled with. */
  transformers?: readonly TransformerFactory[] | undefined;
}

/** The keys that transformers add to `run.extensions`. */
export type ExtensionsOf<Factories> = Factories extends readonly [TransformerFactory<infer First>, ...infer Rest]
  ? First & ExtensionsOf<Rest>
  : Loose;

/** Checks a call of `streamEvents`, and has the integration run it through `stream`. */
export function streamEvents(
  { table, defaults }: ConfiguredGraph,
  stream: (options: StreamOptions) => Promise<RunStream<unknown>>,
  given: StreamEventsOptions | undefined,
  filters: StreamEventFilters | undefined,
): unknown {
  const { version, transformers, encoding = defaults?.encoding, ...own } = given ?? ({} as StreamEventsOptions);
  if (version !== "v2" && version !== "v3") {
    throw new GraphValueError("INVALID_OPTION", `streamEvents needs version "v2" or "v3", not ${String(version)}.`);
  }
  checkChoice("encoding", encoding ?? undefined, ENCODINGS);
  if (transformers !== undefined && (version === "v2" || !Array.isArray(transformers))) {
    throw new GraphValueError("INVALID_OPTION", 'transformers is a list, and only for version "v3" of streamEvents.');
  }
  if (integration === undefined)
    throw new GraphValueError("MISSING_PACKAGE", 'streamEvents needs an import of "pawl".');
  return integration.streamEvents[version]({
    start: (more) => stream({ ...mergeConfigs(own, more), encoding: null }),
    options: { ...own, encoding: encoding ?? undefined, signal: own.signal ?? defaults?.signal },
    filters,
    transformers: [...(table.options.transformers ?? []), ...(transformers ?? [])],
  });
}
