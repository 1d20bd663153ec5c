import { isPlainObject } from "@pawl/base";
import { readState } from "@pawl/graph";
import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { addressOf } from "../backend/thread-state.ts";
import { followThread } from "../events/follow-thread.ts";
import { followRunAs } from "../events/public-events.ts";
import type { Needs } from "../events/read-events.ts";
import { type LiveResponse, liveResponse } from "../http/live-response.ts";
import { lastEventId, threadOf, threadOrFreeId } from "../http/lookup.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { listOf, optional } from "../protocol/fields.ts";
import { toJson } from "../protocol/json.ts";
import { type Reader, snapshotFor } from "../protocol/public-errors.ts";
import { stateJson } from "../protocol/state-json.ts";
import { ProtocolFrames, SEQS_PER_ID, type ThreadEvent } from "../streams/protocol-frames.ts";
import { frame, inPieces } from "../streams/server-sent-events.ts";
import { ModeRenderer } from "../streams/stream-modes.ts";
import { IDS_PER_LINE } from "../tables/event-log.ts";
import type { RunRecord } from "../tables/runs.ts";

const threadMode = z.enum(["run_modes", "lifecycle", "state_update"]);

type ThreadMode = z.output<typeof threadMode>;

const joining = z.object({ stream_mode: listOf(threadMode).default(["run_modes"]) });

const CHANNELS = /^(values|updates|messages|tools|lifecycle|input|checkpoints|tasks|custom(:.+)?)$/;

const filter = z.object({
  channels: z.array(z.string().regex(CHANNELS, "is not a channel")).min(1).max(1000),
  namespaces: optional(z.array(z.array(z.string())).max(1000)),
  depth: optional(z.int().min(0)),
  since: optional(z.int().min(0)),
});

/** A segment of a filter that has no task id stands for every task of that node. */
const startsWith = (namespace: readonly string[], prefix: readonly string[]): boolean =>
  prefix.every(
    (wanted, at) => namespace[at] === wanted || (!wanted.includes(":") && namespace[at]?.startsWith(`${wanted}:`)),
  );

function passes(
  { channels, namespaces, depth = Infinity, since = -1 }: z.output<typeof filter>,
  event: ThreadEvent,
): boolean {
  const { namespace, data } = event.params;
  const channel = event.method.replace(/\..*/, "");
  const named = channel === "custom" && isPlainObject(data) && channels.includes(`custom:${data.name}`);
  if (event.seq <= since || !(named || channels.includes(channel))) return false;
  if (!namespaces?.length) return true;
  return namespaces.some((prefix) => startsWith(namespace, prefix) && namespace.length - prefix.length <= depth);
}

/** One run as `threads.joinStream` shows it. Its start and end have ids that no stream mode uses. */
async function* runInThread(
  backend: Backend,
  run: RunRecord,
  { modes, after, reader }: { modes: readonly ThreadMode[]; after: number; reader: Reader },
  signal: AbortSignal,
): AsyncGenerator<string> {
  const { stream_mode, stream_subgraphs: subgraphs } = run.request;
  const shown = modes.includes("run_modes") ? stream_mode : [];
  const renderer = new ModeRenderer({
    modes: shown,
    subgraphs,
    after,
    trace: backend.settings.trace && reader.mayDebug,
  });
  const ids = { run_id: run.id, thread_id: run.threadId };
  const tellsOfRuns = modes.includes("run_modes") || modes.includes("lifecycle");
  const isNew = (id: number | undefined): boolean => id === undefined || id > after;
  let started = false;
  const needs: Needs = (type) => type === "run:start" || renderer.needs(type);
  for await (const next of followRunAs(reader, backend, run, needs, signal)) {
    if (Array.isArray(next)) {
      const first = next[0];
      const id = first && "event" in first ? first.id - IDS_PER_LINE + 1 : undefined;
      if (!started && tellsOfRuns && isNew(id)) yield frame("metadata", toJson(ids), id);
      started = true;
      yield* inPieces(next, (entry) => renderer.render(entry));
      continue;
    }
    const { failure, checkpointId, status = "interrupted", lastEventId } = next;
    const idOf = (fromEnd: number): number | undefined => (lastEventId ? lastEventId - fromEnd : undefined);
    if (failure && modes.includes("run_modes") && isNew(idOf(2))) yield frame("error", toJson(failure), idOf(2));
    if (checkpointId !== undefined && modes.includes("state_update") && isNew(idOf(1))) {
      const state = await readState(
        addressOf(backend, run.threadId, run.graphId, { checkpoint_id: checkpointId }),
        false,
      );
      yield frame("state_update", toJson(stateJson(snapshotFor(reader, state))), idOf(1));
    }
    if (tellsOfRuns && isNew(idOf(0)))
      yield frame("metadata", toJson({ ...ids, status: "run_done", run_status: status }), idOf(0));
  }
}

/** The routes that follow a thread across its runs. */
export function threadStreamRoutes(backend: Backend): Route[] {
  const respond = (call: Call, pieces: LiveResponse["pieces"], headers = {}): Response =>
    liveResponse(
      { format: "events", headers, pieces, onLeft: undefined },
      call,
      backend.closing,
      backend.settings.onError,
    );

  return [
    route(
      "GET /threads/{thread_id}/stream",
      { summary: "Stream a thread's runs, after Last-Event-ID", query: joining, answers: "events" },
      async (call) => {
        const threadId = (await threadOf(backend, call)).id;
        const [after, modes] = [lastEventId(call.request), call.query.stream_mode];
        // Found now, so that a run which is accepted after this answer is not missed.
        const position = await backend.events.positionBefore(
          threadId,
          after === undefined ? { orLast: false } : { after },
        );
        async function* pieces(signal: AbortSignal): AsyncGenerator<string> {
          yield "\n";
          for await (const run of followThread(backend, { threadId, owner: call.owner }, position, signal)) {
            yield* runInThread(backend, run, { modes, after: after ?? -1, reader: call }, signal);
          }
        }
        const query = new URLSearchParams(modes.map((mode): [string, string] => ["stream_mode", mode]));
        return respond(call, pieces, { location: `/threads/${encodeURIComponent(threadId)}/stream?${query}` });
      },
    ),

    route(
      "POST /threads/{thread_id}/stream/events",
      { summary: "Stream a thread's events by channel", body: filter, reads: true, answers: "events" },
      async (call) => {
        const { params, owner, body } = call;
        const threadId = params.thread_id;
        // A client may open the stream before its first command has made the thread.
        await threadOrFreeId(backend, call);
        const first = body.since === undefined ? { orLast: true } : { after: Math.floor(body.since / SEQS_PER_ID) };
        const position = await backend.events.positionBefore(threadId, first);
        let seq = body.since ?? 0;
        function render(events: ThreadEvent[]): string {
          seq = events.at(-1)?.seq ?? seq;
          const shown = events.filter((event) => passes(body, event));
          return shown.map((event) => frame(event.method, toJson(event), event.event_id)).join("");
        }
        async function* pieces(signal: AbortSignal): AsyncGenerator<string> {
          yield "\n";
          for await (const run of followThread(backend, { threadId, owner }, position, signal)) {
            const frames = new ProtocolFrames(run, seq);
            for await (const next of followRunAs(call, backend, run, frames.needs, signal)) {
              if (Array.isArray(next)) yield* inPieces(next, (entry) => render(frames.add(entry)));
              else yield* inPieces([next], (end) => render(frames.end(end)));
            }
          }
        }
        return respond(call, pieces);
      },
    ),
  ];
}
