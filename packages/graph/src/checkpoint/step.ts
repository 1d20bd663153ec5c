import { newId, nthTaskId } from "@pawl/base";
import type { RunEventData } from "../events/run-event.ts";
import type { Run } from "../runtime/run.ts";
import type { Values } from "../state/field.ts";
import type { Checkpoint, Frontier, LogRecord, PlannedTask, TaskResult } from "./checkpointer.ts";
import { foldRecord, type TaskProgress } from "./step-log.ts";
import { storableRecord, storableTasks, storableValues } from "./storable.ts";

/** The tasks that run together on one state, and how far each has come. Its checkpoint is where it starts. */
export class Step {
  readonly run: Run;
  /** One more than its checkpoint's `step`. */
  readonly number: number;
  readonly values: Values;
  readonly frontier: Frontier;
  readonly tasks: readonly PlannedTask[];
  /** The nodes whose writes produced `values`. */
  readonly writers: readonly string[];
  /** By task index. */
  readonly results: (TaskResult | undefined)[] = [];
  /** By task index, for tasks that have anything to remember across attempts and runs. */
  readonly progress: (TaskProgress | undefined)[] = [];
  readonly log: LogRecord[] = [];
  /** Ends of tasks that listeners are told of once they are saved. */
  readonly unannounced: RunEventData["task:end"][] = [];
  #id: string | undefined;
  /** Absent in a run without a thread. */
  checkpoint: Checkpoint | undefined;
  /** Whether its tasks may have been started by an earlier run. */
  restored = false;
  /** Whether `interruptBefore` and `interruptAfter` apply: only on arrival, not when a later run continues. */
  arrived = false;
  /** Once closed, it takes no more records, as its run has moved on. */
  closed = false;
  /** The state after the only task's writes, if a router has needed it already. */
  preview: Values | undefined;

  constructor(run: Run, number: number, values: Values, frontier: Frontier, writers: readonly string[]) {
    this.run = run;
    this.number = number;
    this.values = values;
    this.frontier = frontier;
    this.tasks = frontier.tasks;
    this.writers = writers;
  }

  /** The id of its checkpoint. Without a thread, one is made only if asked for. */
  get id(): string {
    this.#id ??= this.checkpoint?.id ?? newId();
    return this.#id;
  }

  taskId(index: number): string {
    return this.tasks[index]?.id ?? nthTaskId(this.id, index);
  }

  #toCheckpoint(source: Checkpoint["source"], parentId: string | undefined): Checkpoint {
    const { run } = this;
    const { ns, parents, caller } = run.place;
    return {
      ns,
      id: this.id,
      parentId,
      createdAt: Date.now(),
      step: this.number - 1,
      source,
      runId: run.id,
      values: storableValues(run.graph, this.values, run.written),
      tasks: storableTasks(run.graph, this.tasks),
      arrivals: this.frontier.arrivals,
      deferred: this.frontier.deferred,
      writers: this.writers,
      parents,
      caller,
      metadata: run.config.metadata,
    };
  }

  /** Tells listeners that the graph stands at this step, to which the `results` of the step `before` led. */
  announcePosition(before?: Step, results: readonly TaskResult[] = []): void {
    const { events, graph } = this.run;
    if (!events?.wants("position")) return;
    const checkpoint = this.checkpoint ?? this.#toCheckpoint(before === undefined ? "input" : "loop", before?.id);
    events.emit("position", { checkpoint, log: this.log, results, untrackedKeys: graph.untrackedKeys });
  }

  /** Stages the step's checkpoint, with records carried over from another, if the run has a thread. */
  stage(source: Checkpoint["source"], parentId: string | undefined, carried: readonly LogRecord[] = []): void {
    const { run } = this;
    if (run.thread === undefined) return;
    const { ns } = run.place;
    const checkpoint = this.#toCheckpoint(source, parentId);
    run.thread.stage([{ checkpoint }, ...carried.map((record) => ({ ns, checkpointId: checkpoint.id, record }))]);
    this.checkpoint = checkpoint;
    this.remember(carried);
  }

  /** Stages a record in the checkpoint's log, and remembers it. */
  record(record: LogRecord): void {
    const { thread, graph, place } = this.run;
    if (this.closed) return;
    thread?.stage([{ ns: place.ns, checkpointId: this.id, record: storableRecord(graph, record) }]);
    this.remember([record]);
  }

  /** Takes in records that are already staged or saved. */
  remember(records: readonly LogRecord[]): void {
    for (const record of records) {
      this.log.push(record);
      if (record.kind === "done") this.results[record.task] = record.result;
      else foldRecord(this.progress, record);
    }
  }
}
