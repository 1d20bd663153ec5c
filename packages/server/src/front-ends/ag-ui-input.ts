import { describeIssues } from "@pawl/base";
import { approvalsIn, toHumanMessage } from "@pawl/chat";
import type { Interrupt } from "@pawl/graph";
import { type BaseMessage, type HumanMessage, isAIMessage, isToolMessage } from "@pawl/messages";
import * as z from "zod/v4";
import { RequestError } from "../protocol/errors.ts";
import { id, optional } from "../protocol/fields.ts";

const part = z.union([
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({
    type: z.enum(["image", "audio", "video", "document"]),
    source: z.object({ type: z.enum(["data", "url"]), value: z.string(), mimeType: z.string().optional() }),
  }),
]);

const userContent = z.union([z.string(), z.array(part)]);

const message = z.object({ id, role: z.string(), content: z.unknown().optional(), toolCallId: optional(z.string()) });

const resumeEntry = z.object({
  interruptId: z.string(),
  status: z.enum(["resolved", "cancelled"]),
  payload: z.unknown().optional(),
});

/** AG-UI's `RunAgentInput`. Its `state` is not read: clients send it with every run, and the thread's is the true one. */
export const agUiInput = z.object({
  threadId: id,
  runId: id,
  messages: z.array(message),
  resume: optional(z.array(resumeEntry)),
  tools: optional(z.array(z.unknown())),
  context: optional(z.array(z.unknown())),
  forwardedProps: z.unknown().optional(),
});

type SentMessage = z.output<typeof message>;
type ResumeEntry = z.output<typeof resumeEntry>;

function parse<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const { data, error } = schema.safeParse(value);
  if (error === undefined) return data;
  throw new RequestError(422, "INVALID_REQUEST", `${what} is invalid: ${describeIssues(error.issues.slice(0, 3))}`);
}

function toUserMessage({ id, content }: SentMessage): HumanMessage {
  const given = parse(userContent, content, "A user message's content");
  const parts = (typeof given === "string" ? [{ type: "text", text: given } as const] : given).map((each) => {
    if (each.type === "text") return each;
    const { type, value, mimeType = each.type === "image" ? "image/*" : "application/octet-stream" } = each.source;
    return { type: "file", mediaType: mimeType, url: type === "url" ? value : `data:${mimeType};base64,${value}` };
  });
  return toHumanMessage({ id, role: "user", parts });
}

/** The user messages at the end of the client's history that come after all that the thread has. */
export function newUserMessages(sent: readonly SentMessage[], saved: readonly BaseMessage[]): HumanMessage[] {
  const known = new Set(saved.map(({ id }) => id));
  return sent.slice(sent.findLastIndex(({ id, role }) => role !== "user" || known.has(id)) + 1).map(toUserMessage);
}

/** Refuses a tool result for a call that the thread has no result for, since it would otherwise be silently dropped. */
export function refuseToolResult(sent: readonly SentMessage[], saved: readonly BaseMessage[]): void {
  const callId = sent.at(-1)?.toolCallId;
  const isAsked = saved.some((each) => isAIMessage(each) && each.tool_calls?.some(({ id }) => id === callId));
  if (!isAsked || saved.some((each) => isToolMessage(each) && each.tool_call_id === callId)) return;
  const advice = "Have the tool call interrupt(), and send the result in resume.";
  throw new RequestError(422, "INVALID_REQUEST", `A client cannot add a tool's result to a thread. ${advice}`);
}

const approvalPayload = z.object({
  approved: z.boolean(),
  editedArgs: z.record(z.string(), z.unknown()).optional(),
  reason: z.string().optional(),
});

const APPROVAL_SCHEMA = z.toJSONSchema(approvalPayload);

/** An interrupt as AG-UI's. An approval becomes one for each of its calls. */
export function toAgUiInterrupts(interrupt: Interrupt): object[] {
  const { id, value, response_schema: responseSchema } = interrupt;
  const approvals = approvalsIn(interrupt);
  if (approvals.length === 0) {
    const message = typeof value === "string" ? value : undefined;
    return [{ id, reason: "input_required", message, responseSchema, metadata: { value } }];
  }
  return approvals.map(({ approvalId, toolCallId, name, args }) => ({
    id: approvalId,
    reason: "tool_call",
    toolCallId,
    responseSchema: APPROVAL_SCHEMA,
    metadata: { name, args },
  }));
}

function decisionOf({ status, payload }: ResumeEntry, name: string): object {
  if (status === "cancelled") return { type: "reject" };
  const { approved, editedArgs: args, reason } = parse(approvalPayload, payload, "An approval's payload");
  if (!approved) return { type: "reject", ...(reason && { message: reason }) };
  return args === undefined ? { type: "approve" } : { type: "edit", editedAction: { name, args } };
}

/** The answers by interrupt id. A cancelled approval is a rejection, and any other cancelled interrupt gets no answer. */
export function toAnswers(entries: readonly ResumeEntry[], open: readonly Interrupt[]): Record<string, unknown> {
  const unused = new Map(entries.map((entry) => [entry.interruptId, entry]));
  const answers: Record<string, unknown> = {};
  for (const interrupt of open) {
    const approvals = approvalsIn(interrupt);
    if (approvals.length === 0) {
      const entry = unused.get(interrupt.id);
      if (entry?.status === "resolved") answers[interrupt.id] = entry.payload ?? null;
      unused.delete(interrupt.id);
    } else if (approvals.every(({ approvalId }) => unused.has(approvalId))) {
      const decisions = approvals.map(({ approvalId, name }) =>
        decisionOf(unused.get(approvalId) as ResumeEntry, name),
      );
      answers[interrupt.id] = { decisions };
      for (const { approvalId } of approvals) unused.delete(approvalId);
    }
  }
  if (unused.size === 0) return answers;
  const problem = `The interrupt ${JSON.stringify([...unused.keys()][0])} is not open, or is part of an approval that is not answered in full.`;
  throw new RequestError(409, "UNKNOWN_INTERRUPT", `${problem} Run without resume to get the open ones.`);
}
