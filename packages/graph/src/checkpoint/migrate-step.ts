import { START } from "../constants.ts";
import { NewerThreadError } from "../errors.ts";
import { initialValues } from "../state/apply.ts";
import type { Values } from "../state/field.ts";
import { valueAt, type Write } from "../state/write.ts";
import type { GraphTable, PlannedTask } from "../table/graph-table.ts";
import { joinId, parseJoinId } from "../table/names.ts";
import { currentNodeName, segmentOf, versionOf } from "../table/versions.ts";
import { StateMigration } from "./migrate-state.ts";
import { migrateWritten, WriteMigration, withoutReplaced } from "./migrate-writes.ts";
import { writeOrder } from "./plan.ts";
import type { Checkpoint, LogRecord, PackedCommand, SavedCheckpoint, TaskResult } from "./saved.ts";
import { StepLog, tasksOf } from "./step-log.ts";
import { storableValues, WRITTEN } from "./storable.ts";

/** Like `map`, but gives the list itself if no item has changed, so that only changes are saved. */
function mapped<Item>(items: readonly Item[], change: (item: Item, index: number) => Item): readonly Item[] {
  const made = items.map(change);
  return made.every((item, index) => item === items[index]) ? items : made;
}

/** Like a spread, but gives the object itself if no field has changed. */
const patched = <Item extends object>(item: Item, fields: Partial<Item>): Item =>
  Object.entries(fields).every(([key, value]) => Reflect.get(item, key) === value) ? item : { ...item, ...fields };

const unique = (names: readonly string[]): readonly string[] =>
  new Set(names).size === names.length ? names : [...new Set(names)];

/** A record with the Commands in it changed: those for the parent graph, or else those for its own. */
function withCommands(
  record: LogRecord,
  parent: boolean,
  change: (command: PackedCommand) => PackedCommand,
): LogRecord {
  if (record.kind === "done" && parent && record.result.handoff !== undefined) {
    return patched(record, { result: patched(record.result, { handoff: mapped(record.result.handoff, change) }) });
  }
  if (record.kind !== "unit" || record.result?.commands === undefined) return record;
  const { value, commands } = record.result;
  const one = (item: unknown): unknown =>
    (item as PackedCommand).parent === parent ? change(item as PackedCommand) : item;
  const made =
    commands === "one"
      ? one(value)
      : mapped(value as unknown[], (item, at) => (commands.includes(at) ? one(item) : item));
  return patched(record, { result: patched(record.result, { value: made }) });
}

/**
 * Whether a step comes before the thread's first input. Its state holds only defaults, which migrations do not expect.
 */
const isBeforeFirstInput = ({ tasks, step }: Checkpoint): boolean => tasks[0]?.trigger === "input" && step < 0;

/** Migrates one saved step to the graph's current version. Tasks and records keep their positions, and so their ids. */
export class StepMigration {
  /** The migrated step. */
  readonly migrated: SavedCheckpoint;
  readonly #graph: GraphTable;
  readonly #from: number;
  readonly #log: StepLog;
  /** Converts writes, starting from the state that the step's tasks see. Undefined if no migration changes state. */
  #writes: WriteMigration | undefined;

