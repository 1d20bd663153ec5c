import { fieldsOf, now } from "@pawl/base";
import { isSameReply, messageIn, replyFields, toExchangeText } from "../checkpoint/exchanges.ts";
import { HiddenValues, hiddenSources } from "../checkpoint/hidden-values.ts";
import type { AttemptNotes, Exchange, TaskResult } from "../checkpoint/saved.ts";
import { describeError } from "../checkpoint/step-log.ts";
import { isGraphBubbleUp } from "../node/bubble-up.ts";
import { pickValues } from "../state/apply.ts";
import type { Operation } from "../store.ts";
import type { Attempt } from "./attempt.ts";
import type { Run } from "./run.ts";
import type { Scope } from "./scope.ts";
import type { SentRequest, UnitSpec } from "./task-scope.ts";

/** An exchange that is not yet saved. A model's reply is kept whole until it is known whether a result holds it. */
export interface OpenExchange {
  readonly saved: { -readonly [Key in keyof Exchange]: Exchange[Key] };
  reply?: object;
}

/** The limit, in characters per checkpointer, on request texts that are interned so that equal texts share memory. */
const MAX_SHARED_LENGTH = 2 ** 22;
const MIN_SHARED_LENGTH = 256;
const sharedTexts = new WeakMap<object, { texts: Map<string, string>; length: number }>();
const hiddenOfRun = new WeakMap<Run, HiddenValues>();
const NOTHING_HIDDEN = new HiddenValues({});
const ALL_HIDDEN = new HiddenValues("every text");

function shared(checkpointer: object, text: string): string {
  if (text.length < MIN_SHARED_LENGTH) return text;
  const known = sharedTexts.get(checkpointer) ?? { texts: new Map<string, string>(), length: 0 };
  sharedTexts.set(checkpointer, known);
  const found = known.texts.get(text);
  if (found !== undefined) return found;
  // Copy the string, because a slice keeps its whole source string in memory.
  const copy: string = JSON.parse(JSON.stringify(text));
  known.texts.set(copy, copy);
  known.length += copy.length;
  for (const old of known.texts.keys()) {
    if (known.length <= MAX_SHARED_LENGTH || old === copy) break;
    known.texts.delete(old);
    known.length -= old.length;
  }
  return copy;
}

function hiddenOf({ run, step }: Attempt): HiddenValues {
  const { context, configurable, graph } = run;
  const untracked = graph.untrackedKeys.length === 0 ? undefined : pickValues(step.values, graph.untrackedKeys);
  if (untracked !== undefined) return new HiddenValues(hiddenSources(context, configurable, untracked));
  if (context === undefined && Object.keys(configurable).length <= 1) return NOTHING_HIDDEN;
  const hidden = hiddenOfRun.get(run) ?? new HiddenValues(hiddenSources(context, configurable));
  hiddenOfRun.set(run, hidden);
  return hidden;
}

const keepsExchanges = ({ run }: Attempt): boolean => run.thread !== undefined && run.standIns === undefined;

function begin({ attempt, unit }: Scope, of: Exchange["of"]): OpenExchange {
  return { saved: { of, unit, n: attempt.exchangeCount++, at: Date.now() } };
}

function keep(attempt: Attempt, exchange: OpenExchange): void {
  attempt.exchanges ??= [];
  attempt.exchanges.push(exchange);
}

/** Encodes an error's classes, name, message and simple fields: what code is likely to branch on. */
function errorText(error: unknown): string {
  const classes: string[] = [];
  for (let type = error instanceof Error && Object.getPrototypeOf(error); type; type = Object.getPrototypeOf(type)) {
    if (type !== Object.prototype) classes.push(String(type.constructor?.name));
  }
  const { name, message } = describeError(error);
  // Skip other string fields, such as a request body, which may hold secrets that the message omits.
  const isKept = ([key, value]: [string, unknown]): boolean =>
    typeof value === "string"
      ? key === "code" || message.includes(value)
      : ["number", "boolean"].includes(typeof value);
  return toExchangeText({
    ...Object.fromEntries(Object.entries(fieldsOf(error)).filter(isKept)),
    name,
    message,
    classes,
  });
}

/** A request in its saved form: without hidden values, and with references into its checkpoint's state. */
export function packRequest(attempt: Attempt, request: SentRequest): string[] {
  const { run, step } = attempt;
  const { hide } = run.config.savePrompts === false ? ALL_HIDDEN : hiddenOf(attempt);
  const { untrackedKeys } = run.graph;
  const state =
    step.checkpoint?.values ??
    Object.fromEntries(Object.entries(step.values).filter(([key]) => !untrackedKeys.includes(key)));
  return request.pack(state, hide);
}

/** Begins the record of a model call. Undefined without a thread. */
export function beginModelCall(scope: Scope, request: SentRequest): OpenExchange | undefined {
  const { attempt } = scope;
  if (!keepsExchanges(attempt)) return undefined;
  const exchange = begin(scope, "model");
  const { checkpointer } = attempt.run.thread as NonNullable<Run["thread"]>;
  exchange.saved.request = packRequest(attempt, request).map((text) => shared(checkpointer, text));
  return exchange;
}

/** Ends an exchange with a model's reply. */
export function endWithReply({ attempt }: Scope, exchange: OpenExchange, reply: object): void {
  exchange.reply = reply;
  keep(attempt, exchange);
}

