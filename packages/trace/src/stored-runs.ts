import {
  type Checkpoint,
  type Checkpointer,
  childNamespace,
  type SavedCheckpoint,
  StepLog,
  sharedNamespace,
  taskIdAt,
  tasksOf,
  threadReader,
} from "@pawl/graph";
import { Describer, nodeIdOf, outcomeOf, type ShownState } from "./describe.ts";
import type { TraceEvent, TraceEventData } from "./format.ts";
import { type Ending, endOf, resultsOf, type Stretch, stretchesOf } from "./step-log.ts";

const PAGE_SIZE = 1000;

/** What one run did in one namespace, its children included. */
interface StoredRun {
  runId: string;
  ns: string;
  caller: string | undefined;
  events: TraceEvent[];
  /** Undefined for an edit by `updateState`, which is no run. */
  end: TraceEventData["run:end"] | undefined;
}

/** A task, with what leads to its children. */
interface TaskPlace {
  taskId: string;
  node: string;
  nodeId: string;
  /** Its durable units that have finished. */
  units: string[];
  /** The namespaces of the children in which it last paused. */
  waitingIn: string[];
}

function framed({ runId, ns, caller, events, end }: StoredRun): TraceEvent[] {
  if (end === undefined) return events;
  const [first, last] = [events[0]?.time ?? 0, events.at(-1)?.time ?? 0];
  const start: TraceEvent = { type: "run:start", time: first, runId, ns, ...(caller !== undefined && { caller }) };
  return [start, ...events, { type: "run:end", time: last, runId, ns, ...end }];
}

/** Works out from a thread's checkpoints and logs what its runs did. Runs no user code. */
class ThreadReader {
  readonly #checkpointer: Checkpointer;
  readonly #threadId: string;
  readonly #describe = new Describer(() => true);
  readonly #states = new Map<string, ShownState>();
  /** By namespace and then by calling task: the child runs that have no place in the trace yet. */
  readonly #children = new Map<string, Map<string | undefined, StoredRun[]>>();

  constructor(checkpointer: Checkpointer, threadId: string) {
    this.#checkpointer = checkpointer;
    this.#threadId = threadId;
  }

