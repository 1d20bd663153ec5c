import { GraphValueError, isSchema, PawlError } from "@pawl/base";
import * as graph from "@pawl/graph";
import { InMemoryStore, InvalidNamespaceError } from "@pawl/memory";
import * as messages from "@pawl/messages";
import { toolsCondition } from "@pawl/tools";
import { createMessagesTransformer } from "../stream-events/message-stream.ts";
import { withAgentName } from "./agent-name.ts";
import { BaseStore } from "./base-store.ts";
import { type DatabaseEntry, postgresSaver, postgresStore, sqliteSaver } from "./databases.ts";
import { CompiledStateGraph } from "./graph.ts";
import * as translations from "./langgraph-exports.ts";
import { createReactAgent, createReactAgentAnnotation, ToolNode } from "./prebuilt.ts";
import { NO_CHANNELS, NO_SAVER_KIT, refused } from "./refusals.ts";
import { BaseCheckpointSaver, MemorySaver } from "./savers.ts";
import { StateGraph } from "./state-graph.ts";

// What each module of LangGraph.js exports under `pawl adopt`. A name is Pawl's own, a translation, or refused.

const pick = <Module, Name extends keyof Module>(module: Module, ...names: Name[]): Pick<Module, Name> =>
  Object.fromEntries(names.map((name) => [name, module[name]])) as Pick<Module, Name>;

const NO_INTERNALS = "It is a part of LangGraph.js's own engine. Use stream(), streamEvents() or a listener.";
const NO_STORE_KIT = "Use InMemoryStore or PostgresStore, or extend BaseStore and implement batch().";
const NEVER_THROWN = "Pawl never throws it. Its errors extend BaseLangGraphError and have a `code`.";

const savers = {
  BaseCheckpointSaver,
  BaseStore,
  InMemoryStore,
  MemorySaver,
  ...refused("copyCheckpoint emptyCheckpoint", NO_SAVER_KIT),
  ...refused("AsyncBatchedStore", NO_STORE_KIT),
};

const channels = refused("BaseChannel BinaryOperatorAggregate DeltaChannel UntrackedValueChannel", NO_CHANNELS);

const streams = {
  ...refused("EventLog convertToProtocolEvent isCheckpointEnvelope", NO_INTERNALS),
  ...pick(graph, "StreamChannel"),
  STREAM_EVENTS_V3_MODES: ["values", "updates", "messages", "tools", "custom", "tasks"],
};

const root = {
  ...savers,
  ...channels,
  ...streams,
  ...pick(
    graph,
    "Annotation",
    "Command",
    "END",
    "INTERRUPT",
    "Overwrite",
    "ReducedValue",
    "RunControl",
    "Send",
    "START",
  ),
  ...pick(graph, "UntrackedValue", "interrupt", "isCommand", "isInterrupted", "task"),
  ...pick(graph, "EmptyInputError", "GraphBubbleUp", "GraphDrained", "GraphInterrupt", "GraphRecursionError"),
  ...pick(graph, "InvalidUpdateError", "NodeTimeoutError", "ParentCommand", "UnreachableNodeError"),
  ...pick(graph, "isGraphBubbleUp", "isGraphDrained", "isGraphInterrupt", "isInvalidResume", "isNodeError"),
  ...pick(
    graph,
    "isNodeTimeoutError",
    "isParentCommand",
    "isUnknownInterruptError",
    "NodeError",
    "getPreviousState",
    "writer",
  ),
  ...pick(translations, "StateSchema", "entrypoint"),
  ...pick(messages, "MessagesAnnotation", "MessagesValue", "MessagesZodMeta", "MessagesZodState"),
  ...pick(messages, "REMOVE_ALL_MESSAGES", "addMessages", "messagesStateReducer", "pushMessage"),
  ...pick(translations, "DeltaValue", "NodeInterrupt", "messagesDeltaReducer", "getJsonSchemaFromSchema"),
  ...pick(translations, "getConfig", "getCurrentTaskInput", "getSchemaDefaultGetter", "getStore", "getWriter"),
  createMessagesTransformer,
  UnknownInterruptError: graph.InvalidResumeError,
  BaseLangGraphError: PawlError,
  CommandInstance: graph.Command,
  CompiledStateGraph,
  GraphValueError,
  MessagesDeltaValue: messages.MessagesValue,
  StateGraph,
  isStandardSchema: isSchema,
  ...refused("Graph MessageGraph", "Use a StateGraph, for messages with MessagesAnnotation."),
  ...refused("EmptyChannelError MultipleSubgraphsError RemoteException StateGraphInputError", NEVER_THROWN),
  ...refused("GraphCallbackHandler", "Give the run a listener, which is told of interrupts and resumes."),
  ...refused("isSerializableSchema", "Use getJsonSchemaFromSchema(), which gives undefined for any other."),
  ...refused(
    `COMMAND_SYMBOL _markInvalidResume getSubgraphsSeenSet ChatModelStreamImpl GraphRunStream SubgraphRunStream
    createGraphRunStream createLifecycleTransformer createSubgraphDiscoveryTransformer createValuesTransformer
    filterLifecycleEntries filterSubgraphHandles isNativeTransformer`,
    NO_INTERNALS,
  ),
};

