import { linkSignal, onAbort } from "@pawl/base";
import type { Backend } from "../backend/backend.ts";
import { followRunAs } from "../events/public-events.ts";
import { type Failure, RequestError, toFailure } from "../protocol/errors.ts";
import { toJson } from "../protocol/json.ts";
import { failureFor, type Reader } from "../protocol/public-errors.ts";
import type { ServerStreamMode } from "../protocol/run-request.ts";
import { outputOf, runEnd } from "../runs/follow.ts";
import { cancelIfUnfinished } from "../runs/submit.ts";
import { frame, inPieces } from "../streams/server-sent-events.ts";
import { ModeRenderer } from "../streams/stream-modes.ts";
import { retryThroughOutage } from "../tables/outage.ts";
import type { RunRecord } from "../tables/runs.ts";
import { type Connection, type LiveResponse, liveResponse } from "./live-response.ts";

/** A client that follows a run. */
export interface Follower extends Connection, Reader {
  cancelOnDisconnect: boolean;
}

/** A run's path, from the root of the API. */
export const pathOf = ({ threadId, id }: RunRecord): string => `/threads/${encodeURIComponent(threadId)}/runs/${id}`;

function respond(backend: Backend, run: RunRecord, follower: Follower, live: Omit<LiveResponse, "onLeft">): Response {
  const onLeft = follower.cancelOnDisconnect ? () => cancelIfUnfinished(backend, run) : undefined;
  const headers = { "content-location": pathOf(run), ...live.headers };
  return liveResponse({ ...live, headers, onLeft }, follower, backend.closing, backend.settings.onError);
}

/** Which of a run's events a client asks for. */
export interface Selection {
  after?: number;
  modes?: readonly ServerStreamMode[] | undefined;
  /**
   * The checkpoint whose state the client already has. It applies until the client has received one of the run's own
   * events.
   */
  checkpointId?: string | undefined;
}

/** The step of a checkpoint, if this run made it. */
async function stepOf(backend: Backend, run: RunRecord, checkpointId: string): Promise<number | undefined> {
  const checkpoint = (await backend.saver.get(run.threadId, "", checkpointId))?.checkpoint;
  return checkpoint?.runId === run.id ? checkpoint.step : undefined;
}

/** Streams a run's events after the id `after`. Before all others comes `metadata`, with the id 0. */
export function streamResponse(
  backend: Backend,
  run: RunRecord,
  follower: Follower,
  { after = -1, modes, checkpointId }: Selection = {},
): Response {
  const { stream_mode, stream_subgraphs: subgraphs } = run.request;
  const trace = backend.settings.trace && follower.mayDebug;
  const options = { modes: modes ?? stream_mode, subgraphs, after, trace };
  async function* pieces(signal: AbortSignal): AsyncGenerator<string> {
    // Without a first piece, the response's headers would wait for the first event.
    yield after < 0 ? frame("metadata", toJson({ run_id: run.id, thread_id: run.threadId }), 0) : "\n";
    const afterStep =
      after > 0 || checkpointId === undefined
        ? undefined
        : await retryThroughOutage(() => stepOf(backend, run, checkpointId), signal);
    const renderer = new ModeRenderer({ ...options, afterStep });
    for await (const next of followRunAs(follower, backend, run, renderer.needs, signal)) {
      if (Array.isArray(next)) yield* inPieces(next, (entry) => renderer.render(entry));
      else if (next.failure) yield frame("error", toJson(next.failure));
    }
  }
  // The SDK comes back to `location` when its connection breaks.
  const query = new URLSearchParams(modes?.map((mode): [string, string] => ["stream_mode", mode]));
  if (checkpointId !== undefined) query.set("checkpoint_id", checkpointId);
  if (follower.cancelOnDisconnect) query.set("cancel_on_disconnect", "1");
  const location = `${pathOf(run)}/stream${query.size > 0 ? `?${query}` : ""}`;
  return respond(backend, run, follower, { format: "events", headers: { location }, pieces });
}

const closedOn = (run: RunRecord): Failure => ({
  error: "PawlError",
  code: "SERVER_CLOSING",
  message: `The server is shutting down, but the run is not lost. Wait for it again at ${pathOf(run)}/join.`,
});

async function outputAtEnd(backend: Backend, run: RunRecord, reader: Reader, signal: AbortSignal): Promise<unknown> {
  const end = await runEnd(backend, run.id, signal);
  const failure = end === undefined ? closedOn(run) : end.failure;
  const failed = (cause: Failure): object => ({ __error__: failureFor(reader, cause) });
  return failure
    ? failed(failure)
    : outputOf(backend, run, end?.checkpointId).catch((error) => failed(toFailure(error)));
}

/** Answers with a run's output once it has ended, or with its failure under `__error__`. */
export function outputResponse(backend: Backend, run: RunRecord, follower: Follower): Response {
  async function* pieces(signal: AbortSignal): AsyncGenerator<string> {
    yield "\n";
    const output = outputAtEnd(backend, run, follower, signal);
    backend.waits.add(output);
    yield toJson(await output.finally(() => backend.waits.delete(output)));
  }
  // A client whose connection breaks picks the wait up at `location`, on any server.
  const location = `${pathOf(run)}/join${follower.cancelOnDisconnect ? "?cancel_on_disconnect=1" : ""}`;
  return respond(backend, run, follower, { format: "json", headers: { location }, pieces });
}

/** Shorter than the time for which proxies wait for a response to begin. */
const HOLD_HEADERS_MS = 25_000;

/**
 * Like `outputResponse`, but sends its headers as late as possible, because the SDK retries a join only if no response
 * has begun.
 */
export async function joinResponse(backend: Backend, run: RunRecord, follower: Follower): Promise<Response> {
  const { controller, unlink } = linkSignal(backend.closing);
  const unfollow = onAbort(follower.request.signal, () => controller.abort());
  const timer = setTimeout(() => controller.abort(), HOLD_HEADERS_MS);
  const ending = runEnd(backend, run.id, controller.signal);
  backend.waits.add(ending);
  const end = await ending.finally(() => {
    backend.waits.delete(ending);
    clearTimeout(timer);
    unfollow();
    unlink();
  });
  if (end === undefined && backend.closing.aborted)
    throw new RequestError(503, "SERVER_CLOSING", closedOn(run).message);
  return outputResponse(backend, run, follower);
}
