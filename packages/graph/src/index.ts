export type { CompileOptions } from "./builder/compile.ts";
export { CompiledStateGraph, type RunInput, type RunResult } from "./builder/compiled-graph.ts";
export { type Entrypoint, type EntrypointOptions, entrypoint, getPreviousState } from "./builder/entrypoint.ts";
export type { CompiledNode } from "./builder/graph-nodes.ts";
export type { EntrypointFinal } from "./checkpoint/entrypoint-state.ts";
export type { BaseCache, CachePolicy } from "./node/cache.ts";
export { InMemoryCache } from "./node/in-memory-cache.ts";
export { isNodeError, NodeError, type NodeErrorHandler } from "./node/node-error.ts";
export type {
  ActionRequest as HumanActionRequest,
  HumanInterrupt,
  HumanInterruptConfig,
  HumanResponse,
} from "./node/human-interrupt.ts";
export type { GraphSchemas } from "./builder/json-schemas.ts";
export type { AddNodeOptions } from "./builder/node-spec.ts";
export type { ConditionalEdgeRouter, GraphNode } from "./builder/node-types.ts";
export { type GraphTypes, StateGraph } from "./builder/state-graph.ts";
export type * from "./checkpoint/checkpointer.ts";
export type * from "./checkpoint/saved.ts";
export type { CheckpointConfig, CheckpointMetadata, StateSnapshot, TaskSnapshot } from "./checkpoint/snapshot.ts";
export type { Inbox, InboxItem } from "./checkpoint/inbox.ts";
export { takenBy } from "./checkpoint/inbox.ts";
export { END, IMPORT_RUN, INTERRUPT, START, WAITING } from "./constants.ts";
export { type SteerResult, takeSteering } from "./durable/steering.ts";
export { type SleepOptions, sleep, type WaitForOptions, waitFor } from "./durable/wait.ts";
export type { RefusedSignal, Wait, Waiting } from "./node/waiting.ts";
export type { SendOptions } from "./operations/send-signal.ts";
export type { DrawableGraph } from "./drawing/drawable-graph.ts";
export type { MermaidOptions, NodeVisit } from "./drawing/mermaid.ts";
export { interrupt, isInterrupted } from "./durable/interrupt.ts";
export { repeatable, type TaskOptions, task } from "./durable/task.ts";
export {
  EmptyInputError,
  GraphRecursionError,
  InvalidResumeError,
  InvalidUpdateError,
  isInvalidResume,
  isNodeTimeoutError,
  isUnknownInterruptError,
  MigrationError,
  NewerThreadError,
  RunTimeoutError,
  NodeTimeoutError,
  ReplayError,
  StateMutationError,
  ThreadBusyError,
  UnknownNodeError,
  UnreachableNodeError,
} from "./errors.ts";
export type {
  ChatModelStream,
  GraphRunStream,
  InterruptPayload,
  LifecycleEntry,
  StreamEvent,
  StreamEventFilters,
  SubgraphRunStream,
} from "./events/protocol/stream-events-types.ts";
export { StreamChannel, type StreamChannelEventStreamOptions } from "./events/protocol/stream-channel.ts";
export type { ProtocolEvent, StreamEmitter, StreamTransformer } from "./node/stream-transformer.ts";
export type { RunEvent, RunListener } from "./events/run-event.ts";
export type { StreamMode, TaskResultChunk, TaskStartChunk } from "./events/stream-modes.ts";
export {
  GraphBubbleUp,
  GraphDrained,
  GraphInterrupt,
  isGraphBubbleUp,
  isGraphInterrupt,
  isGraphDrained,
  isParentCommand,
  ParentCommand,
} from "./node/bubble-up.ts";
export { Command, type CommandParams, isCommand, Send } from "./node/command.ts";
export type { Interrupt, InterruptOptions } from "./node/interrupt.ts";
export type { NodeResult } from "./node/node-result.ts";
export type { RetryPolicy } from "./node/retry-policy.ts";
export { RunControl } from "./node/run-control.ts";
export type { ExecutionInfo, Runtime, ServerInfo } from "./node/runtime.ts";
export type { TracePolicy } from "./node/trace-policy.ts";
export type { TimeoutPolicy } from "./node/timeout-policy.ts";
export {
  getConfig,
  getContextVariable,
  getCurrentTaskInput,
  getIdempotencyKey,
  getParentKeys,
  getPreviousNodes,
  getStore,
  getWriter,
  previewUpdate,
  recordUsage,
  writer,
} from "./runtime/accessors.ts";
export type { LangGraphRunnableConfig, RunConfig, StreamOptions, UsageReport } from "./runtime/config.ts";
export type { UsageOptions } from "./operations/read-usage.ts";
export type { HistoryOptions } from "./operations/read-state.ts";
export { countInThread } from "./runtime/thread-counts.ts";
export type { RunStream } from "./runtime/stream.ts";
export { Annotation, type AnnotationRoot, type StateType, type UpdateType } from "./state/annotation.ts";
export type { StateDefinition, StateOf, UpdateOf } from "./state/definition.ts";
export { draftReducer, edit } from "./state/drafts.ts";
export { Overwrite } from "./state/overwrite.ts";
export { ReducedValue, StateSchema, UntrackedValue } from "./state/state-schema.ts";
export { registry, withLangGraph } from "./state/zod-state.ts";
export type * from "./store.ts";
export type { DrawnEdge, DrawnNode, GraphJson } from "./table/graph-json.ts";
export type { PlannedTask } from "./table/graph-table.ts";
export type { Migration } from "./table/versions.ts";

