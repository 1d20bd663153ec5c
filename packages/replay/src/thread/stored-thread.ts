import { GraphValueError, quote } from "@pawl/base";
import { type Checkpointer, freezeValue, type SavedCheckpoint, upgrade, type Values } from "@pawl/graph";

const PAGE_SIZE = 100;

/** All that a checkpointer has of one thread. */
export interface StoredThread {
  readonly id: string;
  /** Within a namespace, oldest first. The migrations in their logs have not been applied. */
  readonly steps: readonly SavedCheckpoint[];
}

function childNamespaces({ log }: SavedCheckpoint): string[] {
  return log.flatMap((record) => {
    if (record.kind === "unit") return record.child?.ns ?? [];
    if (record.kind === "interrupted") return record.children.map(({ ns }) => ns);
    return record.kind === "subgraph" ? record.ns : [];
  });
}

/** Reads a thread with its children, and writes nothing. Its states share what they have in common. */
export async function readThread(checkpointer: Checkpointer, id: string): Promise<StoredThread> {
  const steps: SavedCheckpoint[] = [];
  const namespaces = new Set([""]);
  for (const ns of namespaces) {
    const own: SavedCheckpoint[] = [];
    let later: Values | undefined;
    for (let full = true; full; ) {
      const page = await checkpointer.list(id, ns, { limit: PAGE_SIZE, before: own.at(-1)?.checkpoint.id });
      full = page.length === PAGE_SIZE;
      for (const saved of page.map(upgrade)) {
        later = freezeValue(saved.checkpoint.values, later);
        own.push({ ...saved, checkpoint: { ...saved.checkpoint, values: later } });
        for (const child of childNamespaces(saved)) namespaces.add(child);
      }
    }
    for (const saved of own.reverse()) steps.push(saved);
  }
  if (steps.length > 0) return { id, steps };
  throw new GraphValueError("THREAD_NOT_FOUND", `The checkpointer has no thread ${quote(id)}.`);
}

const callKey = (ns: string, taskId = "", unit = ""): string => JSON.stringify([ns, taskId, unit]);

/** Finds the steps of a stored thread. */
export class ThreadIndex {
  readonly #byId = new Map<string, SavedCheckpoint>();
  readonly #next = new Map<string, SavedCheckpoint>();
  readonly #calls = new Map<string, SavedCheckpoint[]>();

  constructor({ steps }: StoredThread) {
    for (const saved of steps) {
      const { id, ns, caller, parentId, source, step } = saved.checkpoint;
      const key = callKey(ns, caller?.taskId, caller?.unit);
      this.#byId.set(id, saved);
      if (!this.#calls.get(key)?.push(saved)) this.#calls.set(key, [saved]);
      const follows = source === "loop" && this.#byId.get(parentId ?? "")?.checkpoint.step === step - 1;
      if (follows) this.#next.set(parentId as string, saved);
    }
  }

  /** The steps of the thread's own graph, or of the child that a unit of a task has called. */
  stepsOf(ns = "", taskId?: string, unit?: string): readonly SavedCheckpoint[] {
    return this.#calls.get(callKey(ns, taskId, unit)) ?? [];
  }

  get(id: string | undefined): SavedCheckpoint | undefined {
    return this.#byId.get(id ?? "");
  }

  /** The step that this one led to by finishing. */
  after({ checkpoint }: SavedCheckpoint): SavedCheckpoint | undefined {
    return this.#next.get(checkpoint.id);
  }
}
