import {
  describeIssues,
  fromJsonSchema,
  isAnswersById,
  isDeepStrictEqual,
  isPromise,
  parseJsonValue,
  type Schema,
  type SchemaIssue,
} from "@pawl/base";
import { InvalidResumeError } from "../errors.ts";
import { freezeValue, thaw } from "../state/freeze.ts";
import type { Load, ThreadReader } from "./load.ts";
import type { SavedCheckpoint } from "./saved.ts";
import { hasCheckpoint, interruptsOf, loadTree, type PendingInterrupt, type StepTree } from "./step-tree.ts";

/** An answer, with the interrupt that it is for. */
export type Answer = PendingInterrupt & { readonly value: unknown; readonly expired?: true };

/** Which interrupts were open when a caller resumed without an interrupt id. The answer may go only to those. */
export interface Binding {
  readonly ids: readonly string[];
  /** The time of the call, and the time at which the thread had been read for it. */
  readonly calledAt: number;
  readonly readAt: number;
}

/** The answers of a resume by interrupt id; undefined for one bare answer. */
export function answersById(resume: unknown): Map<string, unknown> | undefined {
  return isAnswersById(resume) ? new Map(Object.entries(resume)) : undefined;
}

const idsOf = (pending: readonly PendingInterrupt[]): string[] => pending.map(({ interrupt }) => interrupt.id);

const openIn = (tree: StepTree): PendingInterrupt[] => interruptsOf(tree).filter(({ status }) => status === "open");

/** The ids of the interrupts of a tree that have no answer. */
export const openIds = (tree: StepTree): string[] => idsOf(openIn(tree));

/** The interrupts that can be answered: the open ones, or else those whose answer only made the task throw. */
export function answerable(tree: StepTree): PendingInterrupt[] {
  const all = interruptsOf(tree);
  const open = all.filter(({ status }) => status === "open");
  return open.length > 0 ? open : all.filter(({ status }) => status === "failed");
}

/** Whether each answer of a resume is for an interrupt of the tree that is open. */
export function answersOpen(tree: StepTree, resume: unknown): boolean {
  const open = new Set(openIds(tree));
  return open.size > 0 && [...(answersById(resume)?.keys() ?? [])].every((id) => open.has(id));
}

/** The error for a resume that has no interrupt to answer. */
export function nothingToResumeError(): InvalidResumeError {
  const message =
    "The thread has no open interrupt. The one that this answer is for may have been answered already. " +
    "To continue after a breakpoint, an error or a crash, pass null as the input.";
  return new InvalidResumeError("NOTHING_TO_RESUME", message, []);
}

/** The error for an answer that does not fit its interrupt's schema. `wanted` is that schema's description. */
export function invalidAnswer(
  id: string,
  issues: readonly SchemaIssue[],
  pendingIds: string[],
  wanted?: unknown,
): InvalidResumeError {
  const message = `The answer to interrupt ${id} is invalid: ${describeIssues(issues)}. The interrupt is still open.`;
  const advice = typeof wanted === "string" ? ` ${wanted}` : "";
  return new InvalidResumeError("INVALID_ANSWER", message + advice, pendingIds);
}

function checkBare(pending: readonly PendingInterrupt[], binding: Binding | undefined): void {
  const pendingIds = idsOf(pending);
  const ids = pendingIds.length > 1 ? pendingIds : (binding?.ids ?? []);
  if (ids.length > 1) {
    const message = `${ids.length} interrupts are open, so answer by id, as resume: { [id]: answer }. The ids: ${ids.join(", ")}.`;
    throw new InvalidResumeError("AMBIGUOUS_RESUME", message, pendingIds);
  }
  const { id, at = 0, afterExpiry } = (pending[0] as PendingInterrupt).interrupt;
  if (afterExpiry) {
    const message =
      "The interrupt before the open one expired, so this may be a late answer to that one. " +
      `To answer the open one, use its id: resume: { "${id}": answer }.`;
    throw new InvalidResumeError("AMBIGUOUS_RESUME", message, pendingIds);
  }
  // Exclude an interrupt that was raised between the call and the read. A time later than the read is clock skew
  // between machines.
  if (binding === undefined || (binding.ids.includes(id) && !(at > binding.calledAt && at <= binding.readAt))) return;
  const message =
    `The open interrupt, ${id}, was raised after this answer was given, so the answer cannot be for it. ` +
    "The one that it was for may have been answered already.";
  throw new InvalidResumeError("NOTHING_TO_RESUME", message, pendingIds);
}

