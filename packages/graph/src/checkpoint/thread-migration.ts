import type { GraphTable, NodeEntry } from "../table/graph-table.ts";
import type { ThreadEntry } from "./checkpointer.ts";
import { childUnitName, fits, graphsAt } from "./declared-graphs.ts";
import { branchAt, type Load, onBranch } from "./load.ts";
import { migrationOf } from "./migrate-step.ts";
import { APPLIED_MIGRATION, migrationRecord, withChanges } from "./migration-record.ts";
import type { Branch, Checkpoint, MigratedRecord, SavedCheckpoint } from "./saved.ts";
import { entryOf, type Step, taskIdAt } from "./step.ts";
import { StepLog, tasksOf } from "./step-log.ts";
import { startedChildren } from "./step-tree.ts";
import type { TaskLog } from "./task-log.ts";

interface Change {
  readonly checkpoint: Checkpoint;
  readonly record: MigratedRecord;
}

const onlyOne = (graphs: readonly GraphTable[]): GraphTable | undefined =>
  graphs.length === 1 ? graphs[0] : undefined;

/** A child's graph, if it is known for certain. Otherwise the child is migrated when it runs. */
export function graphOfChild(
  parent: GraphTable,
  node: NodeEntry,
  child: Checkpoint,
  log?: TaskLog,
): GraphTable | undefined {
  if (node.output !== undefined && !child.caller?.unit && !child.caller?.nth) return node.subgraphs[0];
  const name = [...(log?.units.values() ?? [])].find((unit) => unit.child?.ns === child.ns)?.name;
  const isNamed = ({ options }: GraphTable): boolean =>
    name === undefined || name === childUnitName(parent, node.name, options.name);
  const isSure = (graph: GraphTable): boolean =>
    (name !== undefined && graph.options.name !== undefined) || fits(graph, child);
  return onlyOne(node.subgraphs.filter((graph) => isNamed(graph) && isSure(graph)));
}

/** The migrations that a thread needs before it is used. Nothing is saved until `take` gives their entries. */
export class ThreadMigration {
  readonly #load: Load;
  /** By checkpoint id. */
  readonly #records = new Map<string, MigratedRecord[]>();
  /** For each call of `migrate` that changed anything: the changes, which are saved together or not at all. */
  #batches: Change[][] = [];

  constructor(load: Load) {
    this.#load = load;
  }

  /** Reads the thread as it will be once the migrations are saved. */
  readonly load: Load = async (ns, checkpointId) => {
    const saved = await this.#load(ns, checkpointId);
    return saved && this.#pending(saved);
  };

  get isNeeded(): boolean {
    return this.#batches.length > 0;
  }

  #pending(saved: SavedCheckpoint): SavedCheckpoint {
    return this.#records.get(saved.checkpoint.id)?.reduce(withChanges, saved) ?? saved;
  }

  #note(before: SavedCheckpoint, after: SavedCheckpoint, batch: Change[]): void {
    if (before === after) return;
    const { checkpoint } = before;
    const record = migrationRecord(before, after);
    this.#records.set(checkpoint.id, [...(this.#records.get(checkpoint.id) ?? []), record]);
    batch.push({ checkpoint, record });
  }

  async #migrateTree(saved: SavedCheckpoint, graph: GraphTable, load: Load, batch: Change[]): Promise<SavedCheckpoint> {
    const migration = migrationOf(saved, graph);
    const migrated = migration?.migrated ?? saved;
    const { checkpoint } = migrated;
    this.#note(saved, migrated, batch);
    let log: StepLog | undefined;
    for (const [index, task] of tasksOf(migrated).entries()) {
      const node = graph.nodes.get(task.node);
      if (migration === undefined && !node?.subgraphs.length) continue;
      log ??= new StepLog(migrated.log);
      if (log.results[index] !== undefined) continue;
      const taskId = taskIdAt(checkpoint, index);
      for (const found of await startedChildren(checkpoint.ns, task, taskId, log.tasks[index], load)) {
        const child = migration?.ofChild(task.node, found) ?? found;
        this.#note(found, child, batch);
        const own = node && graphOfChild(graph, node, child.checkpoint, log.tasks[index]);
        if (own !== undefined) await this.#migrateTree(child, own, load, batch);
      }
    }
    return migrated;
  }

  /**
   * Migrates a step from `load` to `graph`, with its waiting children. For the root graph, children with `checkpointer:
   * true` are migrated too. A child's step needs its `branch`.
   */
  async migrate(saved: SavedCheckpoint, graph: GraphTable, branch?: Branch): Promise<SavedCheckpoint> {
    const batch: Change[] = [];
    const on = branch ?? branchAt(saved, true);
    const load = onBranch(this.load, on);
    const migrated = await this.#migrateTree(saved, graph, load, batch);
    for (const ns of branch === undefined ? Object.keys(on.subgraphs ?? {}) : []) {
      const declared = graphsAt(graph, ns).filter(({ options }) => options.checkpointer === true);
      const child = declared.length === 0 ? undefined : await load(ns);
      const own = child && (onlyOne(declared) ?? onlyOne(declared.filter((one) => fits(one, child.checkpoint))));
      if (child && own) this.#note(child, migrationOf(child, own)?.migrated ?? child, batch);
    }
    if (batch.length > 0) this.#batches.push(batch);
    return migrated;
  }

  /**
   * The entries that save the migrations, for a caller that continues at `step`. A root step that the caller leaves
   * behind is not rewritten, unless one of its children changes too, because the next checkpoint has the new version.
   */
  take(step?: Step): ThreadEntry[] {
    if (!this.isNeeded) return [];
    const goesOn = ({ checkpoint }: Change): boolean => checkpoint.id === step?.checkpoint?.id;
    const changes = this.#batches
      .filter((batch) => batch.some((one) => goesOn(one) || one.checkpoint.ns !== ""))
      .flat();
    this.#batches = [];
    this.#records.clear();
    for (const _ of changes.filter(goesOn)) step?.log.add(APPLIED_MIGRATION);
    return changes.map(({ checkpoint, record }) => entryOf(checkpoint, record));
  }
}
