import type { Loose } from "@pawl/base";
import {
  describeIssues,
  fingerprint,
  GraphValueError,
  isPromise,
  isSchema,
  type JsonSchema,
  type Schema,
  type SchemaIssue,
  toJsonSchema,
  validate,
} from "@pawl/base";
import type { Interrupt } from "../checkpoint/checkpointer.ts";
import { INTERRUPT } from "../constants.ts";
import { InvalidResumeError } from "../errors.ts";
import { GraphInterrupt } from "../node/bubble-up.ts";
import { requireScope } from "../runtime/scope.ts";
import { freezeValue, thaw } from "../state/freeze.ts";

/** How a question is asked. */
export interface InterruptOptions<Answer = unknown> {
  /** What the answer must look like. One that does not fit is refused, and the question stays open. */
  responseSchema?: Schema<unknown, Answer> | JsonSchema;
}

/** The error for an answer that does not fit its question's schema. `wanted` is that schema's description. */
export function invalidAnswer(
  id: string,
  issues: readonly SchemaIssue[],
  pendingIds: string[],
  wanted?: unknown,
): InvalidResumeError {
  const message = `The answer to interrupt ${id} is invalid: ${describeIssues(issues)}. The question is still open.`;
  return new InvalidResumeError(
    "INVALID_ANSWER",
    typeof wanted === "string" ? `${message} ${wanted}` : message,
    pendingIds,
  );
}

/**
 * Pauses the run with a question, and returns the answer once `Command({ resume })` brings one. The node or tool then
 * restarts from its top, so put side effects after this call, or in a `task()`.
 */
export function interrupt<Value = unknown, Answer = Loose[string]>(
  value: Value,
  options?: InterruptOptions<Answer>,
): Answer {
  const scope = requireScope("interrupt");
  const { step, index, taskId } = scope.attempt;
  const { thread } = step.run;
  if (thread === undefined) {
    const message = "interrupt() needs somewhere to save the paused run. Compile the graph with a checkpointer.";
    throw new GraphValueError("MISSING_CHECKPOINTER", message);
  }
  const slot = `${scope.unit}?${scope.questionCount++}`;
  const id = fingerprint(taskId, slot);
  const schema = options?.responseSchema;
  const answers = step.progress[index]?.answers;

  if (answers?.has(slot)) {
    const answer = thaw(answers.get(slot));
    if (!isSchema(schema)) return answer as Answer;
    // The answer has passed the schema's JSON form. Only here can it meet the refinements too.
    const result = validate(schema, answer);
    if (isPromise(result)) {
      throw new GraphValueError("INVALID_OPTION", "A responseSchema cannot have asynchronous checks.");
    }
    if (!result.issues) return result.value as Answer;
    thread.refusal ??= invalidAnswer(id, result.issues, [id]);
  }

  const question: Interrupt = { id, value: freezeValue(value) };
  if (schema !== undefined) question.response_schema = isSchema(schema) ? toJsonSchema(schema) : schema;
  scope.ask({ ...question, slot });
  throw new GraphInterrupt([question]);
}

/** Whether a run's result, or a chunk of its `values` or `updates`, says that it paused. */
export function isInterrupted<Value = unknown>(result: unknown): result is { [INTERRUPT]: Interrupt<Value>[] } {
  return Array.isArray((result as Loose | undefined)?.[INTERRUPT]);
}
