import type { PlannedTask, Question } from "../checkpoint/checkpointer.ts";
import { childNamespace } from "../checkpoint/namespace.ts";
import type { Step } from "../checkpoint/step.ts";
import { NodeRuntime } from "../node/runtime.ts";
import { pickValues } from "../state/apply.ts";
import type { NodeEntry } from "../table/graph-table.ts";
import type { Run } from "./run.ts";
import { Scope } from "./scope.ts";
import { Watchdog } from "./timeout.ts";

/** What started a task, in the words of LangGraph.js's streams. */
export function triggersOf({ node, trigger, join }: PlannedTask): string[] {
  if (trigger === "send") return ["__pregel_push"];
  return [trigger === "join" ? `join:${join}` : `branch:to:${node}`];
}

/** A task's place in its step, in the words of LangGraph.js's streams. */
export function pathOf({ node, trigger }: PlannedTask, index: number): [string, string | number] {
  return trigger === "send" ? ["__pregel_push", index] : ["__pregel_pull", node];
}

/** One try at one task. */
export class Attempt {
  readonly step: Step;
  readonly index: number;
  /** 1 for the first. */
  readonly number: number;
  /** When the first attempt began. */
  readonly startedAt: number;
  readonly task: PlannedTask;
  readonly node: NodeEntry;
  readonly input: unknown;
  readonly watchdog: Watchdog | undefined;
  readonly signal: AbortSignal;
  readonly runtime: NodeRuntime;
  /** The scope of the node's own code. */
  readonly scope: Scope;
  #taskId: string | undefined;
  #metadata: Record<string, unknown> | undefined;
  /** Durable units and child graphs that are under way. The attempt outlasts them, so that none goes unrecorded. */
  #pending: Set<Promise<unknown>> | undefined;
  /** Unanswered questions of the node, its units and its children, each with the place of its unit in call order. */
  questions: { order: number; question: Question }[] | undefined;
  children: Run[] | undefined;
  /** What child graphs returned. If the node returns one of these, the keys that this graph lacks are dropped. */
  childOutputs: Set<unknown> | undefined;
  unitCount = 0;
  closed = false;

  constructor(step: Step, index: number, number: number, startedAt: number) {
    const { run } = step;
    this.step = step;
    this.index = index;
    this.number = number;
    this.startedAt = startedAt;
    this.task = step.tasks[index] as PlannedTask;
    this.node = run.graph.nodes.get(this.task.node) as NodeEntry;
    this.input = this.task.trigger === "send" ? this.task.args : pickValues(step.values, this.node.inputKeys);
    this.watchdog = this.node.timeout && new Watchdog(this.node.name, this.node.timeout, run.signal);
    this.signal = this.watchdog?.signal ?? run.signal;
    this.runtime = new NodeRuntime(this);
    this.scope = new Scope(this, "");
  }

  get taskId(): string {
    this.#taskId ??= this.step.taskId(this.index);
    return this.#taskId;
  }

  /** The namespace of the task, which is also that of the first graph it calls. */
  get namespace(): string {
    return childNamespace(this.step.run.ns, this.node.name, { taskId: this.taskId, unit: "", nth: 0 });
  }

  get metadata(): Record<string, unknown> {
    this.#metadata ??= {
      ...this.step.run.config.metadata,
      ...this.node.metadata,
      langgraph_step: this.step.number,
      langgraph_node: this.node.name,
      langgraph_triggers: triggersOf(this.task),
      langgraph_path: pathOf(this.task, this.index),
      langgraph_checkpoint_ns: this.namespace,
      checkpoint_ns: this.namespace,
    };
    return this.#metadata;
  }

  /** Keeps the attempt open until `work` has settled. */
  track<T>(work: Promise<T>): Promise<T> {
    this.#pending ??= new Set();
    const pending = this.#pending;
    const tracked = work.finally(() => pending.delete(work));
    pending.add(work);
    return tracked;
  }

  get hasPending(): boolean {
    return this.#pending !== undefined && this.#pending.size > 0;
  }

  /** Waits for tracked work, and for whatever that starts in turn. */
  async settle(): Promise<void> {
    while (this.hasPending) await Promise.allSettled(this.#pending ?? []);
  }
}
