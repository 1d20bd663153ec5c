/** The source of a graph's first edges. */
export const START = "__start__";

/** The target of an edge after which nothing runs. */
export const END = "__end__";

/** The key under which a paused run lists its open interrupts. */
export const INTERRUPT = "__interrupt__";

/** The key under which a paused run says which times and signals it waits for. */
export const WAITING = "__waiting__";

/** The run that imported checkpoints name. LangGraph.js does not save which run made one. */
export const IMPORT_RUN = "import";