/** Ends an exchange with an error, unless its caller was stopped. */
export function endWithError({ attempt, signal }: Scope, exchange: OpenExchange, error: unknown): void {
  if (signal.aborted || isGraphBubbleUp(error)) return;
  exchange.saved.error = hiddenOf(attempt).hide(errorText(error));
  keep(attempt, exchange);
}

/** Notes that the unit `id`, which was called in `scope`, has thrown. */
export function noteUnitError(scope: Scope, { kind, runsInReplay }: UnitSpec, id: string, error: unknown): void {
  if (!keepsExchanges(scope.attempt) || kind === "toolCall" || (kind === "task" && runsInReplay)) return;
  const exchange = begin(scope, kind);
  exchange.saved.unit = id;
  endWithError(scope, exchange, error);
}

/** Whether a replay runs this scope's code by default, as it does a prompt, middleware or a router. */
function runsByDefault({ place, attempt }: Scope): boolean {
  if (place) return (place.spec.kind === "toolCall" || place.spec.runsInReplay === true) && runsByDefault(place.parent);
  return attempt.isRead || attempt.node.runsInReplay === true;
}

/** Notes whether the conditional writes of a batch went through. Their values are not kept. */
function noteConditions(scope: Scope, operations: readonly Operation[], failure?: { error: unknown }): void {
  for (const operation of operations) {
    if (!("value" in operation) || operation.options?.ifVersion === undefined) continue;
    const { namespace, key } = operation;
    const exchange = begin(scope, "store");
    exchange.saved.request = [
      hiddenOf(scope.attempt).hide(toExchangeText({ namespace, key, ifVersion: operation.options.ifVersion })),
    ];
    if (failure === undefined) keep(scope.attempt, exchange);
    else endWithError(scope, exchange, failure.error);
  }
}

/** See `TaskScope.useStore`. */
export function useStore(
  scope: Scope,
  operations: readonly Operation[],
  work: () => Promise<unknown[]>,
): Promise<unknown[]> {
  const { attempt } = scope;
  if (attempt.run.standIns !== undefined) return attempt.run.standIns.store(scope, operations);
  if (!keepsExchanges(attempt) || !runsByDefault(scope)) return work();
  const done = work().catch((error: unknown) => {
    noteConditions(scope, operations, { error });
    throw error;
  });
  return done.then((results) => {
    noteConditions(scope, operations);
    const { hide } = hiddenOf(attempt);
    for (const [index, operation] of operations.entries()) {
      if ("value" in operation) continue;
      let exact = true;
      const reply = toExchangeText(results[index], () => {
        exact = false;
      });
      if (!exact) continue;
      const exchange = begin(scope, "store");
      const { checkpointer } = attempt.run.thread as NonNullable<Run["thread"]>;
      Object.assign(exchange.saved, {
        request: [hide(toExchangeText(operation))],
        reply: shared(checkpointer, hide(reply)),
      });
      keep(attempt, exchange);
    }
    return results;
  });
}

function close(attempt: Attempt, { saved, reply }: OpenExchange, result: unknown): Exchange {
  if (reply === undefined) return saved;
  const { id, name } = fieldsOf(reply);
  const copy = typeof id === "string" ? messageIn(result, id) : undefined;
  const sameName = fieldsOf(copy).name === name;
  if (copy !== undefined && (sameName || name === undefined) && isSameReply(copy, reply)) {
    return Object.assign({}, saved, { replyId: id as string }, sameName ? undefined : { unnamed: true as const });
  }
  return { ...saved, reply: hiddenOf(attempt).hide(toExchangeText({ id, name, ...replyFields(reply) })) };
}

/** Removes and returns the exchanges that `selects` accepts, for saving in a record that has `result`. */
export function takeExchanges(
  attempt: Attempt,
  result: unknown,
  selects: (exchange: OpenExchange) => boolean,
): Pick<AttemptNotes, "exchanges"> | undefined {
  const taken = attempt.exchanges?.filter(selects);
  if (!taken?.length) return undefined;
  attempt.exchanges = attempt.exchanges?.filter((exchange) => !selects(exchange));
  return { exchanges: taken.map((exchange) => close(attempt, exchange, result)) };
}

/** The replay data for the record that ends an attempt. */
export function notesOf(attempt: Attempt, result?: TaskResult): AttemptNotes {
  const { startedAt, number, fromCache, exchanges, run, step } = attempt;
  const span = [startedAt, now() - startedAt] as const;
  if (number === 1 && !fromCache && exchanges === undefined && !step.current) return { span };
  const writes = result?.writes.filter(({ key }) => !run.graph.untrackedKeys.includes(key));
  return {
    span,
    ...(step.current && { runId: run.runId }),
    ...(number > 1 && { attempt: number }),
    ...(fromCache && { cached: true }),
    ...takeExchanges(attempt, writes, () => true),
  };
}

/** Passes a failed attempt's exchanges to the next attempt, which saves them with its own. */
export function afterFailure(failed: Attempt, next: Attempt): Attempt {
  for (const { saved } of failed.exchanges ?? []) saved.retried = true;
  next.exchanges = failed.exchanges;
  next.exchangeCount = failed.exchangeCount;
  failed.exchanges = undefined;
  return next;
}