/** The exports of each module that needs no database driver. */
export const MODULES: Record<string, object> = {
  "@langchain/langgraph": root,
  "@langchain/langgraph/web": root,
  "@langchain/langgraph/channels": {
    ...channels,
    ...refused(
      `AnyValue DynamicBarrierValue EphemeralValue LastValue LastValueAfterFinish NamedBarrierValue Topic
      NamedBarrierValueAfterFinish channelsFromCheckpoint createCheckpoint deltaChannelsToSnapshot empty
      deltaChannelsWithPendingWrites exitDeltaLateTaskId exitDeltaTaskId isDeltaChannel`,
      NO_CHANNELS,
    ),
  },
  "@langchain/langgraph/pregel": refused("Channel Pregel", "Use a StateGraph or an entrypoint."),
  "@langchain/langgraph/prebuilt": {
    ToolNode,
    createReactAgent,
    createReactAgentAnnotation,
    toolsCondition,
    withAgentName,
    ...refused("ToolExecutor", "Use a ToolNode."),
    ...refused("createAgentExecutor createFunctionCallingExecutor", "Use createReactAgent."),
  },
  "@langchain/langgraph/remote": refused("RemoteGraph", "Call the server with @langchain/langgraph-sdk's Client."),
  "@langchain/langgraph/stream": {
    ...streams,
    ...refused(
      `SUPPORTED_CHANNELS inferChannel isPrefixMatch isStreamChannel isSupportedChannel matchesSubscription
      normalizeNamespaceSegment`,
      NO_INTERNALS,
    ),
  },
  "@langchain/langgraph/zod": {
    ...pick(graph, "registry", "withLangGraph"),
    ...pick(translations, "schemaMetaRegistry"),
    META_EXTRAS_DESCRIPTION_PREFIX: "lg:",
    ...refused("LanggraphZodMetaRegistry SchemaMetaRegistry", "Use `registry` or withLangGraph()."),
  },
  "@langchain/langgraph/zod/schema": {
    getConfigTypeSchema: (compiled: graph.CompiledStateGraph) => compiled.getJsonSchemas().context,
    getInputTypeSchema: (compiled: graph.CompiledStateGraph) => compiled.getJsonSchemas().input,
    getOutputTypeSchema: (compiled: graph.CompiledStateGraph) => compiled.getJsonSchemas().output,
    getStateTypeSchema: (compiled: graph.CompiledStateGraph) => compiled.getJsonSchemas().state,
    ...refused("getUpdateTypeSchema", "Use getInputTypeSchema(), which describes the writes that a run takes."),
  },
  "@langchain/langgraph-checkpoint": {
    ...savers,
    ...pick(graph, "InMemoryCache"),
    ...pick(translations, "BaseCache"),
    InvalidNamespaceError,
    MemoryStore: InMemoryStore,
    ERROR: "__error__",
    INTERRUPT: graph.INTERRUPT,
    ...refused("getTextAtPath tokenizePath validateNamespace", NO_STORE_KIT),
    ...refused("uuid5 uuid6", "Use the uuid package."),
    ...refused(
      `DeltaSnapshot EXCLUDED_METADATA_KEYS JsonPlusSerializer RESUME SCHEDULED TASKS WRITES_IDX_MAP deepCopy
      compareChannelVersions compareWritesSortKeys getCheckpointId isDeltaSnapshot maxChannelVersion writesSortKey`,
      NO_SAVER_KIT,
    ),
  },
};

/** The modules that need one of Pawl's entries with a driver, and how each of their exports is made from it. */
export const DATABASE_MODULES: Record<
  string,
  { entry: string; make: Record<string, (entry: DatabaseEntry) => unknown> }
> = {
  "@langchain/langgraph-checkpoint-sqlite": { entry: "pawl/sqlite", make: { SqliteSaver: sqliteSaver } },
  "@langchain/langgraph-checkpoint-postgres": {
    entry: "pawl/postgres",
    make: {
      PostgresSaver: postgresSaver,
      DeltaChannelPruneError: () => refused("DeltaChannelPruneError", NEVER_THROWN).DeltaChannelPruneError,
    },
  },
  "@langchain/langgraph-checkpoint-postgres/store": { entry: "pawl/postgres", make: { PostgresStore: postgresStore } },
};
