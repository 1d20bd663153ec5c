import { fieldsOf } from "@pawl/base";
import { internalsOf, queueSteering, sendSignal } from "@pawl/graph";
import { type BaseMessage, coerceMessages, isHumanMessage, type Messages } from "@pawl/messages";
import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { graphOfUser } from "../backend/graphs.ts";
import { addressOf, currentState } from "../backend/thread-state.ts";
import { authorizeAs } from "../http/authorize.ts";
import { threadOf } from "../http/lookup.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { RequestError } from "../protocol/errors.ts";
import { jsonObject, optional, text } from "../protocol/fields.ts";
import { checkSignalAllowed, checkSteeringAllowed } from "../runs/permissions.ts";
import type { NewRun } from "../tables/runs.ts";
import { steeredRun } from "../waking/steered-run.ts";
import { wakeNow } from "../waking/waker.ts";

const name = text.min(1).max(256);

const sendId = optional(name).describe("Makes the request safe to repeat");

const signal = z.strictObject({ name, payload: z.unknown().optional(), id: sendId });

const steering = z.strictObject({ message: z.union([z.string().min(1), jsonObject]), id: sendId });

type OnThread<Body = unknown> = Call<{ thread_id: string }, unknown, Body>;

/** The request succeeds once `add` has saved the item. If this process cannot wake the thread, the next poll does. */
async function send(backend: Backend, threadId: string, add: () => Promise<boolean>): Promise<object> {
  const runCount = await backend.threads.runCount(backend.db, threadId);
  const duplicate = !(await add());
  return { duplicate, run_id: (await wakeNow(backend, threadId, runCount).catch(backend.settings.onError)) ?? null };
}

async function isSaved(backend: Backend, { threadId, graphId }: NewRun, { id }: BaseMessage): Promise<boolean> {
  if (id === undefined) return false;
  const { messages } = fieldsOf((await currentState(backend, threadId, graphId)).values);
  return Array.isArray(messages) && messages.some((saved) => fieldsOf(saved).id === id);
}

async function steer(backend: Backend, call: OnThread<z.output<typeof steering>>): Promise<object> {
  const { body, user } = call;
  const { id: threadId } = await threadOf(backend, call);
  const run = await steeredRun(backend, threadId);
  if (run === undefined) {
    throw new RequestError(409, "THREAD_HAS_NO_GRAPH", "Run the thread first, or set graph_id in its metadata.");
  }
  const asRun = { assistant_id: run.assistantId, input: { messages: [body.message] } };
  await authorizeAs(backend, ["threads", "create_run"], call, asRun);
  const message = coerceMessages([body.message] as Messages)[0] as BaseMessage;
  checkSteeringAllowed(user, isHumanMessage(message));
  if (await isSaved(backend, run, message)) return { duplicate: true, run_id: null };
  const root = internalsOf(await graphOfUser(backend, user, { graphId: run.graphId, ...run.request })).table;
  const address = { ...addressOf(backend, threadId, undefined), root };
  if (user !== undefined) await backend.sleepers.noteSteering(threadId, user);
  return send(backend, threadId, () => queueSteering(address, body.message, { id: body.id ?? message.id }));
}

/** The routes that put something in a thread's inbox, whatever the thread is doing. */
export function inboxRoutes(backend: Backend): Route[] {
  return [
    route("POST /threads/{thread_id}/signals", { summary: "Send a signal to a thread", body: signal }, async (call) => {
      const { name, payload, id } = call.body;
      const thread = await threadOf(backend, call);
      checkSignalAllowed(call.user, name);
      const address = addressOf(backend, thread.id, thread.metadata.graph_id);
      return send(backend, thread.id, async () => !(await sendSignal(address, name, payload, { id })).duplicate);
    }),
    route("POST /threads/{thread_id}/steer", { summary: "Add a message to a running agent", body: steering }, (call) =>
      steer(backend, call),
    ),
  ];
}