  async #list(ns: string): Promise<SavedCheckpoint[]> {
    const all: SavedCheckpoint[] = [];
    for (;;) {
      const page = await threadReader(this.#checkpointer, this.#threadId).list(ns, {
        limit: PAGE_SIZE,
        before: all.at(-1)?.checkpoint.id,
      });
      all.push(...page);
      if (page.length < PAGE_SIZE) return all.reverse();
    }
  }

  /** The runs of a namespace, oldest first. `holder` is the node that called them, in a step at the state `above`. */
  async runsIn(ns: string, holder?: string, above?: ShownState): Promise<StoredRun[]> {
    const history = await this.#list(ns);
    const byId = new Map(history.map((saved) => [saved.checkpoint.id, saved]));
    const loops = history.map(({ checkpoint }) => checkpoint).filter(({ source }) => source === "loop");
    const successors = new Map(loops.toReversed().map((checkpoint) => [checkpoint.parentId, checkpoint]));
    const runs: StoredRun[] = [];
    const runOf = (runId: string, { caller }: Checkpoint): StoredRun => {
      const last = runs.at(-1);
      if (last?.runId === runId && last.caller === caller?.taskId) return last;
      runs.push({ runId, ns, caller: caller?.taskId, events: [], end: undefined });
      return runs.at(-1) as StoredRun;
    };

    let time = 0;
    for (const saved of history) {
      const { checkpoint } = saved;
      const { runId, source, parentId = "" } = checkpoint;
      const state = this.#describe.state(checkpoint);
      this.#states.set(state.id, state);
      const parent = byId.get(parentId);
      const results = parent !== undefined && source === "loop" ? resultsOf(parent) : [];
      const data = this.#describe.checkpoint(checkpoint, state, { parent: this.#states.get(parentId), above, results });
      time = Math.max(time, checkpoint.createdAt);
      const maker = runOf(runId, checkpoint);
      maker.events.push({ type: "checkpoint", time, runId, ns, ...data });
      if (source !== "update") maker.end = endOf(saved, { runId, endings: new Map() });

      for (const stretch of stretchesOf(saved, successors.get(checkpoint.id))) {
        const run = runOf(stretch.runId, checkpoint);
        for (const event of await this.#eventsOf(saved, stretch, time, holder)) run.events.push(event);
        time = Math.max(time, run.events.at(-1)?.time ?? 0);
        if (source !== "update" || stretch.runId !== runId) run.end = endOf(saved, stretch);
      }
    }
    return runs;
  }

  /** Takes the runs of a task's children. Their namespaces follow from the task's id and those of its durable units. */
  async #takeChildren(
    saved: SavedCheckpoint,
    task: TaskPlace,
    wanted: (run: StoredRun) => boolean,
  ): Promise<StoredRun[]> {
    const { checkpoint } = saved;
    const taken: StoredRun[] = [];
    const visit = async (ns: string, above?: ShownState): Promise<boolean> => {
      if (!this.#children.has(ns)) {
        const byCaller = new Map<string | undefined, StoredRun[]>();
        for (const run of await this.runsIn(ns, task.nodeId, above)) {
          byCaller.set(run.caller, [...(byCaller.get(run.caller) ?? []), run]);
        }
        this.#children.set(ns, byCaller);
      }
      const byCaller = this.#children.get(ns);
      const runs = byCaller?.get(task.taskId);
      if (runs === undefined) return false;
      taken.push(...runs.filter(wanted));
      byCaller?.set(
        task.taskId,
        runs.filter((run) => !wanted(run)),
      );
      return true;
    };
    const state = this.#states.get(checkpoint.id);
    for (const unit of ["", ...task.units]) {
      for (let nth = 0; ; nth++) {
        const ns = childNamespace(checkpoint.ns, task.node, { taskId: task.taskId, unit, nth });
        if (!(await visit(ns, state)) && !(await visit(sharedNamespace(ns)))) break;
      }
    }
    for (const ns of task.waitingIn) await visit(ns, state);
    return taken;
  }

  async #eventsOf(
    saved: SavedCheckpoint,
    { runId, resumed, endings }: Stretch,
    since: number,
    holder?: string,
  ): Promise<TraceEvent[]> {
    const { checkpoint } = saved;
    const tasks = tasksOf(saved);
    const { tasks: progress, results } = new StepLog(saved.log);
    const origin = { runId, ns: checkpoint.ns };
    const events: TraceEvent[] = [];
    for (const [index, { node, trigger }] of tasks.entries()) {
      const ending = endings.get(index);
      if (trigger === "input" || (ending === undefined && results[index] !== undefined)) continue;
      const taskId = taskIdAt(checkpoint, index);
      const nodeId = nodeIdOf(holder, node);
      const units: string[] = [];
      const started = [...(progress[index]?.units.values() ?? [])].flatMap(({ child }) => child?.ns ?? []);
      const waitingIn = [...new Set([...started, ...(progress[index]?.children.keys() ?? [])])];
      const wanted = (run: StoredRun): boolean => ending?.kind === "done" || run.runId === runId;
      const children = await this.#takeChildren(saved, { taskId, node, nodeId, units, waitingIn }, wanted);
      const inner = children.flatMap(framed);
      if (ending === undefined && inner.length === 0) continue;

      // Only a task that finished has its times in the log.
      const [startedAt, duration] = (ending?.kind === "done" && ending.span) || [since, 0];
      const start = Math.max(since, startedAt);
      events.push({ type: "task:start", time: start, ...origin, taskId, checkpointId: checkpoint.id, node, nodeId });
      let end = Math.max(start, startedAt + duration);
      for (const event of inner) {
        events.push({ ...event, time: Math.max(start, event.time) });
        end = Math.max(end, event.time);
      }
      if (ending !== undefined)
        events.push({ type: "task:end", time: end, ...origin, taskId, ...this.#outcome(ending) });
    }
    events.sort((a, b) => a.time - b.time);
    if (resumed === undefined) return events;
    const answers = this.#describe.answers(resumed.answers);
    return [
      { type: "resume", time: events[0]?.time ?? since, ...origin, checkpointId: checkpoint.id, answers },
      ...events,
    ];
  }

  #outcome(ending: Ending): Omit<TraceEventData["task:end"], "taskId"> {
    if (ending.kind === "done") return outcomeOf(ending.result);
    if (ending.kind === "failed") return { status: "failed", error: ending.error };
    return { status: "paused", questions: this.#describe.questions(ending.raised) };
  }
}

/** The events that a checkpointer alone can tell of a thread: all but calls, retries, tokens and `writer` data. */
export async function storedEvents(checkpointer: Checkpointer, threadId: string): Promise<TraceEvent[]> {
  return (await new ThreadReader(checkpointer, threadId).runsIn("")).flatMap(framed);
}
