import { START } from "../../constants.ts";
import { applyAcceptedWrites, applyWrites } from "../../state/apply.ts";
import type { Values } from "../../state/field.ts";
import { type DroppedCall, type DroppedCalls, isHistory, MESSAGE, type Message } from "../../state/message-protocol.ts";
import { checkObject, type ObjectCheck, passesChecks } from "../../state/object-checks.ts";
import { toWrites, type UpdateEntry, valueAt, type Write } from "../../state/write.ts";
import type { GraphTable, PlannedTask } from "../../table/graph-table.ts";
import { childUpdate, type GraphState, trackWrites } from "../child-update.ts";
import { graphOf } from "../declared-graphs.ts";
import type { Load } from "../load.ts";
import { writeOrder } from "../plan.ts";
import { savedValues } from "../restore.ts";
import type { SavedCheckpoint, TaskResult } from "../saved.ts";
import { type Step, taskIdAt } from "../step.ts";
import { describeError, StepLog, tasksOf } from "../step-log.ts";
import { startedChildren } from "../step-tree.ts";
import { WRITTEN } from "../storable.ts";
import { droppedCallsOf, enclosingCall } from "./dropped-calls.ts";

/** A step that will not be finished. */
interface Unfinished {
  /** Undefined for a child whose graph is not declared. It then has its parent's `fields`. */
  readonly graph: GraphTable | undefined;
  readonly fields: GraphState["fields"];
  readonly ns: string;
  readonly tasks: readonly PlannedTask[];
  readonly log: StepLog;
  taskId(index: number): string;
}

/** The state of a step that is being dropped, with the writes that have been applied to it so far. */
class DroppedStepState implements GraphState {
  readonly fields: GraphState["fields"];
  values: Values;
  readonly writes: Write[] = [];
  readonly #checks: readonly ObjectCheck[] | undefined;

  constructor({ fields, graph }: Unfinished, values: Values) {
    this.#checks = graph?.stateChecks;
    this.fields = fields;
    this.values = values;
  }

  /** Applies all of the entries that the state has a key for, or throws and applies none. */
  async apply(entries: readonly UpdateEntry[]): Promise<void> {
    let { values } = this;
    const applied: Write[] = [];
    for (const entry of entries.filter(([key]) => this.fields.has(key))) {
      const writes = await toWrites(this.fields, values, [entry], START);
      values = applyWrites(this.fields, values, [{ node: START, writes }]);
      applied.push(...writes);
    }
    this.values = values;
    this.writes.push(...applied);
  }

