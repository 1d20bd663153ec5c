import { unitInSlot } from "../../checkpoint/format-1.ts";
import type { ThreadReader } from "../../checkpoint/load.ts";
import { childNamespace, sharedNamespace } from "../../checkpoint/namespace.ts";
import type { SavedCheckpoint } from "../../checkpoint/saved.ts";
import type { TaskLog } from "../../checkpoint/task-log.ts";
import type { PlannedTask } from "../../table/graph-table.ts";

const PAGE_SIZE = 1000;

/** A run seldom has many steps, and the checkpoints before it are not needed. */
const RUN_PAGE_SIZE = 50;

/** One call of a child graph, which may have gone on over several runs. */
export interface ChildCall {
  readonly ns: string;
  /** The id of the unit whose code made the call. */
  readonly unit: string;
  /** Oldest first. */
  readonly steps: SavedCheckpoint[];
  /** How far its events have been rebuilt: the step, and the length of that step's log. */
  read: { step: number; length: number } | undefined;
}

/** Reads each namespace of a thread once, and finds the children of its tasks. */
export class SavedHistory {
  readonly #reader: ThreadReader;
  readonly #byId = new Map<string | undefined, SavedCheckpoint>();
  /** By namespace, and then by the id of the calling task. */
  readonly #calls = new Map<string, Map<string, ChildCall[]>>();

  constructor(reader: ThreadReader) {
    this.#reader = reader;
  }

  /** The parent of a checkpoint, if it has been read. */
  parentOf({ checkpoint }: SavedCheckpoint): SavedCheckpoint | undefined {
    return this.#byId.get(checkpoint.parentId);
  }

  /** A namespace's checkpoints, oldest first. With `latestRun`, from the last one that another run made. */
  async list(ns: string, latestRun?: string): Promise<SavedCheckpoint[]> {
    const limit = latestRun === undefined ? PAGE_SIZE : RUN_PAGE_SIZE;
    const all: SavedCheckpoint[] = [];
    for (;;) {
      const page = await this.#reader.list(ns, { limit, before: all.at(-1)?.checkpoint.id });
      const last = latestRun === undefined ? -1 : page.findIndex(({ checkpoint }) => checkpoint.runId !== latestRun);
      all.push(...(last < 0 ? page : page.slice(0, last + 1)));
      if (last >= 0 || page.length < limit) break;
    }
    for (const saved of all) this.#byId.set(saved.checkpoint.id, saved);
    return all.reverse();
  }

  async #callsIn(ns: string, taskId: string): Promise<ChildCall[]> {
    let byTask = this.#calls.get(ns);
    if (byTask === undefined) {
      byTask = new Map();
      this.#calls.set(ns, byTask);
      // A child with `checkpointer: true` has all its calls in one namespace.
      for (const saved of await this.list(ns)) {
        const { taskId: caller = "", unit = "" } = saved.checkpoint.caller ?? {};
        const calls = byTask.get(caller) ?? [];
        byTask.set(caller, calls);
        const known = calls.find(({ steps }) => steps[0]?.checkpoint.caller?.unit === unit);
        if (known !== undefined) known.steps.push(saved);
        // A caller of format 1 names a slot, which starts with a length.
        else calls.push({ ns, unit: /^\d/.test(unit) ? unitInSlot(unit) : unit, steps: [saved], read: undefined });
      }
    }
    return byTask.get(taskId) ?? [];
  }

  /** The calls of children that have been found. */
  calls(): ChildCall[] {
    return [...this.#calls.values()].flatMap((byTask) => [...byTask.values()].flat());
  }

  /** The children that a task of the namespace `ns` has called, as far as its `log` goes. */
  async childrenOf(
    ns: string,
    { node, segment = node, format }: PlannedTask,
    taskId: string,
    log?: TaskLog,
  ): Promise<ChildCall[]> {
    const found = new Set<ChildCall>();
    const visit = async (childNs: string): Promise<boolean> => {
      const calls = await this.#callsIn(childNs, taskId);
      for (const call of calls) found.add(call);
      return calls.length > 0;
    };
    const units = [...(log?.units.values() ?? [])];
    // Format 1 did not record its children. Their namespaces follow from the task's id and the slots of its units.
    for (const unit of format === undefined ? [] : ["", ...units.flatMap(({ slot }) => slot ?? [])]) {
      for (let nth = 0; ; nth++) {
        const childNs = childNamespace(ns, segment, { taskId, unit, nth });
        if (!(await visit(childNs)) && !(await visit(sharedNamespace(childNs)))) break;
      }
    }
    for (const { child } of units) if (child !== undefined) await visit(child.ns);
    for (const childNs of log?.children.keys() ?? []) await visit(childNs);
    return [...found];
  }
}
