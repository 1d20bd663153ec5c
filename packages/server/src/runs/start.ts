import { newId, unitId } from "@pawl/base";
import type { Sql } from "@pawl/storage";
import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { graphOfUser, requireGraph } from "../backend/graphs.ts";
import { findThread } from "../backend/program-threads.ts";
import { notFound, RequestError } from "../protocol/errors.ts";
import { checkpoint } from "../protocol/fields.ts";
import type { JsonObject } from "../protocol/json.ts";
import type { RunBody } from "../protocol/run-body.ts";
import type { RunRequest } from "../protocol/run-request.ts";
import type { User } from "../settings/options.ts";
import type { Assistant } from "../tables/assistants.ts";
import type { NewRun, OwnContext, RunRecord } from "../tables/runs.ts";
import { bindResume } from "./bind-resume.ts";
import { withoutEchoedState } from "./echoed-state.ts";
import { checkInputAllowed } from "./input-guard.ts";
import { checkModesAllowed, checkRunAllowed } from "./permissions.ts";
import { type PreparedRun, RepeatedRunError, type Submission, submitRuns, type ThreadUse } from "./submit.ts";
import { checkAllowedLater } from "./unattended-runs.ts";
import { checkWebhookAllowed } from "./webhooks.ts";

/** The assistant of an id or a graph's name, if the caller may reach it. */
export async function assistantOf(backend: Backend, id: string, owner: string | undefined): Promise<Assistant> {
  const assistant = await backend.assistants.get(id, owner);
  if (assistant !== undefined) return assistant;
  throw notFound("assistant", id, `The graphs are: ${[...backend.settings.graphs.keys()].join(", ") || "none"}.`);
}

/** The error for an id that is in use. */
export const threadExists = (id: string): RequestError =>
  new RequestError(409, "THREAD_EXISTS", `The thread id ${JSON.stringify(id)} is taken.`);

/** Stops a user from taking over a thread that a program saved in the same database, by creating one with its id. */
export async function requireUnclaimed(backend: Backend, id: string, owner: string | undefined): Promise<void> {
  if (owner === undefined || (await backend.saver.get(id, "")) === undefined) return;
  if ((await backend.directory.get(id, owner)) === undefined) throw threadExists(id);
}

/** What a body asks for, on top of its assistant's defaults. */
function toRunRequest(body: RunBody, assistant: Assistant): RunRequest {
  // `replace_context` is for this request alone, so a client that repeats a run's config must not find it there.
  const { replace_context: _, ...configurable } = { ...assistant.config.configurable, ...body.config?.configurable };
  const named = checkpoint.safeParse(configurable).data;
  const hasContext = body.context !== undefined || Object.keys(assistant.context).length > 0;
  return {
    input: body.input,
    command: body.command,
    config: { ...assistant.config, ...body.config, configurable },
    context: hasContext ? { ...assistant.context, ...body.context } : undefined,
    checkpoint_id: body.checkpoint?.checkpoint_id ?? body.checkpoint_id ?? named?.checkpoint_id,
    checkpoint_ns: body.checkpoint?.checkpoint_ns ?? named?.checkpoint_ns,
    stream_mode: body.stream_mode?.length ? [...new Set(body.stream_mode)] : ["values"],
    stream_subgraphs: body.stream_subgraphs ?? false,
    interrupt_before: body.interrupt_before,
    interrupt_after: body.interrupt_after,
    durability: body.durability ?? (body.checkpoint_during === false ? "exit" : undefined),
    webhook: body.webhook,
  };
}

/** The keys of `configurable` that are about one request, or that only the server sets. */
const NOT_KEPT =
  /^(checkpoint_(id|ns|map)$|(run|thread|assistant|graph)_id$|replace_context$|langgraph_auth_|__pregel_)/;

/** What a thread keeps of a body's `configurable`, for its later runs. */
const keptConfigurable = ({ config }: RunBody): JsonObject =>
  Object.fromEntries(Object.entries(config?.configurable ?? {}).filter(([key]) => !NOT_KEPT.test(key)));

/** What `inheritContext` needs to know of a body. New input starts a turn of its own, which inherits nothing. */
function ownContextOf({ input, context = {}, config }: RunBody): OwnContext | undefined {
  const replaces = z.array(z.string()).safeParse(config?.configurable?.replace_context ?? []).data;
  if (replaces === undefined) {
    throw new RequestError(422, "INVALID_REQUEST", "config.configurable.replace_context must be a list of keys.");
  }
  return input == null ? { values: context, replaces } : undefined;
}

