import { didYouMean, quote } from "@pawl/base";
import { END, START } from "../../constants.ts";
import { InvalidUpdateError } from "../../errors.ts";
import type { Command } from "../../node/command.ts";
import { applyWrites, initialValues } from "../../state/apply.ts";
import type { Reducer, Values } from "../../state/field.ts";
import { checkObject } from "../../state/object-checks.ts";
import { entriesOf, toWrites, type UpdateEntry, valueAt, type Write } from "../../state/write.ts";
import type { GraphTable } from "../../table/graph-table.ts";
import { ENTRYPOINT_KEYS } from "../entrypoint-state.ts";
import type { Load } from "../load.ts";
import { readOutput } from "../node-output.ts";
import { withoutLost } from "../reconcile.ts";
import { Step } from "../step.ts";
import { dropStep, withFinished } from "./drop-step.ts";
import { newTasks, type StepChange } from "./replace-step.ts";

/**
 * Returns the value to write for one key of a run's input, or throws to refuse the run. `value` is the key's current
 * value, and `finished` says whether the previous run reached its end.
 */
export type InputFilter = (
  given: unknown,
  found: { key: string; reducer: Reducer | undefined; value: unknown; finished: boolean },
) => unknown;

/**
 * The error for input with no known key. Accepting it would drop the unfinished step, which the caller is unlikely to
 * want.
 */
function strayInput(key: string, known: Iterable<string>): InvalidUpdateError {
  const advice = key === "resume" ? " To answer an interrupt, pass new Command({ resume })." : didYouMean(key, known);
  const message = `The thread is waiting, and the input has only keys that the graph lacks, such as ${quote(key)}.${advice}`;
  return new InvalidUpdateError("UNKNOWN_STATE_KEY", message, { key, nodes: [START] });
}

/** Runs the refinements of whole schemas now, so that input which breaks one is not saved. */
function checkInput(graph: GraphTable, values: Values, writes: readonly Write[]): void {
  const { fields, inputFields, inputChecks, stateChecks } = graph;
  const input = [{ node: START, writes }];
  if (inputChecks) checkObject(inputChecks, applyWrites(fields, initialValues(inputFields), input), [START]);
  if (stateChecks) checkObject(stateChecks, applyWrites(fields, values, input), [START], values);
}

/** The step in which START writes a run's input on top of `base`. Keys that are not input keys are dropped. */
export async function inputStep(
  graph: GraphTable,
  base: Step,
  input: unknown,
  load: Load | undefined,
  filter?: InputFilter,
): Promise<Step> {
  const { inputFields, requiredInput, entrypoint } = graph;
  const all = entriesOf(entrypoint === undefined ? input : { [ENTRYPOINT_KEYS.input]: input }, START, false);
  const entries = all.filter(([key]) => inputFields.has(key));
  const stray = entries.length === 0 && base.tasks.length > 0 && base.checkpoint?.ns === "" ? all[0] : undefined;
  if (stray !== undefined) throw strayInput(stray[0], inputFields.keys());
  const missing = requiredInput.find((key) => !entries.some(([given, value]) => given === key && value !== undefined));
  if (missing !== undefined) {
    const message = `The input lacks ${quote(missing)}, which the graph's input schema requires.`;
    throw new InvalidUpdateError("INVALID_STATE_VALUE", message, { key: missing, nodes: [START] });
  }
  const drops = base.current && base.tasks.length > 0 && load !== undefined;
  const values = drops ? await dropStep(graph, base, load) : base.values;
  const finished = base.tasks.length === 0 && base.checkpoint?.source === "loop";
  const filtered = ([key, given]: UpdateEntry): UpdateEntry => [
    key,
    filter?.(given, { key, reducer: inputFields.get(key)?.reducer, value: valueAt(values, key), finished }),
  ];
  const writes = await toWrites(inputFields, values, filter ? entries.map(filtered) : entries, START);
  checkInput(graph, values, writes);
  if (entrypoint !== undefined) {
    // An entrypoint has no router, so its input takes no step of its own.
    const given = applyWrites(graph.fields, values, [{ node: START, writes }]);
    return new Step(base.number + 1, given, { tasks: [{ node: entrypoint, trigger: "edge" }] }, [START]);
  }
  const tasks = [{ node: START, trigger: "input", args: writes } as const];
  return new Step(base.number + 1, values, { tasks, ...withoutLost(base.frontier, graph) }, base.writers);
}

/** Whether a Command that is given as input has END as its only target. */
export const endsThread = ({ goto }: Command): boolean => goto.length > 0 && goto.every((target) => target === END);

/**
 * Applies a Command that was given as input to `base`: its update is written, and its targets are added to the tasks.
 * If its only target is END, it drops the step as new input would, and nothing is left to run.
 */
export async function commandChange(
  graph: GraphTable,
  base: Step,
  command: Command,
  load: Load | undefined,
): Promise<StepChange> {
  const ends = endsThread(command);
  const { values: applied, writes: finished } = await withFinished(graph, base);
  const drops = ends && base.current && base.tasks.length > 0 && load !== undefined;
  const before = drops ? await dropStep(graph, base, load) : applied;
  const result = await readOutput(graph, before, START, command);
  const waiting = base.tasks.length === 0 ? withoutLost(base.frontier, graph) : base.frontier;
  const frontier = ends
    ? { tasks: [] }
    : { ...waiting, tasks: [...base.tasks, ...newTasks(base.tasks, result.routes)] };
  const values = applyWrites(graph.fields, before, [result]);
  checkObject(graph.stateChecks, values, [START], before);
  return { source: "input", values, writes: [...finished, ...result.writes], frontier, writers: base.writers };
}
