import type { JsonSchema } from "@pawl/base";
import type { Interrupt } from "../node/interrupt.ts";
import type { RefusedSignal } from "../node/waiting.ts";
import type { Values } from "../state/field.ts";
import type { Write } from "../state/write.ts";
import type { PlannedTask } from "../table/graph-table.ts";

/** The scheduling state of a graph between two steps. */
export interface Frontier {
  /** What runs next: Sends in order, then other tasks by node name. */
  readonly tasks: readonly PlannedTask[];
  /** For each join that is partly met, the sources that have run. */
  readonly arrivals?: Readonly<Record<string, readonly string[]>> | undefined;
  /** Tasks of deferred nodes that are being held back. */
  readonly deferred?: readonly PlannedTask[] | undefined;
}

/** Identifies the call that started a child graph: the `nth` within one unit of one task. */
export interface Caller {
  readonly taskId: string;
  readonly unit: string;
  readonly nth: number;
}

/** Where in its thread a graph's checkpoints go. */
export interface Place {
  /** "" for the thread's own graph; for a child, `node:taskId` of each task on the way, joined by "|". */
  readonly ns: string;
  /** For a child: the checkpoint id of each ancestor graph, by namespace. */
  readonly parents?: Readonly<Record<string, string>> | undefined;
  readonly caller?: Caller | undefined;
}

/** The latest checkpoints of the children with `checkpointer: true`, on one branch of a thread. */
export interface Branch {
  /** The id of each one's latest checkpoint, by namespace. */
  readonly subgraphs?: Readonly<Record<string, string>> | undefined;
  /** Format 1 has no `subgraphs`. On a fork of one of its checkpoints, children's later ones belong to another branch. */
  readonly forkedAt?: string | undefined;
}

/** A model's id, and its counts in the order of `COUNTS`. */
export type UsageRow = readonly [model: string, ...counts: number[]];

/** The tokens that a thread has used on all its branches, and the share of the last run that called a model. */
export interface SavedUsage {
  readonly thread: readonly UsageRow[];
  /** Left out, with `runId`, once another run has started a turn. */
  readonly run?: readonly UsageRow[];
  readonly runId?: string;
  /** See `countInThread`. */
  readonly counts?: Readonly<Record<string, number>>;
}

/** A graph between two steps. Never changed once made. Fields that are undefined may be left out when it is read. */
export interface Checkpoint extends Frontier, Place, Branch {
  /** The format. Absent in format 1. */
  readonly v?: 2;
  /** The `version` of its graph. Absent stands for 1. */
  readonly version?: number | undefined;
  readonly id: string;
  /** The checkpoint of the same namespace that this one follows. */
  readonly parentId?: string | undefined;
  /** Milliseconds since the epoch. */
  readonly createdAt: number;
  readonly step: number;
  /** "resume" marks a copy of an unfinished step, made to bring its branch back to the head of the thread. */
  readonly source: "input" | "loop" | "update" | "fork" | "resume";
  /** For such a copy, the id of the checkpoint that the step first had, from which its tasks' ids follow. */
  readonly continues?: string | undefined;
  /** How many records at the start of its log were copied from the step that it forks, reopens or edits. */
  readonly inherited?: number | undefined;
  /** The run that made it. */
  readonly runId: string;
  /** That run's `idempotencyKey`, if it is not its id. */
  readonly runKey?: string | undefined;
  /** Shares all that did not change with the parent's values. */
  readonly values: Values;
  /** The nodes whose writes produced this checkpoint. */
  readonly writers: readonly string[];
  /** The `metadata` of the run's config. */
  readonly metadata?: Readonly<Record<string, unknown>> | undefined;
  /** The keys of the run's context. Its values are never saved. */
  readonly contextKeys?: readonly string[] | undefined;
  /** Only for the thread's own graph, once a model has been called. */
  readonly usage?: SavedUsage | undefined;
}

/** A Command as plain data. Its writes have not been checked against a state. */
export interface PackedCommand {
  readonly writes: readonly Write[];
  readonly goto: readonly PlannedTask[];
  readonly parent: boolean;
  readonly skipEdges?: true;
  readonly withWrites?: boolean | "exceptMessages";
}

