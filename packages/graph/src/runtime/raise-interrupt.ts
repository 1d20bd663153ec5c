import {
  describeSchema,
  fingerprint,
  GraphValueError,
  isPromise,
  isSchema,
  type JsonSchema,
  now,
  parseJsonValue,
  type Schema,
  type SchemaIssue,
  toValidator,
} from "@pawl/base";
import { invalidAnswer } from "../checkpoint/answers.ts";
import { interruptDigest } from "../checkpoint/fingerprint.ts";
import type { RaisedInterrupt } from "../checkpoint/saved.ts";
import { toInterrupt } from "../checkpoint/task-log.ts";
import { interruptSlot } from "../checkpoint/unit-id.ts";
import { GraphInterrupt } from "../node/bubble-up.ts";
import { deadlineOf } from "../node/waiting.ts";
import { freezeValue, thaw } from "../state/freeze.ts";
import type { Attempt } from "./attempt.ts";
import { importedInterrupt } from "./imported-task.ts";
import { keepResponseSchema, responseSchemasOf } from "./response-schemas.ts";
import type { Scope } from "./scope.ts";
import type { EarlierInterrupt, RaiseOptions } from "./task-scope.ts";
import { stageDeferred } from "./unit-records.ts";

/** A node raises its open interrupts again each time that it restarts, and converting a schema costs more than the rest. */
const descriptions = new WeakMap<Schema, JsonSchema | undefined>();

/** A schema as it is saved. */
export function describe(
  schema: Schema | JsonSchema | undefined,
): Pick<RaisedInterrupt, "response_schema" | "isJsonSchema"> {
  if (!schema) return {};
  if (!isSchema(schema)) return { response_schema: schema, isJsonSchema: true };
  if (!descriptions.has(schema)) descriptions.set(schema, freezeValue(describeSchema(schema)));
  const response_schema = descriptions.get(schema);
  return response_schema === undefined ? {} : { response_schema };
}

function slotOf({ unit, format1, attempt }: Scope, digest: string, nth: number): string {
  const upgraded = format1 && interruptSlot(format1.scopeId, digest, nth);
  return upgraded !== undefined && attempt.log?.interrupts.has(upgraded) ? upgraded : interruptSlot(unit, digest, nth);
}

function pauseWith(scope: Scope, interrupt: RaisedInterrupt): never {
  stageDeferred(scope);
  scope.attempt.pause.raise(interrupt);
  scope.attempt.run.noteInterrupt();
  throw new GraphInterrupt([toInterrupt(interrupt)]);
}

function noteRefusal({ attempt }: Scope, id: string, issues: readonly SchemaIssue[], wanted?: unknown): void {
  const { thread } = attempt.run;
  if (thread !== undefined) thread.refusal ??= invalidAnswer(id, issues, [id], wanted);
  attempt.pause.refused.add(id);
}

/** Whether a later interrupt replaced this one and has been answered, which makes the earlier answer stale. */
function isOvertaken({ log, pause }: Attempt, id: string, slot: string): boolean {
  if (log === undefined || log.pending.has(id)) return false;
  return [...log.pending.values()].some(
    (later) =>
      later.replaces?.slots.includes(slot) && log.answers.has(later.slot as string) && !pause.delivered.has(later.id),
  );
}

/** An open interrupt keeps the deadline that it was first raised with, or its lack of one. */
function expiryOf(
  open: RaisedInterrupt | undefined,
  options: RaiseOptions,
): Pick<RaisedInterrupt, "deadline" | "defaultAnswer"> {
  if (open !== undefined) return open.deadline ? { deadline: open.deadline, defaultAnswer: open.defaultAnswer } : {};
  const { timeout, defaultAnswer } = options;
  if (timeout === undefined) return {};
  return { deadline: new Date(deadlineOf("An interrupt's timeout", timeout)).toISOString(), defaultAnswer };
}