function pairUp(pending: readonly PendingInterrupt[], resume: unknown, binding: Binding | undefined): Answer[] {
  if (pending.length === 0) throw nothingToResumeError();
  const byId = answersById(resume);
  if (byId === undefined) {
    checkBare(pending, binding);
    return pending.map((each) => ({ ...each, value: freezeValue(resume) }));
  }
  const answered = pending.filter(({ interrupt }) => byId.has(interrupt.id));
  if (answered.length < byId.size) {
    const pendingIds = idsOf(pending);
    const unknown = [...byId.keys()].filter((id) => !pendingIds.includes(id));
    const message = `No open interrupt has the id ${unknown.join(", ")}. The open ones: ${pendingIds.join(", ")}.`;
    throw new InvalidResumeError("UNKNOWN_INTERRUPT", message, pendingIds);
  }
  return answered.map((each) => ({ ...each, value: freezeValue(byId.get(each.interrupt.id)) }));
}

/** Validates an answer as far as is possible outside its node. The node validates it again. */
function issuesOf(schema: Schema | undefined, answer: unknown): readonly SchemaIssue[] | undefined {
  const result = schema && parseJsonValue(schema, thaw(answer));
  if (!isPromise(result)) return result?.issues;
  // Leave an asynchronous or throwing check for the node to report.
  result.then(undefined, () => undefined);
  return undefined;
}

/**
 * Pairs a resume's answers with the interrupts of a tree, or throws before anything is saved. `schemas` holds the
 * response schemas, such as zod's, that this process still has in memory, by interrupt id.
 */
export function matchAnswers(
  tree: StepTree,
  resume: unknown,
  binding?: Binding,
  schemas?: ReadonlyMap<string, Schema>,
): Answer[] {
  const answers = pairUp(answerable(tree), resume, binding);
  for (const { interrupt, slot, tree: asker, task, status, value } of answers) {
    if (status === "failed" && isDeepStrictEqual(asker.log.tasks[task]?.answers.get(slot), value))
      throw nothingToResumeError();
    const { id, response_schema: described, isJsonSchema } = interrupt;
    const issues = issuesOf(isJsonSchema && described ? fromJsonSchema(described) : schemas?.get(id), value);
    if (issues) throw invalidAnswer(id, issues, openIds(tree), described?.description);
  }
  return answers;
}

/** How many of a thread's latest checkpoints are searched for an earlier use of an idempotency key. */
const KEY_HISTORY = 100;

/** Refuses an answer without an id if a run with the same idempotency key has answered an earlier interrupt. */
export async function refuseRepeat({ list }: ThreadReader, key: string, tree: StepTree): Promise<void> {
  const records = (await list("", { limit: KEY_HISTORY })).flatMap(({ log }) => log);
  if (!records.some((record) => record.kind === "resumed" && (record.runKey ?? record.runId) === key)) return;
  const message = "A run with this idempotencyKey has answered an earlier interrupt. Give a new answer a new key.";
  throw new InvalidResumeError("ALREADY_ANSWERED", message, openIds(tree));
}

/** Rewinds an older step to its last pause, at checkpoint `checkpointId`, on the interrupts that `resume` answers. */
export async function rewind(
  { checkpoint, log }: SavedCheckpoint,
  checkpointId: string,
  resume: unknown,
  load: Load,
): Promise<StepTree> {
  const given = log.flatMap((record) =>
    record.kind === "resumed" || record.kind === "forked" ? [record.answers] : [],
  );
  const repeats = ({ interrupt: { id }, value }: Answer): boolean =>
    given.some((answers) => Object.hasOwn(answers, id) && isDeepStrictEqual(answers[id], value));
  for (let cut = log.length; cut >= 0; cut--) {
    if (cut < log.length && log[cut]?.kind !== "resumed") continue;
    const tree = await loadTree({ checkpoint, log: log.slice(0, cut) }, load, "then");
    if (!answersOpen(tree, resume) || !hasCheckpoint(tree, checkpointId)) continue;
    if (!matchAnswers(tree, resume).every(repeats)) return tree;
    // The same approval, sent twice, must not do its work twice.
    const message =
      "That interrupt has been given this same answer already. To ask it afresh, replay the checkpoint with null.";
    throw new InvalidResumeError("ALREADY_ANSWERED", message, []);
  }
  throw nothingToResumeError();
}
