import type { Values } from "../../state/field.ts";
import { freezeValue } from "../../state/freeze.ts";
import type { Message } from "../../state/message-protocol.ts";
import type { GraphTable, PlannedTask } from "../../table/graph-table.ts";
import { graphOf } from "../declared-graphs.ts";
import type { Load } from "../load.ts";
import { savedValues } from "../restore.ts";
import type { SavedCheckpoint } from "../saved.ts";
import { Step, taskIdAt } from "../step.ts";
import { StepLog, tasksOf } from "../step-log.ts";
import { startedChildren } from "../step-tree.ts";
import { addedMessages, conversationKey, historyKeys, newMessages } from "./drop-step.ts";
import { enclosingCall } from "./dropped-calls.ts";

function withMessages(values: Values, key: string | undefined, messages: readonly Message[]): Values {
  const history = key === undefined ? undefined : values[key];
  if (!Array.isArray(history)) return values;
  return { ...values, [key as string]: [...history, ...newMessages(history, messages)] };
}

/**
 * `values` with what a cancelled step has added to the conversation: its partial replies, and the messages of the child
 * graphs that were streaming. No reducer runs, so it needs no graph.
 */
export async function withPartialReplies(
  saved: SavedCheckpoint,
  graph: GraphTable | undefined,
  given: Values,
  load: Load,
): Promise<Values> {
  if (!saved.log.some(({ kind }) => kind === "partial")) return given;
  const { checkpoint } = saved;
  const [tasks, log] = [tasksOf(saved), new StepLog(saved.log)];
  let values = given;
  for (const [index, own] of log.partial ?? []) {
    const task = tasks[index] as PlannedTask;
    const node = graph?.nodes.get(task.node);
    for (const child of await startedChildren(
      checkpoint.ns,
      task,
      taskIdAt(checkpoint, index),
      log.tasks[index],
      load,
    )) {
      if (enclosingCall(log.tasks[index], child.checkpoint.caller?.unit ?? "") !== undefined) continue;
      const inner = graphOf(node?.subgraphs ?? [], child.checkpoint);
      const theirs = await withPartialReplies(child, inner, savedValues(child, inner), load);
      for (const key of historyKeys({ values: theirs })) {
        const added = addedMessages(given[key], theirs[key] as Message[], node?.output !== undefined);
        values = withMessages(values, key, added);
      }
    }
    values = withMessages(values, conversationKey({ values }), own);
  }
  return values;
}

/** The step that an edit starts from. It has the messages that `getState` shows, so the edit can change a partial reply. */
export async function withPartialsInState(graph: GraphTable, step: Step, load: Load): Promise<Step> {
  const { checkpoint, log, number, frontier, writers, written, current } = step;
  if (checkpoint === undefined || log.partial === undefined) return step;
  const values = await withPartialReplies({ checkpoint, log: log.records }, graph, step.values, load);
  const kept = new Step(number, freezeValue(values, step.values), frontier, writers);
  return Object.assign(kept, { checkpoint, log, written, current });
}