// For the other packages.
export { internalsOf } from "./builder/compiled-graph.ts";
export { fingerprintOf, importedFingerprint, sameData } from "./checkpoint/fingerprint.ts";
export { childNamespace, escapeNodeName, sharedNamespace } from "./checkpoint/namespace.ts";
export { checkThread, type ThreadVerdict } from "./checkpoint/check-thread.ts";
export { nodeOfSegment } from "./table/versions.ts";
export { savedValues } from "./checkpoint/restore.ts";
export { taskIdAt } from "./checkpoint/step.ts";
export { ENTRYPOINT_KEYS } from "./checkpoint/entrypoint-state.ts";
export type { InputFilter } from "./checkpoint/changes/input-step.ts";
export { WRITTEN } from "./checkpoint/storable.ts";
export { interruptSlot } from "./checkpoint/unit-id.ts";
export { applyWrites, initialValues } from "./state/apply.ts";
export type { GraphTable } from "./table/graph-table.ts";
export { joinId } from "./table/names.ts";
export { describeError } from "./checkpoint/step-log.ts";
export type { CallInfo, CallOutcome, RunEventType } from "./events/run-event.ts";
export { savedEvents } from "./events/from-log/saved-events.ts";
export { savedOutcome } from "./events/from-log/saved-outcomes.ts";
export { EventPlayer, type LoggedRunEvent } from "./events/event-player.ts";
export { updateChunk, VIEWS } from "./events/stream-modes.ts";
export { retryDelay } from "./node/retry-policy.ts";
export { type Address, readHistory, readState } from "./operations/read-state.ts";
export { type StartingRun, type StreamEventsCall, setIntegration } from "./runtime/integration.ts";
export { usageAtHead } from "./operations/read-usage.ts";
export { threadMetadata } from "./runtime/config.ts";
export type { Subject } from "./events/run-event.ts";
export type { Growing } from "./events/protocol/stream-events-types.ts";
export { currentTask } from "./runtime/scope.ts";
export type { CallTrace, EarlierInterrupt, TaskScope, UnitSpec } from "./runtime/task-scope.ts";
export type { AnnotatedKey, AnnotationOptions } from "./state/annotation.ts";
export { outputOf } from "./state/apply.ts";
export { eventName, toEventData } from "./events/encoded-chunks.ts";
export { type Frame, ProtocolListener } from "./events/protocol/protocol-listener.ts";
export { type EventEncoding, encodeEvents } from "./events/server-sent-events.ts";
export type { ToolChunk } from "./events/tool-chunks.ts";
export { requireTask } from "./runtime/accessors.ts";
export { ChunkQueue } from "./runtime/chunk-queue.ts";
export { traceCall } from "./runtime/trace-call.ts";
export { toRunStream } from "./runtime/stream.ts";
export { extendState } from "./state/definition.ts";
export { Edit } from "./state/edit.ts";
export type { Reducer, Values } from "./state/field.ts";
export {
  freezeValue,
  isDocument,
  isImmutable,
  MAX_DEPTH,
  STATE_DATA,
  shallowCopy,
  sharedLength,
  thaw,
} from "./state/freeze.ts";
export { type DroppedCall, type DroppedCalls, MESSAGE, type MessageProtocol } from "./state/message-protocol.ts";
export type { Writable } from "./state/state-types.ts";
export { editWrite, type Write } from "./state/write.ts";
export type { ReducedSchema, SchemaMeta } from "./state/zod-state.ts";
export { noAsyncContext } from "./runtime/ambient.ts";
export { isInsideRun, ownTask, storeCaller } from "./runtime/scope.ts";
export { interruptWith, linkRuntime, withRuntime } from "./runtime/with-runtime.ts";
export { StepLog } from "./checkpoint/step-log.ts";
export type { ConfiguredGraph } from "./runtime/config.ts";
export type { Field } from "./state/field.ts";
export { metaOf } from "./state/zod-state.ts";
export type { Action, NodeEntry } from "./table/graph-table.ts";
export { fieldsOf as stateFieldsOf, isStateDefinition } from "./state/definition.ts";
export { STEERING } from "./checkpoint/inbox.ts";
export { queueSteering } from "./durable/steering.ts";
export { sendSignal } from "./operations/send-signal.ts";
export { isPausedAt, STEERED_INPUT } from "./runtime/steering.ts";

