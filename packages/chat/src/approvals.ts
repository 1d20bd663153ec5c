import { isPlainObject } from "@pawl/base";
import type { Interrupt } from "@pawl/graph";
import { ChatRequestError, type UiMessage } from "./ui-messages.ts";

/** One call that waits for a decision. */
export interface Approval {
  /** Identifies the interrupt and the call's index in it, so that an answer cannot apply to another call. */
  approvalId: string;
  toolCallId: string;
  name: string;
  args: unknown;
}

/** The calls that an interrupt asks about. Empty if it is not a tool approval. */
export function approvalsIn({ id, value }: Interrupt): Approval[] {
  const actions = isPlainObject(value) ? value.actionRequests : undefined;
  if (!Array.isArray(actions) || !actions.every((action) => typeof action?.name === "string")) return [];
  return actions.map(({ id: callId, name, args }, position) => {
    const approvalId = `${id}-${position}`;
    return { approvalId, toolCallId: callId ?? approvalId, name, args };
  });
}

/** A resume, and the calls that it rejects. */
export interface Answers {
  resume: Record<string, unknown>;
  denied: string[];
}

/** Answers the thread's open approvals. Only the yes or no and the reason are taken from the client's message. */
export function answerApprovals(open: readonly Interrupt[], { parts }: UiMessage): Answers {
  const responses = new Map(
    parts.flatMap(({ state, approval }) =>
      state === "approval-responded" && approval?.approved !== undefined ? [[approval.id, approval] as const] : [],
    ),
  );
  const answers: Answers = { resume: {}, denied: [] };
  for (const question of open) {
    const approvals = approvalsIn(question);
    if (approvals.length === 0 || !approvals.every(({ approvalId }) => responses.has(approvalId))) continue;
    const decisions = approvals.map(({ approvalId, toolCallId }) => {
      const response = responses.get(approvalId);
      if (response?.approved) return { type: "approve" };
      answers.denied.push(toolCallId);
      return { type: "reject", ...(response?.reason && { message: response.reason }) };
    });
    answers.resume[question.id] = { decisions };
  }
  if (Object.keys(answers.resume).length > 0) return answers;
  throw new ChatRequestError(409, "This answers no open approval in full. It may have been answered already.");
}
