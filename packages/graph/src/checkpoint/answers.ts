import { isDeepStrictEqual } from "node:util";
import { isPlainObject } from "@pawl/base";
import * as z from "zod";
import { invalidAnswer } from "../durable/interrupt.ts";
import { InvalidResumeError } from "../errors.ts";
import { freezeValue } from "../state/freeze.ts";
import type { SavedCheckpoint } from "./checkpointer.ts";
import { type AskedQuestion, type Load, loadTree, questionsOf, type StepTree } from "./step-tree.ts";

/** An answer, with the question that it is for. */
export type Answer = AskedQuestion & { readonly value: unknown };

/** The answers of a resume by interrupt id; undefined for one bare answer. */
function answersById(resume: unknown): Map<string, unknown> | undefined {
  if (!isPlainObject(resume)) return undefined;
  const entries = Object.entries(resume);
  return entries.length > 0 && entries.every(([key]) => /^[0-9a-f]{32}$/.test(key)) ? new Map(entries) : undefined;
}

const idsOf = (questions: AskedQuestion[]): string[] => questions.map(({ question }) => question.id);

/** The error for a resume that has no question to answer. */
export function nothingWaiting(): InvalidResumeError {
  const message =
    "No question is waiting for an answer on this thread; it may have been answered already. " +
    "To continue after a breakpoint, an error or a crash, pass null as the input.";
  return new InvalidResumeError("NOTHING_TO_RESUME", message, []);
}

function pairUp(questions: AskedQuestion[], resume: unknown): Answer[] {
  const pendingIds = idsOf(questions);
  if (questions.length === 0) throw nothingWaiting();
  const byId = answersById(resume);
  if (byId === undefined && questions.length > 1) {
    const message = `${questions.length} questions are open, so answer by id, as resume: { [id]: answer }. The ids: ${pendingIds.join(", ")}.`;
    throw new InvalidResumeError("AMBIGUOUS_RESUME", message, pendingIds);
  }
  const known = new Set(pendingIds);
  const unknown = [...(byId?.keys() ?? [])].filter((id) => !known.has(id));
  if (unknown.length > 0) {
    const message = `No open question has the id ${unknown.join(", ")}. The open ones: ${pendingIds.join(", ")}.`;
    throw new InvalidResumeError("UNKNOWN_INTERRUPT", message, pendingIds);
  }
  return questions
    .filter(({ question }) => byId?.has(question.id) ?? true)
    .map((asked) => ({ ...asked, value: freezeValue(byId === undefined ? resume : byId.get(asked.question.id)) }));
}

/** Pairs a resume with the questions of a tree, or throws. Nothing has been saved by then. */
export function matchAnswers(tree: StepTree, resume: unknown): Answer[] {
  const asked = questionsOf(tree);
  const open = asked.filter(({ status }) => status === "open");
  // An answer that its task could do nothing with but throw may be replaced by another.
  const answers = pairUp(open.length > 0 ? open : asked.filter(({ status }) => status === "failed"), resume);
  for (const { question, asker, task, status, value } of answers) {
    if (status === "failed" && isDeepStrictEqual(asker.progress[task]?.answers.get(question.slot), value)) {
      throw nothingWaiting();
    }
    if (question.response_schema === undefined) continue;
    // JSON Schema speaks of an answer as it would be sent: a Date in it is a date-time string.
    const sent: unknown = JSON.parse(
      JSON.stringify(value, (_, part) => (typeof part === "bigint" ? Number(part) : part)) ?? "null",
    );
    const { error } = z.fromJSONSchema(question.response_schema).safeParse(sent);
    if (error !== undefined)
      throw invalidAnswer(question.id, error.issues, idsOf(open), question.response_schema.description);
  }
  return answers;
}

const holds = (tree: StepTree, checkpointId: string): boolean =>
  tree.saved.checkpoint.id === checkpointId || tree.children.flat().some((child) => holds(child, checkpointId));

/** An older step as it stood when it last paused at checkpoint `checkpointId` with the questions that `resume` answers. */
export async function rewind(
  root: SavedCheckpoint,
  checkpointId: string,
  resume: unknown,
  load: Load,
): Promise<StepTree> {
  const { checkpoint, log } = root;
  const wanted = [...(answersById(resume)?.keys() ?? [])];
  for (let cut = log.length; cut >= 0; cut--) {
    const resumed = log[cut];
    if (resumed !== undefined && resumed.kind !== "resumed") continue;
    const tree = await loadTree({ checkpoint, log: log.slice(0, cut) }, load, "then");
    const open = idsOf(questionsOf(tree).filter(({ status }) => status === "open"));
    if (open.length === 0 || !wanted.every((id) => open.includes(id)) || !holds(tree, checkpointId)) continue;
    const repeats = ({ question, value }: Answer): boolean => isDeepStrictEqual(resumed?.answers[question.id], value);
    if (!matchAnswers(tree, resume).every(repeats)) return tree;
    // The same approval, sent twice, must not do its work twice.
    const message =
      "That question has been given this same answer already. To ask it afresh, replay the checkpoint with null.";
    throw new InvalidResumeError("ALREADY_ANSWERED", message, []);
  }
  throw nothingWaiting();
}
