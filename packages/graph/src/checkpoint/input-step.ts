import { didYouMean, quote } from "@pawl/base";
import { START } from "../constants.ts";
import { fromMemo } from "../durable/task.ts";
import { InvalidUpdateError } from "../errors.ts";
import type { Command } from "../node/command.ts";
import { slotOf } from "../runtime/scope.ts";
import { applyWrites, type NodeWrites, pickValues } from "../state/apply.ts";
import type { Values } from "../state/field.ts";
import { entriesOf, toWrites } from "../state/write.ts";
import { readOutput } from "./node-output.ts";
import { amendedValues, newTasks, replaceStep, visibleValues } from "./replace-step.ts";
import { checkNodesExist } from "./restore.ts";
import { Step } from "./step.ts";

/** The state once a step's tasks are dropped. A node with an `ABANDON` hook first accounts for what it had begun. */
async function abandonTasks(base: Step): Promise<Values> {
  const { graph } = base.run;
  const batches: NodeWrites[] = [];
  for (const [index, task] of base.restored ? base.tasks.entries() : []) {
    const node = graph.nodes.get(task.node);
    if (node?.abandon === undefined) continue;
    const input = task.trigger === "send" ? task.args : pickValues(base.values, node.inputKeys);
    const finished = (key: string): unknown => {
      const memo = base.progress[index]?.memos.get(slotOf("", key));
      return memo && fromMemo(memo);
    };
    batches.push(
      base.results[index] ?? (await readOutput(graph, base.values, node.name, node.abandon(input, finished))),
    );
  }
  return batches.reduce((values, batch) => applyWrites(graph.fields, values, [batch]), base.values);
}

/** New input drops an unfinished step, which input that says nothing to this graph is unlikely to mean. */
function strayInput(key: string, known: Iterable<string>): InvalidUpdateError {
  const advice = key === "resume" ? " To answer a question, pass new Command({ resume })." : didYouMean(key, known);
  const message = `The thread is waiting, and the input has only keys that the graph lacks, such as ${quote(key)}.${advice}`;
  return new InvalidUpdateError("UNKNOWN_STATE_KEY", message, { key, nodes: [START] });
}

/** Stages the step in which START writes a run's input on top of `base`. Keys that are not input keys are dropped. */
export async function inputStep(base: Step, input: unknown): Promise<Step> {
  const { run, frontier } = base;
  const { inputFields, requiredInput } = run.graph;
  const all = entriesOf(input, START, false);
  const entries = all.filter(([key]) => inputFields.has(key));
  const stray = entries.length === 0 && base.tasks.length > 0 && run.parent === undefined ? all[0] : undefined;
  if (stray !== undefined) throw strayInput(stray[0], inputFields.keys());
  const missing = requiredInput.find((key) => !entries.some(([given, value]) => given === key && value !== undefined));
  if (missing !== undefined) {
    const message = `The input lacks ${quote(missing)}, which the graph's input schema requires.`;
    throw new InvalidUpdateError("INVALID_STATE_VALUE", message, { key: missing, nodes: [START] });
  }
  const values = base.tasks.length === 0 ? base.values : await abandonTasks(base);
  const writes = await toWrites(inputFields, values, entries, START);
  const tasks = [{ node: START, trigger: "input", args: writes } as const];
  const deferred = frontier.deferred?.filter(({ node }) => run.graph.nodes.has(node));
  const next = { tasks, arrivals: frontier.arrivals, deferred: deferred?.length ? deferred : undefined };
  const step = new Step(run, base.number + 1, values, next, base.writers);
  step.stage("input", base.checkpoint?.id);
  return step;
}

/** Stages a step that is `base` with the update and targets of a Command that was given as input. */
export async function commandStep(base: Step, command: Command): Promise<Step> {
  const { graph } = base.run;
  checkNodesExist(graph, base.tasks);
  const result = await readOutput(graph, visibleValues(base), START, command);
  const frontier = { ...base.frontier, tasks: [...base.tasks, ...newTasks(base.tasks, result.routes)] };
  return replaceStep(base, { source: "input", values: amendedValues(base, result), frontier, writers: base.writers });
}
