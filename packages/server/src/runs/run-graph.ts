import {
  callUpdateChunk,
  INTERRUPT,
  type RunConfig,
  type RunListener,
  type StateSnapshot,
  type StreamMode,
  type ToolChunk,
} from "@pawl/graph";
import { traceListener } from "@pawl/trace";
import type { Backend } from "../backend/backend.ts";
import { storeOf } from "../backend/owned-store.ts";
import { notFound } from "../protocol/errors.ts";
import { toJson } from "../protocol/json.ts";
import { inputOf, type ServerStreamMode } from "../protocol/run-request.ts";
import { stateJson } from "../protocol/state-json.ts";
import { toolChunkJson } from "../protocol/tool-json.ts";
import type { ServedGraph, User } from "../settings/options.ts";
import type { RunRecord } from "../tables/runs.ts";
import type { RunOutput } from "./event-writer.ts";
import type { GraphStorage } from "./fenced-storage.ts";

/** The served graph of a name. */
export function graphNamed({ settings: { graphs } }: Backend, name: string): ServedGraph {
  const graph = graphs.get(name);
  if (graph !== undefined) return graph;
  throw notFound("graph", name, `The process that needs it has: ${[...graphs.keys()].join(", ") || "none"}.`);
}

/**
 * Where a served graph keeps things. Its own checkpointer gives way, since runs, threads and their events must survive
 * a restart together. Its own store stays, and so does a subgraph's, since it may hold data or have an index.
 */
export function storageFor(storage: GraphStorage, user: User | undefined): RunConfig {
  return { checkpointer: storage.saver, storeFor: (own) => storeOf(own ?? storage.store, user?.identity) };
}

function configOf({ id, threadId, assistantId, graphId, user, request, metadata }: RunRecord): RunConfig {
  const { configurable = {}, tags, recursion_limit, max_concurrency, on_mismatch } = request.config;
  const { checkpoint_id, checkpoint_ns } = request;
  const ids = { run_id: id, thread_id: threadId, assistant_id: assistantId, graph_id: graphId };
  // Programs written for LangGraph's server trust these keys, so they come from `auth` and never from a request.
  const chosen = Object.entries(configurable).filter(([key]) => !/^(langgraph_auth_|__pregel_)/.test(key));
  const identity = user && { langgraph_auth_user: user, langgraph_auth_user_id: user.identity };
  return {
    configurable: { ...Object.fromEntries(chosen), ...identity, ...ids, checkpoint_id, checkpoint_ns },
    context: request.context,
    metadata: { ...metadata, ...ids },
    tags,
    recursionLimit: recursion_limit,
    maxConcurrency: max_concurrency,
    onMismatch: on_mismatch,
    interruptBefore: request.interrupt_before,
    interruptAfter: request.interrupt_after,
    durability: request.durability,
    idempotencyKey: id,
    runId: id,
    serverInfo: { assistantId, graphId, user },
  };
}

const checkpointChunk = (snapshot: StateSnapshot): object => ({
  ...stateJson(snapshot),
  config: snapshot.config,
  parent_config: snapshot.parentConfig ?? null,
});

function toWire(mode: StreamMode, chunk: unknown): unknown {
  if (mode === "tools") return toolChunkJson(chunk as ToolChunk);
  if (mode === "checkpoints") return checkpointChunk(chunk as StateSnapshot);
  const entry = chunk as { type: string; payload: StateSnapshot };
  return mode === "debug" && entry.type === "checkpoint"
    ? { ...entry, payload: checkpointChunk(entry.payload) }
    : chunk;
}

/** Runs the graph, or continues it, and appends what it streams to `output`. */
export async function runGraph(
  backend: Backend,
  run: RunRecord,
  output: RunOutput,
  { storage, ...control }: RunConfig & { storage: GraphStorage },
): Promise<void> {
  const graph = graphNamed(backend, run.graphId);
  const { stream_mode: modes, stream_subgraphs: subgraphs } = run.request;

  /** Tasks that have ended, and whose updates the stream has yet to yield. */
  const ended: (string | undefined)[] = [];

  function append(mode: ServerStreamMode, name: string, ns: readonly string[], chunk: unknown): void {
    // A node's name must not end the line that names the event.
    output.append({
      mode,
      name: [name, ...ns].join("|").replace(/[\0\r\n]/g, encodeURIComponent),
      data: toJson(chunk),
      task: mode === "updates" && ns.length === 0 && !(INTERRUPT in (chunk as object)) ? ended.shift() : undefined,
    });
  }

  const listeners: RunListener[] = [...(control.listeners ?? [])];
  if (backend.settings.trace) {
    const record = (event: unknown): void =>
      output.append({ mode: "trace", name: "trace", data: JSON.stringify(event) });
    listeners.push(traceListener(record, { continues: true }));
  }
  if (modes.includes("updates")) {
    listeners.push({
      wants: (type, nested) => (type === "task:end" || type === "call:end") && !nested,
      onEvent(event) {
        // The chunk of a `task()` call ends no task of the graph.
        if (event.type === "call:end" && callUpdateChunk(event) !== undefined) ended.push(undefined);
        if (event.type === "task:end" && event.ns.length === 0 && event.result !== undefined) ended.push(event.taskId);
      },
    });
  }

  const streamMode = modes
    .filter((mode) => mode !== "trace")
    .map((mode) => (mode === "messages-tuple" ? "messages" : mode));
  const config = { ...configOf(run), ...storageFor(storage, run.user), ...control, listeners };
  for await (const chunk of await graph.stream(inputOf(run.request), { ...config, streamMode, subgraphs })) {
    const [ns, mode, data] = (subgraphs ? chunk : [[], ...chunk]) as [string[], StreamMode, unknown];
    append(mode === "messages" ? "messages-tuple" : mode, mode, ns, toWire(mode, data));
    if (output.full) await output.written();
  }
}
