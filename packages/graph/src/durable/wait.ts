import {
  checkOptions,
  describeIssues,
  GraphValueError,
  hasAsyncContext,
  type JsonSchema,
  type Loose,
  parseJsonValue,
  quote,
  type Schema,
  setAlarm,
  toValidator,
  yieldToHost,
} from "@pawl/base";
import { deadlineOf } from "../node/waiting.ts";
import { checkSignalName, inboxOf } from "../operations/send-signal.ts";
import { noAsyncContext } from "../runtime/ambient.ts";
import { Interest, trackRaces } from "../runtime/race-tracking.ts";
import { describe } from "../runtime/raise-interrupt.ts";
import { currentScope, requireScope, type Scope } from "../runtime/scope.ts";
import { lateCallError } from "../runtime/unit.ts";
import { WaitList } from "../runtime/wait-list.ts";
import type { WaitSpec } from "../runtime/wait-unit.ts";
import { thaw } from "../state/freeze.ts";

/** Options of `sleep`. */
export interface SleepOptions {
  /** Identifies the wait among those of its node, tool or task, for branches whose order may differ on a restart. */
  key?: string | undefined;
}

/** Options of `waitFor`. */
export interface WaitForOptions<Payload = unknown> extends SleepOptions {
  /** What the payload must look like. A signal that does not fit is refused, and the wait goes on. */
  schema?: Schema<unknown, Payload> | JsonSchema | undefined;
  /** How many milliseconds after it first began, or at what time, the wait ends without a signal. */
  timeout?: number | Date | undefined;
}

async function wait(scope: Scope, name: string, spec: WaitSpec, interest?: Interest): Promise<unknown> {
  if (spec.key !== undefined && typeof spec.key !== "string")
    throw new GraphValueError("INVALID_OPTION", `The key of ${name}() must be text.`);
  if (scope.outcome !== undefined) throw lateCallError(scope, { name });
  const { pausing } = scope;
  // Yield before throwing, or a loop that catches every error would block the event loop.
  if (pausing !== undefined) return await yieldToHost().then(() => Promise.reject(pausing));
  const { owner, standIns } = scope.attempt.run;
  if (standIns !== undefined) return await standIns.wait(scope, spec);
  owner.waits ??= new WaitList(owner);
  return await owner.waits.add(scope, spec, interest);
}

/** Prevents an unhandled rejection from a wait that the user's code no longer awaits. */
function leavable<Result>(promise: Promise<Result>): Promise<Result> {
  promise.catch(() => undefined);
  return promise;
}

/**
 * Waits so many milliseconds, or until a time. The time is saved, so a restart waits only for the rest. If the run pauses
 * meanwhile, the node or tool restarts from its top, as after an `interrupt`. Outside a run it is a plain timer.
 */
export function sleep(time: number | Date, options: SleepOptions = {}): Promise<void> {
  checkOptions(options, ["key"], "sleep()");
  const until = deadlineOf("The time of sleep()", time);
  const scope = currentScope();
  if (scope === undefined && !hasAsyncContext) throw noAsyncContext("sleep");
  if (scope === undefined || scope.outcome === "done") return new Promise((resolve) => setAlarm(until, resolve));
  return trackRaces(leavable(wait(scope, "sleep", { key: options.key, time: Number(time), until }) as Promise<void>));
}

/** Waits for a signal from `graph.sendSignal`, and gives its payload. */
export function waitFor<Payload = Loose[string]>(
  name: string,
  options?: WaitForOptions<Payload> & { timeout?: undefined },
): Promise<Payload>;
/** Waits for a signal from `graph.sendSignal`, and gives its payload, or undefined at the timeout. */
export function waitFor<Payload = Loose[string]>(
  name: string,
  options: WaitForOptions<Payload>,
): Promise<Payload | undefined>;
export function waitFor(name: string, options: WaitForOptions = {}): Promise<unknown> {
  checkSignalName(name);
  checkOptions(options, ["schema", "timeout", "key"], "waitFor()");
  const scope = requireScope("waitFor");
  const { thread, standIns } = scope.attempt.run;
  if (standIns === undefined) inboxOf(thread?.checkpointer, "waitFor()");
  const { key, timeout, schema: given } = options;
  const until = timeout === undefined ? undefined : deadlineOf("The timeout of waitFor()", timeout);
  const schema = given === undefined ? undefined : toValidator(given);
  const spec = { key, until, signal: name, schema, description: describe(given).response_schema };

  async function read(saved: unknown): Promise<unknown> {
    if (saved === undefined || schema === undefined) return thaw(saved);
    const result = await parseJsonValue(schema, thaw(saved));
    if (!result.issues) return result.value;
    const message = `The signal ${quote(name)} was received under another schema, and does not fit this one: ${describeIssues(result.issues)}.`;
    throw new GraphValueError("INVALID_SIGNAL", message);
  }
  const interest = new Interest();
  return trackRaces(leavable(wait(scope, "waitFor", spec, interest).then(read)), interest);
}
