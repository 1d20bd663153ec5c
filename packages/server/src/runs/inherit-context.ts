import { isDeepStrictEqual } from "node:util";
import { PawlError, quote } from "@pawl/base";
import { type Checkpoint, readState } from "@pawl/graph";
import type { Backend } from "../backend/backend.ts";
import { addressOf } from "../backend/thread-state.ts";
import type { JsonObject } from "../protocol/json.ts";
import type { OwnContext, RunRecord } from "../tables/runs.ts";

/** The checkpoint whose unfinished work a run would continue; undefined if there is no such work. */
async function stoppedCheckpoint(backend: Backend, run: RunRecord): Promise<Checkpoint | undefined> {
  const { checkpoint_ns = "", checkpoint_id } = run.request;
  const saved = await backend.saver.get(run.threadId, checkpoint_ns, checkpoint_id);
  if (saved === undefined) return undefined;
  const place = { checkpoint_ns, checkpoint_id: saved.checkpoint.id };
  const { next } = await readState(addressOf(backend, run.threadId, run.graphId, place), false);
  return next.length > 0 ? saved.checkpoint : undefined;
}

/**
 * The run that last worked at a checkpoint. It is "none" if only state updates led there, and "unknown" if that run was
 * deleted or was not this server's.
 */
async function runAt(backend: Backend, run: RunRecord, start: Checkpoint): Promise<RunRecord | "none" | "unknown"> {
  const { runs, saver } = backend;
  let checkpoint: Checkpoint | undefined = start;
  while (checkpoint !== undefined) {
    // A resume can stop again without making a checkpoint, and may have added to the context.
    const resumer = (await runs.endedAt(run.threadId, checkpoint.id)).find(({ continues }) => continues);
    const found = resumer ?? (await runs.get(checkpoint.runId));
    // The checkpoints of a copied thread name the runs of the original, which must have had the same owner.
    if (found && (found.threadId === run.threadId || found.user?.identity === run.user?.identity)) return found;
    if (checkpoint.source !== "update" && checkpoint.source !== "fork") return "unknown";
    // A fork's copy of a child follows nothing in its own namespace.
    const [ns, id]: [string, string | undefined] =
      checkpoint.parentId === undefined ? ["", checkpoint.parents?.[""]] : [checkpoint.ns, checkpoint.parentId];
    if (id === undefined) return "none";
    checkpoint = (await saver.get(run.threadId, ns, id))?.checkpoint;
  }
  return "unknown";
}

/**
 * The server cannot tell which context key identifies the user, so a value may change only if the request names its
 * key.
 */
function checkNoConflict(stopped: JsonObject, { values, replaces }: OwnContext): void {
  const conflicts = Object.keys(values).filter(
    (key) => Object.hasOwn(stopped, key) && !isDeepStrictEqual(stopped[key], values[key]) && !replaces.includes(key),
  );
  if (conflicts.length === 0) return;
  const message =
    `The run that is being continued had another context value for ${conflicts.map(quote).join(", ")}. Leave that out ` +
    `to keep the value, or change it with config: { configurable: { replace_context: ${JSON.stringify(conflicts)} } }.`;
  throw new PawlError("CONTEXT_CONFLICT", message);
}

/**
 * The run with the context of the stopped run that it continues, if any. Call this when the run's turn has come, since
 * runs before it in the queue may change what there is to continue.
 */
export async function inheritContext(backend: Backend, { ownContext, ...run }: RunRecord): Promise<RunRecord> {
  const checkpoint = ownContext && (await stoppedCheckpoint(backend, run));
  if (ownContext === undefined || checkpoint === undefined) return run;
  const stopped = await runAt(backend, run, checkpoint);
  const withContext = (context: JsonObject): RunRecord => ({
    ...run,
    continues: true,
    request: { ...run.request, context: Object.keys(context).length > 0 ? context : undefined },
  });
  // An assistant's default must not stand in for a value that is lost. Without it, the engine names the missing key.
  if (stopped === "unknown") return withContext(ownContext.values);
  const inherited = stopped === "none" ? {} : (stopped.request.context ?? {});
  checkNoConflict(inherited, ownContext);
  return withContext({ ...run.request.context, ...inherited, ...ownContext.values });
}
