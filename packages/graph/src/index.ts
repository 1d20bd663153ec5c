export {
  GraphBubbleUp,
  GraphDrained,
  GraphInterrupt,
  isGraphBubbleUp,
  isGraphInterrupt,
  ParentCommand,
} from "./node/bubble-up.ts";
export { CompiledStateGraph, type RunInput, type RunResult } from "./builder/compiled-graph.ts";
export type { CompileOptions } from "./table/graph-table.ts";
export type { GraphSchemas } from "./builder/json-schemas.ts";
export type { AddNodeOptions } from "./builder/node-spec.ts";
export type { ConditionalEdgeRouter, GraphNode, NodeResult } from "./builder/node-types.ts";
export { type GraphTypes, StateGraph } from "./builder/state-graph.ts";
export { Command, type CommandParams, isCommand, Send } from "./node/command.ts";
export { END, INTERRUPT, START } from "./constants.ts";
export type { DrawableGraph, DrawnEdge, DrawnNode, GraphJson } from "./drawing/drawable-graph.ts";
export type { MermaidOptions, NodeVisit } from "./drawing/mermaid.ts";
export {
  EmptyInputError,
  GraphRecursionError,
  InvalidResumeError,
  InvalidUpdateError,
  NodeTimeoutError,
  StateMutationError,
  ThreadBusyError,
  UnknownNodeError,
  UnreachableNodeError,
} from "./errors.ts";
export {
  getConfig,
  getContextVariable,
  getCurrentTaskInput,
  getIdempotencyKey,
  getStore,
  getWriter,
} from "./runtime/accessors.ts";
export { type RunConfig, RunControl, type StreamOptions } from "./runtime/config.ts";
export type { RunEvent, RunListener } from "./events/run-event.ts";
export type { RetryPolicy } from "./node/retry-policy.ts";
export type { ExecutionInfo, LangGraphRunnableConfig, Runtime, ServerInfo } from "./node/runtime.ts";
export type { RunStream } from "./runtime/stream.ts";
export type { StreamMode, TaskResultChunk, TaskStartChunk } from "./events/stream-modes.ts";
export type { TimeoutPolicy } from "./runtime/timeout.ts";
export { Annotation, type AnnotationRoot, type StateType, type UpdateType } from "./state/annotation.ts";
export type { StateDefinition, StateOf, UpdateOf } from "./state/definition.ts";
export { draftReducer, edit } from "./state/edit.ts";
export { Overwrite } from "./state/overwrite.ts";
export { ReducedValue, StateSchema, UntrackedValue } from "./state/state-schema.ts";
export { registry, withLangGraph } from "./state/zod-state.ts";
export type * from "./store.ts";
export type * from "./checkpoint/checkpointer.ts";
export { type TaskOptions, task } from "./durable/task.ts";
export { type InterruptOptions, interrupt, isInterrupted } from "./durable/interrupt.ts";
export type { HistoryOptions } from "./runtime/read-state.ts";
export type { CheckpointConfig, CheckpointMetadata, StateSnapshot, TaskSnapshot } from "./checkpoint/snapshot.ts";

// For the other packages.
export { internalsOf } from "./builder/compiled-graph.ts";
export { ABANDON } from "./table/graph-table.ts";
export type { CallInfo, CallOutcome, TokenUsage } from "./events/run-event.ts";
export { retryDelay } from "./node/retry-policy.ts";
export { STREAMED_MESSAGE } from "./runtime/returned-messages.ts";
export { type CallTrace, currentTask, type TaskScope } from "./runtime/scope.ts";
export { interceptListenedTasks } from "./runtime/run-task.ts";
export type { AnnotatedKey, AnnotationOptions } from "./state/annotation.ts";
export { extendState } from "./state/definition.ts";
export { Edit } from "./state/edit.ts";
export { PREPARE_WRITE, REDUCE_ALL, type Reducer, type Values } from "./state/field.ts";
export { freezeValue, isImmutable, MAX_DEPTH, STATE_DATA, shallowCopy, sharedLength, thaw } from "./state/freeze.ts";
export type { Writable } from "./state/state-types.ts";
export type { Write } from "./state/write.ts";
export type { ReducedSchema, SchemaMeta } from "./state/zod-state.ts";
export { durable } from "./durable/task.ts";
export { childNamespace, escapeNodeName, sharedNamespace } from "./checkpoint/namespace.ts";
export { describeError, readLog, savedValues, taskIdAt } from "./checkpoint/step-log.ts";
export { type Address, readHistory, readState } from "./runtime/read-state.ts";
