import type { JsonObject } from "@pawl/trace/format";
import { decisionsIn, type Review, reviewsIn } from "../questions/approvals.ts";
import { isRecord } from "../values/json.ts";
import { questionsOf } from "./steps.ts";
import { type Span, type Step, walkSpans } from "./thread.ts";

/** The arguments of a tool call as the model gave them, and as a reviewer changed them. */
export interface CallEdit {
  questionId: string;
  asked: unknown;
  args: unknown;
}

const same = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

/** A tool that asks for approval itself may not give its call's id. The call is then the one that waits with those arguments. */
function callIdOf(asker: Span, { callId, name, args }: Review): unknown {
  if (callId !== undefined) return callId;
  const calls = [...walkSpans([asker])]
    .map(([span]) => span)
    .filter((span) => span.name === name && span.status === "waiting");
  const alike = calls.filter(({ input }) => same(input, args));
  return alike.length === 1 ? alike[0]?.toolCallId : undefined;
}

/** Notes in a step which of a waiting task's calls some answers edit. A later answer replaces one that was refused. */
export function noteEdits(step: Step, asker: Span, answers: JsonObject): void {
  if (asker.status !== "waiting" || asker.restarted) return;
  for (const question of asker.questions ?? []) {
    if (!Object.hasOwn(answers, question.id)) continue;
    const decisions = decisionsIn(answers[question.id]);
    for (const [index, review] of reviewsIn(question).entries()) {
      const { type, editedAction } = decisions[index] ?? {};
      const args = type === "edit" && isRecord(editedAction) ? editedAction.args : review.args;
      const id = callIdOf(asker, review);
      if (same(args, review.args)) step.edits?.delete(id);
      else if (id !== undefined)
        step.edits = (step.edits ?? new Map()).set(id, { questionId: question.id, asked: review.args, args });
    }
  }
}

/** The edit of a call that is not waiting. One that waits again had its edit refused. */
export const editOfSpan = ({ step, toolCallId, status, restarted }: Span): CallEdit | undefined =>
  status === "waiting" || restarted ? undefined : step.edits?.get(toolCallId);

/** The edits that were taken on the way to a step, by tool call id. */
export function editsUpTo(step: Step): Map<unknown, CallEdit> {
  const edits = new Map<unknown, CallEdit>();
  for (let at: Step | undefined = step; at !== undefined; at = at.parent) {
    if (at.edits === undefined) continue;
    const refused = new Set(questionsOf(at).map(({ id }) => id));
    for (const [id, edit] of at.edits) if (!edits.has(id) && !refused.has(edit.questionId)) edits.set(id, edit);
  }
  return edits;
}

/** The edit of a message's call. Some models use an id again in a later turn, which other arguments give away. */
export function editOf(edits: Map<unknown, CallEdit>, id: unknown, args: unknown): CallEdit | undefined {
  const edit = edits.get(id);
  // A question shows the defaults of the tool's schema too, which the message lacks.
  const holds = (all: unknown): boolean =>
    isRecord(all) && isRecord(args) && Object.keys(args).every((key) => !(key in all) || same(all[key], args[key]));
  return edit && (holds(edit.asked) || holds(edit.args)) ? edit : undefined;
}
