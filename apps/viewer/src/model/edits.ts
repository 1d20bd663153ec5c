import type { JsonObject } from "@pawl/trace/format";
import { decisionsIn, type Review, reviewsIn } from "../interrupts/approvals.ts";
import { isRecord } from "../values/json.ts";
import { interruptsOf, interruptsOfTask } from "./steps.ts";
import { type Span, type Step, walkSpans } from "./thread.ts";

/** The arguments of a tool call as the model gave them, and as a reviewer changed them. */
export interface CallEdit {
  interruptId: string;
  callId: unknown;
  /** The tool that was asked for, and the one that the reviewer chose. */
  names: unknown[];
  /** The namespace of the inner graph that made the call. Ids can be the same in two graphs. */
  ns: string | undefined;
  asked: unknown;
  args: unknown;
}

const same = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

/** A tool call as a message or a span has it. `ns` is missing where its graph is not known. */
interface Call {
  id?: unknown;
  name: unknown;
  ns?: string;
}

const isOf = (edit: CallEdit, { id, name, ns }: Call): boolean =>
  edit.callId === id && edit.names.includes(name) && (ns === undefined || edit.ns === undefined || ns === edit.ns);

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
  if (!asker.interrupts?.some(({ id }) => Object.hasOwn(answers, id))) return;
  for (const interrupt of interruptsOfTask(asker)) {
    if (!Object.hasOwn(answers, interrupt.id)) continue;
    const decisions = decisionsIn(answers[interrupt.id]);
    for (const [index, review] of reviewsIn(interrupt).entries()) {
      const { type, editedAction } = decisions[index] ?? {};
      const { name, args } = type === "edit" && isRecord(editedAction) ? editedAction : review;
      const callId = callIdOf(asker, review);
      const call = { interruptId: interrupt.id, callId, names: [review.name, name], ns: interrupt.from?.inner.ns };
      // An answer that was refused may have been to another interrupt about the same call.
      for (const [key, edit] of step.edits ?? []) {
        if (edit.ns === call.ns && isOf(edit, { id: callId, name: review.name })) step.edits?.delete(key);
      }
      if (callId !== undefined && !same(args, review.args))
        step.edits = (step.edits ?? new Map()).set(review.key, { ...call, asked: review.args, args });
    }
  }
}

/** The edit of a call that is not waiting. One that waits again had its edit refused. */
export function editOfSpan({ step, toolCallId, name, inner, status, restarted }: Span): CallEdit | undefined {
  if (status === "waiting" || restarted || step.edits === undefined) return undefined;
  return [...step.edits.values()].find((edit) => isOf(edit, { id: toolCallId, name, ns: inner?.ns ?? "" }));
}

/** The edits that were taken on the way to a step, by tool call id, the latest first. */
export function editsUpTo(step: Step): Map<unknown, CallEdit[]> {
  const edits = new Map<unknown, CallEdit[]>();
  for (let at: Step | undefined = step; at !== undefined; at = at.parent) {
    if (at.edits === undefined) continue;
    const refused = new Set(interruptsOf(at).map(({ id }) => id));
    for (const edit of at.edits.values()) {
      if (!refused.has(edit.interruptId)) edits.set(edit.callId, [...(edits.get(edit.callId) ?? []), edit]);
    }
  }
  return edits;
}

/** The edit of a message's call. Some models reuse an id in a later turn, so the arguments must match too. */
export function editOf(edits: Map<unknown, CallEdit[]>, call: Call, args: unknown): CallEdit | undefined {
  // An interrupt shows the defaults of the tool's schema too, which the message lacks.
  const holds = (all: unknown): boolean =>
    isRecord(all) && isRecord(args) && Object.keys(args).every((key) => !(key in all) || same(all[key], args[key]));
  return edits.get(call.id)?.find((edit) => isOf(edit, call) && (holds(edit.asked) || holds(edit.args)));
}
