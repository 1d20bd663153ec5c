export { type RunPath, trackPath } from "./path.ts";
export { type Recordable, RecordingError, type RecordOptions, record } from "./record.ts";

// For the other packages.
export { Describer } from "./describe.ts";
export * from "./format.ts";
export { type TraceListenerOptions, traceListener } from "./listener.ts";
export { embedTrace, viewerPage } from "./page.ts";
export { RequestWriter } from "./request-writer.ts";
export { type ThreadTraceOptions, threadTrace } from "./thread-trace.ts";