/** The result of a finished task. */
export interface TaskResult {
  readonly node: string;
  readonly writes: readonly Write[];
  /** What its Commands and routers chose. Static edges are not listed. */
  readonly routes: readonly PlannedTask[];
  /** Set if a router gave a Send: how many of the routes came from Commands. They are listed first. */
  readonly commanded?: number;
  /** Set if a router changed these keys in place: the node's own writes to them, which a replay starts from. */
  readonly beforeRouters?: { readonly keys: readonly string[]; readonly writes: readonly Write[] };
  /** Set when a Command said to follow no edge of the node. */
  readonly skipEdges?: true;
  /** Set when the node failed with this, and the result is that of its error handler. */
  readonly handled?: SavedError;
  /** Its Commands for the parent graph. */
  readonly handoff?: readonly PackedCommand[] | undefined;
}

/** When a task started, in milliseconds since the epoch, and how many milliseconds it took. */
export type TaskSpan = readonly [startedAt: number, duration: number];

/** What is kept of an error. */
export interface SavedError {
  readonly name: string;
  readonly message: string;
}

/**
 * A recorded interaction that a replay needs and the task's result does not show: a model call, a store call or a
 * unit's error.
 */
export interface Exchange {
  readonly of: UnitKind | "store";
  /** The unit that made the call, or the one that threw. */
  readonly unit: string;
  /** Its position among the exchanges of its task, within one run. */
  readonly n: number;
  /** The value of `Date.now()`, not of the engine's clock, because that is the time that a prompt would contain. */
  readonly at: number;
  /**
   * JSON texts, like `reply` and `error`, with placeholders for hidden values. A model request refers to the
   * checkpoint's state.
   */
  readonly request?: readonly string[];
  readonly reply?: string;
  /**
   * Used instead of `reply` when the reply is in the record's result: that message's id. `unnamed` means it had no name
   * yet.
   */
  readonly replyId?: string;
  readonly unnamed?: true;
  readonly error?: string;
  /** Set if its attempt failed, and the node was tried again at once. */
  readonly retried?: true;
}

/** The replay data in the record that ends an attempt. */
export interface AttemptNotes {
  readonly span?: TaskSpan;
  /** The run that made the attempt, if that is not the run that created the step. */
  readonly runId?: string;
  /** The attempt's number, unless it was the first of its run. */
  readonly attempt?: number;
  readonly cached?: true;
  /** The exchanges that are not saved in any unit's record. */
  readonly exchanges?: readonly Exchange[];
}

/** A "toolCall" is a call that a model made, with its wrappers and approval. A "tool" is one run of a tool within it. */
export type UnitKind = "task" | "toolCall" | "tool" | "model" | "graph" | "wait";

/** What a `sleep` or a `waitFor` waits for. Times are milliseconds since the epoch. */
export interface SavedWait {
  readonly since?: number;
  readonly until?: number;
  readonly signal?: string;
  readonly schema?: JsonSchema;
  readonly refused?: readonly RefusedSignal[];
  /** When its time came or its signal was sent. A restart ends waits in this order. */
  readonly endedAt?: number;
}

/** A unit's result. With `commands`, the value is a packed Command, or a list whose marked items are. */
export interface PackedResult {
  readonly value: unknown;
  readonly commands?: "one" | readonly number[];
}

/** A durable unit that has started. With `result` or `unstorable` it has finished. */
export interface SavedUnit {
  /** See `unitIdOf`. */
  readonly id: string;
  readonly of: UnitKind;
  readonly name: string;
  readonly keyed?: true;
  /** Set if only timing told it from an equal call with another closure, so that a restart cannot match either. */
  readonly unordered?: true;
  /** The fingerprint of its arguments. */
  readonly args?: string;
  /** For a tool call, the id that the model gave it. For other units, an outline of the arguments for errors to show. */
  readonly label?: string;
  /** For a child graph, where it saves. */
  readonly child?: { readonly ns: string; readonly nth: number };
  readonly wait?: SavedWait;
  /** See `TakenRecord`. */
  readonly taken?: readonly string[];
  readonly result?: PackedResult;
  /**
   * For a tool call that returned its tool's result unchanged: the fingerprint of the arguments that the tool ran with.
   */
  readonly ranWith?: string;
  /** Set on a task that has no side effect of its own. */
  readonly runsInReplay?: true;
  /** The exchanges made inside the unit. For a model call, the call itself. */
  readonly exchanges?: readonly Exchange[];
  /** The updates that `pushMessage` made within it. */
  readonly pushed?: readonly object[];
  /** Only for a unit of format 1: its slot, from which the namespaces of its children follow. */
  readonly slot?: string;
  /** Why its result could not be saved. */
  readonly unstorable?: string;
}

