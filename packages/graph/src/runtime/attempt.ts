import { ENTRYPOINT_KEYS } from "../checkpoint/entrypoint-state.ts";
import { childNamespace, segmentOfTask } from "../checkpoint/namespace.ts";
import { pathOf, triggersOf } from "../checkpoint/plan.ts";
import type { Step } from "../checkpoint/step.ts";
import type { TaskLog } from "../checkpoint/task-log.ts";
import type { NodeError } from "../node/node-error.ts";
import { pickValues } from "../state/apply.ts";
import type { NodeEntry, PlannedTask } from "../table/graph-table.ts";
import type { ChildOutputs } from "./child-outputs.ts";
import { threadMetadata } from "./config.ts";
import type { OpenExchange } from "./exchange-log.ts";
import { Pause } from "./pause.ts";
import type { Run } from "./run.ts";
import type { RunningStep } from "./running-step.ts";
import { Scope } from "./scope.ts";
import { Watchdog } from "./timeout.ts";

/** One try at one task. */
export class Attempt {
  readonly running: RunningStep;
  readonly run: Run;
  readonly step: Step;
  readonly index: number;
  /** 1 for the first. */
  readonly number: number;
  /** When the first attempt began. */
  readonly startedAt: number;
  readonly task: PlannedTask;
  readonly node: NodeEntry;
  readonly input: unknown;
  /** Set if it is the node's error handler that runs. */
  readonly failure: NodeError | undefined;
  readonly watchdog: Watchdog | undefined;
  /** The scope of the node's own code. */
  readonly scope: Scope;
  #taskId: string | undefined;
  #metadata: Record<string, unknown> | undefined;
  #pause: Pause | undefined;
  childOutputs: ChildOutputs | undefined;
  /** How many units the node's own code has started. */
  unitCount = 0;
  /** The exchanges that are not yet saved, and the count of all so far. */
  exchanges: OpenExchange[] | undefined;
  exchangeCount = 0;
  /** Whether its result came from the cache. */
  fromCache = false;
  /** What the node returned. */
  output: unknown;
  /** The updates from `pushUpdate`. They are applied before the node's output. */
  pushed: readonly object[] | undefined;
  /** Whether the output has been turned into writes. */
  isRead = false;
  closed = false;

  constructor(running: RunningStep, index: number, number: number, startedAt: number, failure?: NodeError) {
    const { run, step } = running;
    this.running = running;
    this.run = run;
    this.step = step;
    this.index = index;
    this.number = number;
    this.startedAt = startedAt;
    this.task = step.tasks[index] as PlannedTask;
    this.node = run.graph.nodes.get(this.task.node) as NodeEntry;
    const input = this.task.trigger === "send" ? this.task.args : pickValues(step.values, this.node.inputKeys);
    this.input = run.graph.entrypoint === undefined ? input : step.values[ENTRYPOINT_KEYS.input];
    this.failure = failure;
    const timeout = failure === undefined ? (this.task.timeout ?? this.node.timeout) : undefined;
    this.watchdog = timeout && new Watchdog(this.node.name, timeout, run.signal);
    this.scope = new Scope(this, this.watchdog?.signal ?? run.signal);
  }

  get taskId(): string {
    this.#taskId ??= this.step.taskId(this.index);
    return this.#taskId;
  }

  /** What earlier attempts and runs, and this one so far, have recorded of the task. */
  get log(): TaskLog | undefined {
    return this.step.log.tasks[this.index];
  }

  /** Whether the task can restart, so that the results of its units are worth keeping. */
  get keepsResults(): boolean {
    return this.run.thread !== undefined || this.node.retryPolicy !== undefined;
  }

  /** The interrupts and waits that the task will be paused on if this attempt ends without a result. */
  get pause(): Pause {
    this.#pause ??= new Pause();
    return this.#pause;
  }

  /** The node's name as it appears in namespaces. */
  get segment(): string {
    return segmentOfTask(this.run.graph, this.task);
  }

  /** The namespace of the task, which is also that of the first graph it calls. */
  get namespace(): string {
    return childNamespace(this.run.ns, this.segment, { taskId: this.taskId, unit: "", nth: 0 });
  }

  get metadata(): Record<string, unknown> {
    this.#metadata ??= {
      ...threadMetadata(this.run.configurable),
      ...this.run.config.metadata,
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

  /** Counts a token or a `writer` call as progress, if the node's `idleTimeout` does. */
  noteOutput(): void {
    if (this.watchdog?.watchesOutput) this.watchdog.heartbeat();
  }
}
