import { newId, now, nthTaskId } from "@pawl/base";
import type { Values } from "../state/field.ts";
import type { Write } from "../state/write.ts";
import type { GraphTable, PlannedTask } from "../table/graph-table.ts";
import type { ThreadEntry } from "./checkpointer.ts";
import type { Branch, Checkpoint, Frontier, LogRecord, Place } from "./saved.ts";
import { StepLog } from "./step-log.ts";
import { storableRecord, storableTasks, storableValues } from "./storable.ts";

/** Who saves checkpoints, and where: a run, or a call of `updateState`. */
export interface Author {
  readonly graph: GraphTable;
  readonly place: Place;
  readonly runId: string;
  readonly runKey?: string | undefined;
  readonly metadata: Checkpoint["metadata"];
  readonly contextKeys: Checkpoint["contextKeys"];
  /** Undefined for a child graph. */
  readonly branch: Branch | undefined;
}

/** The id of one of the tasks after a checkpoint. */
export const taskIdAt = ({ id, continues, tasks }: Checkpoint, index: number): string =>
  tasks[index]?.id ?? nthTaskId(continues ?? id, index);

/**
 * The step as it was before a resume, to restore if a restarted node refuses the answer that came with an update or
 * targets.
 */
export interface BeforeResume {
  readonly values: Values;
  readonly taskCount: number;
  /** Whether the resume's targets must still wait for the other tasks, one of which may refuse its answer. */
  holdsTargets: boolean;
}

/** The tasks that run together on one state, and how far each has come. Its checkpoint is where it starts. */
export class Step {
  /** Set by a resume that brought an update or targets. */
  beforeResume: BeforeResume | undefined;
  /** One more than its checkpoint's `step`. */
  readonly number: number;
  readonly values: Values;
  readonly frontier: Frontier;
  readonly tasks: readonly PlannedTask[];
  /** The nodes whose writes produced `values`. */
  readonly writers: readonly string[];
  /** For a child graph: the writes of its nodes so far that the parent needs. See `trackWrites`. */
  written: readonly Write[] | undefined;
  log = new StepLog();
  /** Absent in a run without a thread. */
  checkpoint: Checkpoint | undefined;
  /** Whether it is the latest step of its branch. Only then does its tasks' saved progress count. */
  current = false;
  /**
   * Whether this run has just reached the step. `interruptBefore` and `interruptAfter` do not apply when a later run
   * continues it.
   */
  arrived = false;
  #id: string | undefined;

  constructor(number: number, values: Values, frontier: Frontier, writers: readonly string[]) {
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

  /** Whether its only task is that of START, which writes a run's input. */
  get takesInput(): boolean {
    return this.tasks[0]?.trigger === "input";
  }

  taskId(index: number): string {
    return this.checkpoint === undefined ? nthTaskId(this.id, index) : taskIdAt(this.checkpoint, index);
  }
}

/** The checkpoint at which a new step starts. */
export function checkpointOf(step: Step, author: Author, source: Checkpoint["source"], parentId?: string): Checkpoint {
  const { graph, place, branch } = author;
  return {
    v: 2,
    version: graph.options.version,
    ns: place.ns,
    id: step.id,
    parentId,
    createdAt: now(),
    step: step.number - 1,
    source,
    runId: author.runId,
    runKey: author.runKey,
    values: storableValues(graph, step.values, step.written),
    tasks: storableTasks(graph, step.tasks),
    arrivals: step.frontier.arrivals,
    deferred: step.frontier.deferred,
    writers: step.writers,
    parents: place.parents,
    caller: place.caller,
    metadata: author.metadata,
    contextKeys: author.contextKeys,
    subgraphs: branch?.subgraphs,
    forkedAt: branch?.forkedAt,
  };
}

/** The entry that appends a record to a checkpoint's log. Without `graph`, the record is taken to be storable. */
export function entryOf(
  { ns, id }: Checkpoint,
  record: LogRecord,
  graph?: GraphTable,
  parent?: GraphTable,
): ThreadEntry {
  return { ns, checkpointId: id, record: graph === undefined ? record : storableRecord(graph, record, parent) };
}

/** The step that a run starts from, with the entries that must be saved first. */
export interface Transition {
  readonly step: Step;
  readonly entries: readonly ThreadEntry[];
}

/** Makes `step` the successor of `base` after a change from outside. Its log starts with the `carried` records. */
export function succeedStep(
  base: Step,
  step: Step,
  author: Author,
  source: Checkpoint["source"],
  carried: readonly LogRecord[] = [],
): Transition {
  // A child with `checkpointer: true` moves to another namespace when a node on the way to it has been renamed.
  const parentId = base.checkpoint?.ns === author.place.ns ? base.checkpoint.id : undefined;
  const made = checkpointOf(step, author, source, parentId);
  const checkpoint = carried.length === 0 ? made : { ...made, inherited: carried.length };
  step.checkpoint = checkpoint;
  step.log = new StepLog(carried);
  const unfinished = base.current && base.tasks.length > 0 ? base.checkpoint : undefined;
  const closing = unfinished === undefined ? [] : [entryOf(unfinished, { kind: "superseded" })];
  return { step, entries: [...closing, { checkpoint }, ...carried.map((record) => entryOf(checkpoint, record))] };
}
