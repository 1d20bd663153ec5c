import type { Loose } from "@pawl/base";

/** Changes what LangSmith's tracer records of a node. Other handlers, and listeners, get the values themselves. */
export interface TracePolicy {
  processInputs?: ((inputs: Loose) => Loose) | undefined;
  processOutputs?: ((outputs: Loose) => Loose) | undefined;
}