/** Whether a late answer to an interrupt that has expired could be taken for an answer to this one. */
function followsExpiry({ log, run }: Attempt, id: string): boolean {
  const open = log?.pending.get(id);
  return open === undefined ? run.thread?.hasExpired === true : open.afterExpiry === true;
}

/** Gives the answer to the interrupt with this value or key, or else pauses the task with it. */
export function raiseInterrupt<Answer>(scope: Scope, value: unknown, options: RaiseOptions<Answer> = {}): Answer {
  const { attempt } = scope;
  const { key, note, responseSchema: schema } = options;
  if (scope.pausing !== undefined) throw scope.pausing;
  if (!scope.canPause) {
    const message = "interrupt() needs somewhere to save the suspended run. Compile the graph with a checkpointer.";
    throw new GraphValueError("MISSING_CHECKPOINTER", message);
  }
  if (key !== undefined && typeof key !== "string")
    throw new GraphValueError("INVALID_OPTION", "An interrupt's key must be text.");
  const digest = interruptDigest(value, key);
  const own = slotOf(scope, digest, scope.claims.take(`?${digest}`).nth);
  const imported =
    key === undefined ? scope.imported && importedInterrupt(scope, scope.imported, value, digest) : undefined;
  const slot = imported !== undefined && "slot" in imported ? imported.slot : own;
  const id = attempt.log?.interrupts.get(slot)?.id ?? fingerprint(attempt.taskId, slot);
  // Compile the schema now, so that an invalid one fails before an interrupt is raised that no answer could satisfy.
  const checker = schema && toValidator(schema);

  if (imported !== undefined && "answer" in imported) {
    const answer = thaw(imported.answer);
    const result = checker ? parseJsonValue(checker, answer) : { value: answer };
    if (!isPromise(result) && !result.issues) return result.value as Answer;
  }
  if (attempt.log?.answers.has(slot) && !isOvertaken(attempt, id, slot)) {
    attempt.pause.delivered.add(id);
    const answer = thaw(attempt.log.answers.get(slot));
    if (!checker) return answer as Answer;
    responseSchemasOf(attempt.run).delete(id);
    const result = parseJsonValue(checker, answer);
    if (isPromise(result))
      throw new GraphValueError("INVALID_OPTION", "A responseSchema cannot have asynchronous checks.");
    if (!result.issues) return result.value as Answer;
    // Do not validate a default answer, as no other can be given now. An approval may reject at its deadline even if a
    // person may not.
    if (attempt.log.expired.has(slot)) return answer as Answer;
    noteRefusal(scope, id, result.issues, describe(schema).response_schema?.description);
  }

  if (isSchema(schema)) keepResponseSchema(attempt.run, id, schema);
  const hidden = {
    slot,
    order: scope.order,
    at: now(),
    ...expiryOf(attempt.log?.pending.get(id), options),
    ...(followsExpiry(attempt, id) && { afterExpiry: true as const }),
    ...(key !== undefined && { key }),
    ...(note !== undefined && { note }),
  };
  return pauseWith(scope, freezeValue({ id, value: freezeValue(value), ...describe(schema), ...hidden }));
}

/** See `TaskScope.refuseAnswer`. */
export function refuseAnswer(scope: Scope, key: string, issues: readonly SchemaIssue[]): never {
  const slot = slotOf(scope, interruptDigest(undefined, key), 0);
  const interrupt = scope.attempt.log?.interrupts.get(slot) as RaisedInterrupt;
  noteRefusal(scope, interrupt.id, issues);
  return pauseWith(scope, interrupt);
}

/** See `TaskScope.earlierInterrupts`. */
export function earlierInterrupts({ attempt: { log }, unit, format1 }: Scope): EarlierInterrupt[] {
  if (log === undefined) return [];
  const units = format1 === undefined || format1.scopeId === unit ? [unit] : [format1.scopeId, unit];
  return units
    .flatMap((id) => log.interruptsIn(id))
    .map(({ slot = "", key, value, note }) => ({ key, value, note, answered: log.answers.has(slot) }));
}