/** An interrupt that a task has raised, in its own code or in a child graph. */
export interface RaisedInterrupt extends Interrupt {
  /** Set if the task's own code raised it: the unit, and the interrupt's identity within it. See `interruptSlot`. */
  readonly slot?: string;
  /** Set if a child graph raised it: the child's unit. */
  readonly unit?: string;
  readonly key?: string;
  /**
   * Set if `response_schema` is the schema that the user gave. Otherwise it is only a description, and must not
   * validate answers.
   */
  readonly isJsonSchema?: true;
  /** Private data that the raising code reads back on a restart. Users do not see it. */
  readonly note?: unknown;
  /** The answer that is used when its `deadline` passes. */
  readonly defaultAnswer?: unknown;
  /** Open interrupts are listed in this order. */
  readonly order: number;
  /** Milliseconds since the epoch. */
  readonly at?: number;
  /**
   * Set if it replaced answered interrupts that the restarted node did not raise again: their slots, and the node's key
   * at that time.
   */
  readonly replaces?: { readonly slots: readonly string[]; readonly nodeKey: string };
}

/** Where a child graph stood when its parent's task stopped. */
export interface ChildPosition {
  readonly ns: string;
  readonly unit?: string;
  readonly checkpointId: string;
  readonly logLength: number;
}

/** A task stopped without a result. It lists only what differs from the last time, so that a log grows linearly. */
export interface PauseRecord extends AttemptNotes {
  readonly kind: "interrupted";
  readonly task: number;
  /** The interrupts that are new, have changed, or have had their answer refused. */
  readonly raised: readonly RaisedInterrupt[];
  /** The ids of the interrupts and waits, and the namespaces of the children, that the task no longer waits for. */
  readonly closed: readonly string[];
  readonly children: readonly ChildPosition[];
  /** Set if the task failed or was cut off, rather than pausing. */
  readonly cutShort?: true;
}

/** A Command resumed the thread, perhaps with an update and more tasks. */
export interface ResumeRecord {
  readonly kind: "resumed";
  readonly runId: string;
  readonly runKey?: string | undefined;
  readonly answers: Readonly<Record<string, unknown>>;
  readonly writes: readonly Write[];
  readonly tasks: readonly PlannedTask[];
  readonly contextKeys?: readonly string[] | undefined;
}

/** An interrupt was answered: by a person, or with its default answer if it had `expired`. */
export interface AnswerRecord {
  readonly kind: "answered";
  readonly task: number;
  readonly slot: string;
  readonly value: unknown;
  readonly expired?: true;
}

/** These items of the thread's inbox have been delivered. They leave it in the commit that saves the record. */
export interface TakenRecord {
  readonly kind: "taken";
  readonly taken: readonly string[];
}

/** A task finished. */
export interface DoneRecord extends AttemptNotes {
  readonly kind: "done";
  readonly task: number;
  readonly result: TaskResult;
  /**
   * Set if the task finished before an `updateState`, so its writes are already in the checkpoint. It then counts as
   * done on every branch.
   */
  readonly applied?: true;
}

/** A task as LangGraph.js named it: that of a node, its error handler, or a `task()` call. */
export interface LangGraphTask {
  readonly id: string;
  readonly ns: string;
  readonly path: readonly unknown[];
  /** The `unit` in the `Caller` of its child graphs: "" for a node's own code, and otherwise its id. */
  readonly unit: string;
}

/**
 * Marks a task that had started in LangGraph.js before the import. The LangGraph.js ids of its calls are derived from
 * this.
 */
export interface OriginRecord extends LangGraphTask {
  readonly kind: "origin";
  readonly task: number;
  readonly checkpointId: string;
  readonly step: number;
}