  constructor(saved: SavedCheckpoint, graph: GraphTable) {
    const { checkpoint } = saved;
    this.#graph = graph;
    this.#from = versionOf(checkpoint);
    this.#log = new StepLog(saved.log);
    const values = this.#values(checkpoint);
    const tasks = mapped(checkpoint.tasks, (task, index) => this.#stepTask(task, index));
    let count = tasks.length;
    const resumed = saved.log.map((record) => {
      if (record.kind !== "resumed") return record;
      const added = mapped(record.tasks, (task) => this.#stepTask(task, count++));
      return patched(record, { tasks: added, writes: this.#update(record.writes, values) });
    });
    const results = this.#results(tasksOf(saved));
    const log = resumed.map((record) => {
      if (record.kind === "done") return patched(record, { result: results.get(record.result) ?? record.result });
      const node = "task" in record ? (tasksOf(saved)[record.task]?.node as string) : START;
      const isOver = "task" in record && this.#log.results[record.task] !== undefined;
      return withCommands(record, false, (command) => this.#command(node, command, isOver));
    });
    this.migrated = {
      checkpoint: { ...checkpoint, ...this.#frontier(checkpoint), version: graph.options.version, values, tasks },
      log,
      originalValues: saved.originalValues ?? checkpoint.values,
    };
  }

  /**
   * Migrates the Commands that a child graph's step addresses to this graph. `node` is the node that called the child.
   */
  ofChild(node: string, saved: SavedCheckpoint): SavedCheckpoint {
    const change = (command: PackedCommand): PackedCommand => this.#command(node, command, false);
    return patched(saved, { log: mapped(saved.log, (record) => withCommands(record, true, change)) });
  }

  readonly #name = (name: string): string => currentNodeName(this.#graph.options, name, this.#from);

  #join(id: string): string {
    const { sources, target } = parseJoinId(id);
    return joinId(unique(sources.map(this.#name)), this.#name(target));
  }

  readonly #task = (task: PlannedTask): PlannedTask =>
    patched(task, { node: this.#name(task.node), ...(task.join !== undefined && { join: this.#join(task.join) }) });

  /** A task that has started keeps the namespaces of its children. */
  #stepTask(old: PlannedTask, index: number): PlannedTask {
    if (old.trigger === "input") return patched(old, { args: this.#convert(START, old.args as Write[], true) });
    const { options } = this.#graph;
    const task = this.#task(old);
    const segment = old.segment ?? segmentOf(options, old.node, this.#from);
    const started = old.format !== undefined || this.#log.tasks[index] !== undefined;
    return started && segment !== segmentOf(options, task.node) ? { ...task, segment } : task;
  }

  #frontier({ arrivals, deferred, writers }: Checkpoint): Pick<Checkpoint, "arrivals" | "deferred" | "writers"> {
    const joins = Object.entries(arrivals ?? {}).map(([id, from]) => [this.#join(id), unique(from.map(this.#name))]);
    const held = deferred && mapped(deferred, this.#task);
    return {
      arrivals: arrivals && Object.fromEntries(joins),
      deferred: held?.filter(({ node }, index) => held.findIndex((other) => other.node === node) === index),
      writers: unique(mapped(writers, this.#name)),
    };
  }

  #values(checkpoint: Checkpoint): Values {
    const state = new StateMigration(this.#graph, this.#from);
    if (state.changesNothing) return checkpoint.values;
    const { [WRITTEN]: written, ...old } = checkpoint.values;
    const defaults = (): Values => storableValues(this.#graph, initialValues(this.#graph.fields), undefined);
    const today = isBeforeFirstInput(checkpoint) ? defaults() : state.apply(old);
    state.check(old, today);
    this.#writes = new WriteMigration(state, old, today);
    return written === undefined ? today : { ...today, [WRITTEN]: migrateWritten(written as Write[], old, today) };
  }

  #convert(node: string, writes: readonly Write[], last: boolean): readonly Write[] {
    return this.#writes?.convert(node, writes, last) ?? writes;
  }

  /**
   * Migrates the update that came with a resume. It must not become empty, because idempotency keys count such updates.
   */
  #update(writes: readonly Write[], values: Values): readonly Write[] {
    const made = this.#convert(START, writes, true);
    const [first] = writes;
    if (made.length > 0 || first === undefined) return made;
    return [{ key: first.key, value: valueAt(values, first.key), op: "overwrite" }];
  }

  #results(tasks: readonly PlannedTask[]): Map<TaskResult, TaskResult> {
    const done = writeOrder(tasks).flatMap((index) => this.#log.results[index] ?? []);
    const state = this.#writes?.branch();
    const before = done.map(({ writes }) => writes);
    const after = done.map(({ node, writes }) => state?.convert(node, writes, done.length === tasks.length) ?? writes);
    const writes = withoutReplaced(this.#graph.fields, before, after);
    return new Map(
      done.map((result, place) => {
        const fields = { node: this.#name(result.node), routes: mapped(result.routes, this.#task) };
        return [result, patched(result, { ...fields, writes: writes[place] as Write[] })];
      }),
    );
  }

  #command(node: string, command: PackedCommand, isOver: boolean): PackedCommand {
    const writes = this.#writes?.convertCommand(node, command.writes, isOver) ?? command.writes;
    return patched(command, { goto: mapped(command.goto, this.#task), writes });
  }
}

/** The migration that a saved step needs, if any. Throws if it fails, or the step is of a later version than the graph. */
export function migrationOf(saved: SavedCheckpoint, graph: GraphTable): StepMigration | undefined {
  const [from, to] = [versionOf(saved.checkpoint), versionOf(graph.options)];
  if (from > to) throw new NewerThreadError(graph.options.name, from, to);
  return from === to ? undefined : new StepMigration(saved, graph);
}
