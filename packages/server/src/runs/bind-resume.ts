import { isAnswersById, PawlError } from "@pawl/base";
import { InvalidResumeError, readState, type StateSnapshot } from "@pawl/graph";
import type { Backend } from "../backend/backend.ts";
import { addressOf } from "../backend/thread-state.ts";
import { RequestError } from "../protocol/errors.ts";
import type { NewRun } from "../tables/runs.ts";
import type { Submission } from "./submit.ts";

/** A run that is ready to be submitted, and what must still hold when it is. */
type BoundRun = Pick<Submission, "precondition"> & { run: NewRun };

/** The state that a run is aimed at; undefined if the checkpoint that it names does not exist. */
export async function targetState(backend: Backend, run: NewRun): Promise<StateSnapshot | undefined> {
  try {
    return await readState(addressOf(backend, run.threadId, run.graphId, run.request), false);
  } catch (error) {
    if (error instanceof PawlError && error.code === "CHECKPOINT_NOT_FOUND") return undefined;
    throw error;
  }
}

/**
 * Gives an answer without an id the id of the interrupt that is open now. The run may wait in the queue while the thread
 * moves on, and the answer must not reach an interrupt that its sender never saw.
 */
export async function bindResume(backend: Backend, run: NewRun): Promise<BoundRun> {
  const { threads, db } = backend;
  const { threadId, request } = run;
  const answer = request.command?.resume;
  if (answer === undefined || isAnswersById(answer)) return { run };

  const runCount = await threads.runCount(db, threadId);
  const thread = await threads.get(threadId, run.user?.identity);
  // Another owner's thread is not read. Submitting the run refuses it.
  if (thread === undefined && run.user !== undefined) return { run: { ...run, unboundResume: { openIds: [] } } };
  const state = await targetState(backend, run);
  // The engine says which checkpoint is missing.
  if (state === undefined && request.checkpoint_id !== undefined) return { run };

  const openIds = state?.interrupts.map(({ id }) => id) ?? [];
  if (openIds.length === 1 && !state?.interrupts[0]?.afterExpiry) {
    const command = { ...request.command, resume: { [openIds[0] as string]: answer } };
    return { run: { ...run, request: { ...request, command } } };
  }
  const failed = openIds.length === 0 && state?.tasks.some(({ error }) => error !== undefined);
  if (!failed || thread?.status === "busy") return { run: { ...run, unboundResume: { openIds } } };

  // This may replace an answer that made its node throw, whose interrupt no snapshot lists. It is safe without an id
  // as long as no other run comes first.
  return {
    run,
    async precondition(tx) {
      if ((await threads.runCount(tx, threadId)) === runCount + 1) return;
      throw new RequestError(422, "THREAD_BUSY", "Another run was accepted first. Read the thread's state again.");
    },
  };
}

/** The failure of a run whose answer had no id, and no interrupt that it could safely be bound to. */
export function unboundResumeError(openIds: string[]): InvalidResumeError {
  if (openIds.length === 1) {
    const message =
      "The interrupt before the open one expired, so this may be a late answer to that one. " +
      `To answer the open one, use its id: resume: { "${openIds[0]}": answer }.`;
    return new InvalidResumeError("AMBIGUOUS_RESUME", message, openIds);
  }
  if (openIds.length > 1) {
    const message = `${openIds.length} interrupts were open, so answer by id, as resume: { [id]: answer }. The ids: ${openIds.join(", ")}.`;
    return new InvalidResumeError("AMBIGUOUS_RESUME", message, openIds);
  }
  const message =
    "No interrupt was open when this answer arrived; it may have been answered already. " +
    "To continue after a breakpoint, an error or a crash, pass null as the input.";
  return new InvalidResumeError("NOTHING_TO_RESUME", message, []);
}
