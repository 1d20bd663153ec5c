import { type RunConfig, STEERED_INPUT } from "@pawl/graph";
import type { Backend } from "../backend/backend.ts";
import { configurableFor, graphFor } from "../backend/graphs.ts";
import { storeOf } from "../backend/owned-store.ts";
import { currentState } from "../backend/thread-state.ts";
import type { RunOutput } from "../events/event-writer.ts";
import { inputOf } from "../protocol/run-request.ts";
import type { User } from "../settings/options.ts";
import type { RunRecord } from "../tables/runs.ts";
import type { GraphStorage } from "./fenced-storage.ts";
import { inputFilter } from "./input-guard.ts";
import { checkRunAllowed } from "./permissions.ts";
import { currentUser } from "./unattended-runs.ts";

/**
 * The storage for a served graph. The server's checkpointer replaces the graph's own, because runs, threads and events
 * must survive a restart together. A graph's or subgraph's own store is kept, as it may hold data or have an index.
 */
export function storageFor(storage: GraphStorage, user: User | undefined): RunConfig {
  return { checkpointer: storage.saver, storeFor: (own) => storeOf(own ?? storage.store, user?.identity) };
}

/** The config with which a run executes. */
export function configOf({
  id,
  threadId,
  assistantId,
  graphId,
  user,
  request,
  metadata,
  createdAt,
  woken,
}: RunRecord): RunConfig {
  const { configurable = {}, tags, recursion_limit, max_concurrency, on_mismatch } = request.config;
  const { checkpoint_id, checkpoint_ns } = request;
  const ids = { run_id: id, thread_id: threadId, assistant_id: assistantId, graph_id: graphId };
  return {
    configurable: { ...configurableFor(user, configurable), ...ids, checkpoint_id, checkpoint_ns },
    context: request.context,
    metadata: { ...metadata, ...ids },
    tags,
    recursionLimit: recursion_limit,
    maxConcurrency: max_concurrency,
    onMismatch: on_mismatch,
    interruptBefore: request.interrupt_before,
    interruptAfter: request.interrupt_after,
    durability: request.durability,
    onWait: "return",
    requestedAt: new Date(createdAt),
    keepBreakpoints: woken !== undefined,
    idempotencyKey: id,
    runId: id,
    serverInfo: { assistantId, graphId, user },
  };
}

/** A wake continues a thread only if that still waits. Another program may have taken it to a breakpoint or a failure. */
async function inputFor(
  backend: Backend,
  { woken, request, threadId, graphId, attempts }: RunRecord,
): Promise<unknown> {
  if (woken === undefined) return inputOf(request);
  if (woken.cause === "steering") return STEERED_INPUT;
  return attempts > 0 || (await currentState(backend, threadId, graphId)).waiting ? null : STEERED_INPUT;
}

/** Runs the graph, or continues it, no faster than `output` is written. */
export async function runGraph(
  backend: Backend,
  saved: RunRecord,
  output: RunOutput,
  { storage, ...control }: RunConfig & { storage: GraphStorage },
): Promise<void> {
  const run = saved.unattended ? { ...saved, user: await currentUser(backend.settings, saved.user) } : saved;
  const own = configOf(run);
  const graph = await graphFor(backend, run.graphId, own);
  const isDelayed = run.unattended && run.woken === undefined && run.attempts === 0;
  if (isDelayed) await checkRunAllowed(run.user, async () => graph, run.request);
  const guards = { filterInput: inputFilter(run.user), ...(!backend.settings.trace && { savePrompts: false }) };
  const config = { ...own, ...storageFor(storage, run.user), ...guards, ...control };
  const input = await inputFor(backend, run);
  // Listeners get the events. The stream is read only because a graph waits for its reader between steps.
  for await (const _ of await graph.stream(input, { ...config, streamMode: "tasks", subgraphs: true })) {
    if (output.full) await output.written();
  }
}
