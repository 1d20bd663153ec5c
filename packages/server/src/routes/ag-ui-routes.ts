import { fingerprint } from "@pawl/base";
import type * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { agUiInput, newUserMessages, refuseToolResult, toAnswers } from "../front-ends/ag-ui-input.ts";
import { agUiStream } from "../front-ends/ag-ui-stream.ts";
import {
  type Conversation,
  conversationAt,
  findChatThread,
  inputMessageId,
  toConversation,
} from "../front-ends/conversation.ts";
import { liveResponse } from "../http/live-response.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { pathOf } from "../http/run-responses.ts";
import { RequestError } from "../protocol/errors.ts";
import { toJson } from "../protocol/json.ts";
import { type RunBody, runFields } from "../protocol/run-body.ts";
import { startRun } from "../runs/start.ts";
import { isUnfinished, type RunRecord } from "../tables/runs.ts";

const agUiBody = agUiInput
  .extend(runFields.pick({ config: true, metadata: true }).shape)
  // `Auth` handlers and their filters look for the thread under this name.
  .transform((body) => ({ ...body, thread_id: body.threadId }));

type AgUiCall = Call<{ assistant_id: string }, unknown, z.output<typeof agUiBody>>;

/**
 * Starts the run that a request asks for. A request with nothing new gets the unfinished run, or else the thread as it
 * is.
 */
async function runFor(backend: Backend, { params, body, user, owner }: AgUiCall): Promise<RunRecord | Conversation> {
  const { thread_id: threadId, resume = [], tools, context, forwardedProps } = body;
  const thread = await findChatThread(backend, params.assistant_id, threadId, owner);
  // The run is read first, so that the conversation has all that it did if it has ended.
  const [latest] = thread ? await backend.runs.list(threadId, { limit: 1, offset: 0 }) : [];
  const running = latest && isUnfinished(latest.status) ? latest : undefined;
  const conversation = thread ? await conversationAt(backend, thread) : toConversation({});

  function start(fields: Partial<RunBody>): Promise<RunRecord> {
    const configurable = { ...body.config?.configurable, ag_ui: { tools, context, forwardedProps } };
    const common = { ...params, config: { ...body.config, configurable }, metadata: body.metadata };
    return startRun(backend, { threadId, user, body: { ...common, ...fields } });
  }

  // A message whose run is still queued is not in the thread yet.
  const sent = newUserMessages(body.messages, conversation.messages);
  const added = sent.slice(sent.findIndex(({ id }) => running && id === inputMessageId(running)) + 1);
  if (added.length > 0) {
    if (resume.some(({ status }) => status === "resolved")) {
      throw new RequestError(422, "INVALID_REQUEST", "Send either a new message or answers in resume, not both.");
    }
    const input = JSON.parse(toJson({ messages: added }));
    return start({ input, multitask_strategy: "interrupt", if_not_exists: "create" });
  }
  if (resume.length === 0) {
    if (running === undefined) refuseToolResult(body.messages, conversation.messages);
    return running ?? conversation;
  }

  // A client whose connection broke still has its interrupts pending, and must send the same answers again.
  const digest = fingerprint(toJson(resume));
  const isOpen = conversation.interrupts.some(({ id }) => resume.some((entry) => entry.interruptId.startsWith(id)));
  if (latest?.metadata.ag_ui_resume === digest && (running || !isOpen)) return running ?? conversation;
  const answers = toAnswers(resume, conversation.interrupts);
  // With all cancelled there is nothing to run. The next message drops the interrupts from the thread.
  if (Object.keys(answers).length === 0) return { ...conversation, interrupts: [] };
  return start({
    command: { resume: answers },
    multitask_strategy: "reject",
    metadata: { ...body.metadata, ag_ui_resume: digest },
  });
}

/** The route of AG-UI's clients. */
export const agUiRoutes = (backend: Backend): Route[] => [
  route(
    "POST /ag-ui/{assistant_id}",
    { summary: "Stream a run for an AG-UI client", body: agUiBody, answers: "events" },
    async (call) => {
      const { threadId, runId } = call.body;
      const source = await runFor(backend, call);
      const headers: Record<string, string> = "messages" in source ? {} : { "content-location": pathOf(source) };
      const pieces = (signal: AbortSignal) => agUiStream(backend, { threadId, runId }, source, signal);
      const live = { format: "events", headers, pieces, onLeft: undefined } as const;
      return liveResponse(live, call, backend.closing, backend.settings.onError);
    },
  ),
];
