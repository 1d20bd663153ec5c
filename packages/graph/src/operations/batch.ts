import { checkCount, GraphValueError } from "@pawl/base";
import { isGraphBubbleUp } from "../node/bubble-up.ts";
import type { ConfiguredGraph, RunConfig } from "../runtime/config.ts";
import { invokeGraph } from "../runtime/invoke.ts";

/** How a batch runs. */
export interface BatchOptions<Keep extends boolean = boolean> {
  /** The most runs at once. The config's `maxConcurrency` by default. */
  maxConcurrency?: number;
  /** Whether a failed run's error takes its place in the results, rather than failing the batch. */
  returnExceptions?: Keep;
}

/** Runs a graph for each input. After a failure no more runs start, and the batch rejects once those under way end. */
export async function runBatch(
  graph: ConfiguredGraph,
  inputs: readonly unknown[],
  config: RunConfig | readonly RunConfig[] | undefined,
  { maxConcurrency, returnExceptions }: BatchOptions = {},
): Promise<unknown[]> {
  const configAt = (index: number): RunConfig | undefined =>
    Array.isArray(config) ? config[index] : (config as RunConfig);
  if (Array.isArray(config) && config.length !== inputs.length) {
    const message = `batch got ${inputs.length} inputs and ${config.length} configs. Give one config, or one for each.`;
    throw new GraphValueError("INVALID_OPTION", message);
  }
  const limit = maxConcurrency ?? configAt(0)?.maxConcurrency ?? graph.defaults?.maxConcurrency ?? inputs.length;
  if (inputs.length > 0) checkCount("maxConcurrency", limit);

  const results: unknown[] = new Array(inputs.length);
  const failures: unknown[] = [];
  let next = 0;
  async function work(): Promise<void> {
    while (next < inputs.length && failures.length === 0) {
      const index = next++;
      try {
        results[index] = await invokeGraph(graph, inputs[index], configAt(index));
      } catch (error) {
        if (returnExceptions && !isGraphBubbleUp(error)) results[index] = error;
        else failures.push(error);
      }
    }
  }
  await Promise.all(Array.from({ length: Math.min(limit, inputs.length) }, work));
  if (failures.length > 0) throw failures[0];
  return results;
}
