import type { StateSnapshot, TaskSnapshot } from "@pawl/graph";
import type { Failure } from "./errors.ts";

// An error's message may hold a query, a host, a key or a prompt. An end user gets only its name and code.

const HIDDEN = "An error occurred.";

/** The errors that say what is wrong with the user's own request, or which limit it met, in Pawl's words. */
const PUBLIC_CODES: ReadonlySet<string | undefined> = new Set([
  ...["ALREADY_ANSWERED", "AMBIGUOUS_RESUME", "INTERRUPT_EXPIRED", "INVALID_ANSWER", "NOTHING_TO_RESUME"],
  ...["UNKNOWN_INTERRUPT", "EMPTY_INPUT", "CHECKPOINT_NOT_FOUND", "PERMISSION_DENIED"],
  ...["CONTEXT_CONFLICT", "INVALID_CONTEXT", "MISSING_CONTEXT", "AGENT_LIMIT", "GRAPH_RECURSION_LIMIT"],
  ...["EVENTS_EXPIRED", "RUN_CANCELLED", "RUN_REMOVED", "SERVER_CLOSING"],
]);

/** What an end user reads in place of an error's message. */
export const publicMessage = ({ code, message }: Omit<Failure, "error">): string =>
  PUBLIC_CODES.has(code) ? message : HIDDEN;

/** Who reads a response. */
export interface Reader {
  /** Whether they may read prompts, traces and error messages. Anyone else is an end user. */
  mayDebug: boolean;
}

/** A failure as a reader may see it. */
export const failureFor = ({ mayDebug }: Reader, failure: Failure | undefined): Failure | undefined =>
  mayDebug || failure === undefined ? failure : { ...failure, message: publicMessage(failure) };

function publicTask({ error, state, ...task }: TaskSnapshot): TaskSnapshot {
  return {
    ...task,
    ...(error && { error: { name: error.name, message: HIDDEN } }),
    ...(state && { state: "tasks" in state ? publicSnapshot(state) : state }),
  };
}

/** A state without the error messages of its tasks, or of those of its subgraphs. */
export const publicSnapshot = (snapshot: StateSnapshot): StateSnapshot => ({
  ...snapshot,
  tasks: snapshot.tasks.map(publicTask),
});

/** A state as a reader may see it. */
export const snapshotFor = ({ mayDebug }: Reader, snapshot: StateSnapshot): StateSnapshot =>
  mayDebug ? snapshot : publicSnapshot(snapshot);
