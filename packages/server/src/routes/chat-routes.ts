import { type ChatTurn, parseMessages, readChatTurn } from "@pawl/chat";
import { Command, type StateSnapshot } from "@pawl/graph";
import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { toUiMessages } from "../front-ends/chat-history.ts";
import { chatStream, laterQuestion, latestReplyRuns, type Reply } from "../front-ends/chat-stream.ts";
import { conversationAt, findChatThread } from "../front-ends/conversation.ts";
import { type Connection, liveResponse } from "../http/live-response.ts";
import { type Route, route } from "../http/route.ts";
import { pathOf } from "../http/run-responses.ts";
import { id } from "../protocol/fields.ts";
import { toJson } from "../protocol/json.ts";
import { type RunBody, runFields } from "../protocol/run-body.ts";
import { startRun } from "../runs/start.ts";
import type { RunRecord } from "../tables/runs.ts";

const chatBody = runFields
  .pick({ config: true, context: true, metadata: true })
  .extend({
    id: id.describe("The chat's id, which is its thread's"),
    messages: z.array(z.unknown()).describe("Only the last is read"),
    resume: z.unknown().optional().describe("The answer to an interrupt that is not a tool approval"),
  })
  // `Auth` handlers and their filters look for the thread under this name.
  .transform((body) => ({ ...body, thread_id: body.id }));

const NEW_THREAD = { values: {}, interrupts: [], tasks: [] } as unknown as StateSnapshot;

/** A new message stops the run before it, since `useChat` only disconnects when its user presses stop. */
function runFieldsOf({ input }: ChatTurn): Partial<RunBody> {
  if (input instanceof Command) return { command: { resume: input.resume }, multitask_strategy: "reject" };
  return { input: JSON.parse(toJson(input)), multitask_strategy: "interrupt", if_not_exists: "create" };
}

/** The routes of the AI SDK's `useChat`, whose `api` is `/chat/{assistant_id}`. */
export function chatRoutes(backend: Backend): Route[] {
  function respond(connection: Connection, runs: RunRecord[], turn: Reply): Response {
    const headers = { "x-vercel-ai-ui-message-stream": "v1", "content-location": pathOf(runs.at(-1) as RunRecord) };
    const pieces = (signal: AbortSignal) => chatStream(backend, runs, turn, signal);
    const live = { format: "events", headers, pieces, onLeft: undefined } as const;
    return liveResponse(live, connection, backend.closing, backend.settings.onError);
  }

  return [
    route(
      "POST /chat/{assistant_id}",
      { summary: "Stream a turn for useChat", body: chatBody, answers: "events" },
      async (call) => {
        const { params, user, owner } = call;
        const { thread_id: threadId, messages, resume, config, context, metadata } = call.body;
        const sent = parseMessages(messages.slice(-1));
        const thread = await findChatThread(backend, params.assistant_id, threadId, owner);
        const turn = readChatTurn(sent, thread?.snapshot ?? NEW_THREAD, resume);
        const body = { ...params, config, context, metadata, ...runFieldsOf(turn) };
        return respond(call, [await startRun(backend, { threadId, user, body })], turn);
      },
    ),

    route("GET /chat/{assistant_id}/{thread_id}", { summary: "Get a thread as useChat's messages" }, async (call) => {
      const thread = await findChatThread(backend, call.params.assistant_id, call.params.thread_id, call.owner);
      return thread ? toUiMessages(await conversationAt(backend, thread)) : [];
    }),

    route(
      "GET /chat/{assistant_id}/{thread_id}/stream",
      { summary: "Stream the latest reply for useChat, from its start", answers: "events" },
      async (call) => {
        const thread = await findChatThread(backend, call.params.assistant_id, call.params.thread_id, call.owner);
        const runs = thread ? await latestReplyRuns(backend, thread) : [];
        return runs[0] && respond(call, runs, { after: await laterQuestion(backend, runs[0]) });
      },
    ),
  ];
}