/** The saved progress of one LangGraph.js task. */
export interface ImportedWork {
  /** Of a `task()` call that had finished. */
  readonly result?: PackedResult;
  /** The answers that it had been given, in the order in which it had asked. */
  readonly answers?: readonly unknown[];
  /** The slots of the interrupts at which it then stopped. */
  readonly asked?: readonly string[];
  /** For each child graph that it had started, the `importedFingerprint` of its input if that is known. */
  readonly inputs?: readonly (string | null)[];
}

/**
 * The saved work of an imported step, by LangGraph.js task id. A call is linked to its node only when the node makes it
 * again.
 */
export interface ImportedRecord {
  readonly kind: "imported";
  readonly work: Readonly<Record<string, ImportedWork>>;
  /** Set once the state has been updated from outside, after which the tasks may raise different interrupts. */
  readonly updated?: true;
}

/** One thing that happened to a task. `task` is an index into the step's tasks. */
export type TaskRecord =
  | DoneRecord
  /** With `handling`, the node's error handler has taken over, and a restart goes on there. */
  | ({
      readonly kind: "failed";
      readonly task: number;
      readonly error: SavedError;
      readonly handling?: true;
    } & AttemptNotes)
  | ({ readonly kind: "unit"; readonly task: number } & SavedUnit)
  | AnswerRecord
  /** In the thread's own graph: the task, or an agent within it, has read these steered messages of the inbox. */
  | { readonly kind: "steered"; readonly task: number; readonly keys: readonly string[] }
  | OriginRecord
  /** In an imported task: `by` is the next member of a list that LangGraph.js identified only by position. */
  | { readonly kind: "position"; readonly task: number; readonly list: string; readonly by: string }
  | PauseRecord;

/** The step was migrated to a later version of its graph, or of its parent. Readers apply these changes. */
export interface MigratedRecord {
  readonly kind: "migrated";
  /** Absent once the changes have been applied. */
  readonly changes?: {
    readonly checkpoint: Partial<Pick<Checkpoint, "version" | "tasks" | "arrivals" | "deferred" | "writers">>;
    readonly values: Values;
    readonly removed: readonly string[];
    /** Records that take the place of earlier ones, each with its index. */
    readonly records: readonly (readonly [number, LogRecord])[];
  };
}

/** A run ended within the step, in a way that the records of its tasks do not show. */
export interface StopRecord {
  readonly kind: "stopped";
  readonly runId: string;
  readonly how: "cancelled" | "drained" | "failed";
  /** The indexes of the tasks that were cut off. */
  readonly tasks: readonly number[];
  /** Why it failed, unless a task did. */
  readonly error?: SavedError;
}

/** One thing that happened during the step after a checkpoint. */
export type LogRecord =
  | TaskRecord
  | ResumeRecord
  | ImportedRecord
  | MigratedRecord
  | TakenRecord
  | StopRecord
  /** None of the step's tasks has started: as at a breakpoint, or because its run was `stopped` or hit its limit. */
  | { readonly kind: "halted"; readonly stopped?: true }
  /**
   * A run continued the step without an answer. Saved only after "halted" or "stopped", or if its context has new keys.
   */
  | { readonly kind: "continued"; readonly runId: string; readonly contextKeys?: readonly string[] | undefined }
  /** New input or an update replaced the unfinished step, or the step continues in the copy named `by`. */
  | { readonly kind: "superseded"; readonly by?: string }
  /** These answers were given to the step's interrupts on a fork. */
  | { readonly kind: "forked"; readonly answers: Readonly<Record<string, unknown>> }
  /** In the log of the thread's own graph: its totals have grown since the checkpoint. */
  | { readonly kind: "usage"; readonly usage: SavedUsage }
  /** The task at `index` was cancelled after it had streamed these replies, or a child graph of it had streamed some. */
  | { readonly kind: "partial"; readonly index: number; readonly messages: readonly object[] }
  /** In the log of the thread's own graph: a child with `checkpointer: true` saved a checkpoint. */
  | { readonly kind: "subgraph"; readonly ns: string; readonly checkpointId: string };

/** A checkpoint with the log of the step after it, oldest record first. */
export interface SavedCheckpoint {
  readonly checkpoint: Checkpoint;
  readonly log: readonly LogRecord[];
  /** Set by the engine on a step that it has migrated: the values with which its checkpoint was saved. */
  readonly originalValues?: Values | undefined;
}