/** A run that a request or a schedule asks for. */
export interface RunOrder extends Pick<Submission, "precondition"> {
  threadId: string | undefined;
  user: User | undefined;
  body: RunBody;
}

/** Finds a run's assistant and thread, and submits it. */
export async function startRun(backend: Backend, order: RunOrder): Promise<RunRecord> {
  const prepared = await prepareRun(backend, order);
  try {
    return (await submitRuns(backend, [prepared]))[0] as RunRecord;
  } catch (error) {
    const first = error instanceof RepeatedRunError && (await backend.runs.get(prepared.id as string));
    if (first) return first;
    throw error;
  }
}

/** The id of a run that has an idempotency key, which counts within its thread. */
function keyedId({ threadId, body: { idempotency_key: key } }: RunOrder): string | undefined {
  if (key == null) return undefined;
  if (threadId !== undefined) return unitId(threadId, key);
  throw new RequestError(422, "INVALID_REQUEST", "idempotency_key needs a run on a thread.");
}

/** Of several requests that saw the same latest run of a locked thread, only the first passes. */
async function checkLatestRun(
  { runs }: Backend,
  tx: Sql,
  threadId: string,
  seen: RunBody["if_latest_run"],
): Promise<void> {
  if (seen === undefined || seen === ((await runs.latestId(tx, threadId)) ?? null)) return;
  throw new RequestError(409, "THREAD_MOVED_ON", "Another run was accepted first. Read the thread again.");
}

/** Finds a run's assistant and thread, and refuses what the user may not ask for. */
export async function prepareRun(backend: Backend, order: RunOrder): Promise<PreparedRun> {
  const { threadId, user, precondition } = order;
  const assistant = await assistantOf(backend, order.body.assistant_id, user?.identity);
  const { graphId } = assistant;
  const body = await withoutEchoedState(backend, order, graphId);
  const request = toRunRequest(body, assistant);
  requireGraph(backend, graphId);
  const graphOf = () => graphOfUser(backend, user, { graphId, ...request });
  const unattended = (body.after_seconds ?? 0) > 0;
  const checkUser = (check: (user: User | undefined) => Promise<void>): Promise<void> =>
    unattended ? checkAllowedLater(backend.settings, user, check) : check(user);
  await checkUser((who) => checkRunAllowed(who, graphOf, body));
  checkModesAllowed(user, body.stream_mode);
  checkWebhookAllowed(backend, body.webhook);
  let use: ThreadUse = body.on_completion === "keep" ? "create" : "temporary";
  if (threadId !== undefined) {
    use = body.if_not_exists === "create" ? "create" : "existing";
    if (use === "create") await requireUnclaimed(backend, threadId, user?.identity);
    else if (user === undefined) await findThread(backend, threadId, undefined);
  }
  const own = { metadata: { ...body.config?.metadata, ...body.metadata }, configurable: keptConfigurable(body) };
  const asked: NewRun = {
    threadId: threadId ?? newId(),
    assistantId: assistant.id,
    graphId,
    user,
    strategy: body.multitask_strategy ?? "enqueue",
    metadata: { ...assistant.config.metadata, ...(!assistant.builtIn && assistant.metadata), ...own.metadata },
    request,
    ownContext: ownContextOf(body),
    unattended,
  };
  const { maxRecursionLimit } = backend.settings.limits;
  if ((asked.request.config.recursion_limit ?? 0) > maxRecursionLimit) {
    const message = `recursion_limit may be at most ${maxRecursionLimit} (limits.maxRecursionLimit).`;
    throw new RequestError(422, "INVALID_REQUEST", message);
  }
  await checkUser((who) => checkInputAllowed(backend, { ...asked, user: who }, graphOf));
  const bound = await bindResume(backend, asked);
  return {
    run: bound.run,
    id: keyedId(order),
    own,
    use,
    delayMs: Math.round((body.after_seconds ?? 0) * 1000),
    async precondition(tx) {
      await checkLatestRun(backend, tx, asked.threadId, body.if_latest_run);
      await precondition?.(tx);
      await bound.precondition?.(tx);
    },
  };
}