  /** Runs `change`. If what it applied breaks a refinement of the state, undoes all of that and throws. */
  async checked(change: () => Promise<void>): Promise<void> {
    const { values } = this;
    const count = this.writes.length;
    await change();
    try {
      checkObject(this.#checks, this.values, [], values);
    } catch (error) {
      this.values = values;
      this.writes.length = count;
      throw error;
    }
  }
}

/** The keys of a state that hold messages. */
export const historyKeys = ({ values }: Pick<GraphState, "values">): string[] =>
  isHistory(values.messages) ? ["messages"] : Object.keys(values).filter((key) => isHistory(values[key]));

/** The key that gets a partial reply: `messages`, or else the only one that holds messages. */
export function conversationKey(state: Pick<GraphState, "values">): string | undefined {
  const { messages } = state.values;
  const keys = Array.isArray(messages) && messages.length === 0 ? ["messages"] : historyKeys(state);
  return keys.length === 1 ? keys[0] : undefined;
}

/** Those of `messages` that a history lacks. */
export const newMessages = (history: readonly Message[], messages: readonly Message[]): Message[] =>
  messages.filter(({ id }) => id === undefined || !history.some((known) => known.id === id));

/** The write that adds messages to the end of a history. */
function appending({ fields, values }: GraphState, key: string, messages: readonly Message[]): UpdateEntry {
  const replaces = fields.get(key)?.reducer === undefined;
  return [key, [...(replaces ? ((valueAt(values, key) as Message[] | undefined) ?? []) : []), ...messages]];
}

async function addPartialReplies(state: DroppedStepState, replies: readonly Message[]): Promise<void> {
  const key = conversationKey(state);
  const added = key === undefined ? [] : newMessages(state.values[key] as Message[], replies);
  if (added.length > 0) await state.apply([appending(state, key as string, added)]).catch(() => undefined);
}

async function answerOpenCalls(state: DroppedStepState, dropped: DroppedCalls): Promise<void> {
  for (const key of historyKeys(state)) {
    const history = state.values[key] as readonly Message[];
    const entriesFor = (calls: DroppedCalls): UpdateEntry[] =>
      (history.at(-1) as Message)[MESSAGE]
        .answerOpenCalls(history, calls)
        .flatMap((update) =>
          Object.entries(update).map(([name, value]) => [name === "messages" ? key : name, value] as const),
        );
    try {
      await state.checked(() => state.apply(entriesFor(dropped)));
    } catch (error) {
      // If the state rejects even the tool results, the calls stay unanswered, and each later prompt fills in results
      // for them.
      await state.apply(entriesFor({ ...dropped, refusal: describeError(error).message })).catch(() => undefined);
    }
  }
}

/** Applies the results of the finished tasks. Tool calls whose writes are refused still get their answers. */
async function applyFinished(step: Unfinished, values: Values): Promise<DroppedStepState> {
  const { log, fields } = step;
  const order = writeOrder(step.tasks).filter((index) => log.results[index] !== undefined);
  const results = order.map((index) => log.results[index] as TaskResult);
  let applied = applyAcceptedWrites(fields, values, results);
  if (!passesChecks(step.graph?.stateChecks, applied.values, values)) {
    const error = new Error("The state's schema refused the step's updates.");
    applied = { values, refused: new Map(results.map((_, place) => [place, error])) };
  }
  const state = new DroppedStepState(step, applied.values);
  state.writes.push(...results.flatMap(({ writes }, place) => (applied.refused.has(place) ? [] : writes)));
  for (const [place, error] of applied.refused) {
    const task = log.tasks[order[place] as number];
    const calls = task === undefined ? [] : droppedCallsOf(task, new Map());
    if (calls.length === 0) continue;
    await answerOpenCalls(state, { calls, othersMayHaveRun: false, refusal: describeError(error).message });
  }
  return state;
}

/** The messages that a child has added to its parent's history. None if it holds a conversation of its own. */
export function addedMessages(own: unknown, theirs: readonly Message[], isNode: boolean): readonly Message[] {
  const ids = new Set(isHistory(own) ? own.map(({ id }) => id) : []);
  const list = isHistory(own) ? own : [];
  // Without the messages reducer there may be no ids, but a child that was given the history starts with it.
  if (ids.has(undefined)) return isNode ? theirs.slice(list.length) : [];
  const lastShared = theirs.findLastIndex(({ id }) => ids.has(id));
  return lastShared >= 0 || isNode ? theirs.slice(lastShared + 1) : [];
}

/**
 * Passes a child's finished tool calls, with their writes, to its parent. A child with no tool calls passes nothing,
 * unless it had `streamed` a reply before it was cancelled.
 */
async function takeOver(
  parent: DroppedStepState,
  child: DroppedStepState,
  saved: SavedCheckpoint,
  graph: GraphTable | undefined,
  { isNode, streamed }: { isNode: boolean; streamed: boolean },
): Promise<void> {
  const added = Object.keys(child.values)
    .filter((key) => parent.fields.has(key) && isHistory(child.values[key]))
    .map((key) => [key, addedMessages(valueAt(parent.values, key), child.values[key] as Message[], isNode)] as const);
  if (!added.some(([, messages]) => messages.some(({ type }) => streamed || type === "tool"))) return;

  const before = saved.checkpoint.values[WRITTEN] as Write[] | undefined;
  const written = trackWrites(before, [{ node: START, writes: child.writes }], parent.fields, false) ?? [];
  const table = graph ?? { fields: parent.fields, outputKeys: undefined, options: {} };
  const others = childUpdate(parent, { graph: table, given: parent.values, values: child.values, written }, true);
  const histories = added.map(([key, messages]) => appending(parent, key, messages));
  const applyEach = async (entries: readonly UpdateEntry[]): Promise<void> => {
    for (const entry of entries) await parent.apply([entry]).catch(() => undefined);
  };
  await applyEach(histories);
  const rest = others.filter(([key]) => !added.some(([name]) => name === key));
  await parent.checked(() => applyEach(rest)).catch(() => undefined);
}

async function settleChild(
  saved: SavedCheckpoint,
  graph: GraphTable | undefined,
  parent: Unfinished,
  load: Load,
): Promise<DroppedStepState> {
  const { checkpoint } = saved;
  const fields = graph?.fields ?? parent.fields;
  const taskId = (index: number): string => taskIdAt(checkpoint, index);
  const step = { graph, fields, ns: checkpoint.ns, tasks: tasksOf(saved), log: new StepLog(saved.log), taskId };
  return settle(step, savedValues(saved, { fields }), load);
}

async function settle(step: Unfinished, values: Values, load: Load): Promise<DroppedStepState> {
  const state = await applyFinished(step, values);
  const calls: DroppedCall[] = [];
  const children: (() => Promise<void>)[] = [];
  let runsCalls = false;
  let othersMayHaveRun = false;
  for (const [index, task] of step.tasks.entries()) {
    if (step.log.results[index] !== undefined || task.trigger === "input") continue;
    const log = step.log.tasks[index];
    const node = step.graph?.nodes.get(task.node);
    const kind = { isNode: node?.output !== undefined, streamed: step.log.partial?.has(index) === true };
    const insideCalls = new Map<string, Values[]>();
    for (const saved of await startedChildren(step.ns, task, step.taskId(index), log, load)) {
      const graph = graphOf(node?.subgraphs ?? [], saved.checkpoint);
      const child = await settleChild(saved, graph, step, load);
      const call = enclosingCall(log, saved.checkpoint.caller?.unit ?? "");
      if (call !== undefined) insideCalls.set(call, [...(insideCalls.get(call) ?? []), child.values]);
      else children.push(() => takeOver(state, child, saved, graph, kind));
    }
    const own = log === undefined ? [] : droppedCallsOf(log, insideCalls);
    calls.push(...own);
    // A task that was cut off may have started tool calls of which nothing was saved.
    const cutOff = !step.log.halted && log?.paused !== true;
    const mayRunCalls = own.length > 0 || node?.runsToolCalls === true || (cutOff && log?.error === undefined);
    runsCalls ||= mayRunCalls;
    othersMayHaveRun ||= mayRunCalls && cutOff;
  }
  for (const takeOverChild of children) await takeOverChild();
  if (runsCalls) await answerOpenCalls(state, { calls, othersMayHaveRun });
  for (const replies of step.log.partial?.values() ?? []) await addPartialReplies(state, replies);
  return state;
}

function unfinished(graph: GraphTable, step: Step): Unfinished {
  const { tasks, log, checkpoint } = step;
  return { graph, fields: graph.fields, ns: checkpoint?.ns ?? "", tasks, log, taskId: (index) => step.taskId(index) };
}

/** A step's state with the writes of the tasks that have finished, as far as the state accepts them. */
export function withFinished(graph: GraphTable, step: Step): Promise<{ values: Values; writes: readonly Write[] }> {
  return applyFinished(unfinished(graph, step), step.values);
}

/**
 * The state after an unfinished step is abandoned. Finished tasks and tool calls keep their results, in child graphs
 * too. Unfinished tool calls get a result that says so. No saved data can make this throw.
 */
export async function dropStep(graph: GraphTable, step: Step, load: Load): Promise<Values> {
  return (await settle(unfinished(graph, step), step.values, load)).values;
}