// For the record of model calls, and for replay.
export { stateBeforeUpdate, inputForStateful } from "./checkpoint/child-input.ts";
export { fromExchangeText, requestDigest, messageIn, toExchangeText } from "./checkpoint/exchanges.ts";
export { outlineOf } from "./checkpoint/fingerprint.ts";
export { fitsPlaceholders, HiddenValues, hiddenSources, WITHHELD } from "./checkpoint/hidden-values.ts";
export { inputStep } from "./checkpoint/changes/input-step.ts";
export { upgrade } from "./checkpoint/format-1.ts";
export { migrationOf } from "./checkpoint/migrate-step.ts";
export { withMigrations } from "./checkpoint/migration-record.ts";
export { unpackResult } from "./checkpoint/packed-command.ts";
export { inWriteOrder, planNext } from "./checkpoint/plan.ts";
export { emptyStep, restoreStep } from "./checkpoint/restore.ts";
export { needsRouting, route } from "./checkpoint/route.ts";
export { contextKeysOf, tasksOf } from "./checkpoint/step-log.ts";
export { storableRecord, storableTasks } from "./checkpoint/storable.ts";
export { type TaskLog, toInterrupt, unitOfInterrupt } from "./checkpoint/task-log.ts";
export { parentUnit } from "./checkpoint/unit-id.ts";
export { ambient } from "./runtime/ambient.ts";
export { Attempt } from "./runtime/attempt.ts";
export { readContext } from "./runtime/context.ts";
export { parentThreadOf } from "./runtime/join-thread.ts";
export type { RunEnd } from "./runtime/loop.ts";
export { Run } from "./runtime/run.ts";
export { savedFailure, start as runAttempt } from "./runtime/run-task.ts";
export { RunningStep } from "./runtime/running-step.ts";
export type { Scope } from "./runtime/scope.ts";
export type { StandIns } from "./runtime/replay-stand-ins.ts";
export type { SentRequest } from "./runtime/task-scope.ts";
export { Thread } from "./runtime/thread.ts";
export type { UnitWork } from "./runtime/unit.ts";
export { isBlocked } from "./runtime/blocked-on-waits.ts";
export { type WaitSpec, WaitUnit } from "./runtime/wait-unit.ts";
