import { isGraphInterrupt, ParentCommand, type RunEvent, type RunListener } from "@pawl/graph";
import { isAIMessageChunk } from "@pawl/messages";
import { outputOf } from "./calls.ts";
import {
  type Background,
  Describer,
  errorOf,
  nodeIdOf,
  resumedWrites,
  type ShownState,
  taskOutcomeOf,
} from "./describe.ts";
import type { TraceEvent, TraceEventData, TraceOrigin, TraceRequest } from "./format.ts";
import { RequestWriter, wholeRequest } from "./request-writer.ts";
import { TokenBatches } from "./tokens.ts";
import { TracedWaits } from "./waits.ts";
import { commandWrites, RunWrites, taskWrites } from "./writes.ts";

/** How a trace is made. */
export interface TraceListenerOptions {
  /** Whether the reader has the thread's earlier checkpoints, so that a run need not repeat the state that it finds. */
  continues?: boolean;
}

type EventOf<Type extends RunEvent["type"]> = Extract<RunEvent, { type: Type }>;

/** A graph, or a child graph, that is running. */
interface OpenRun {
  runId: string;
  ns: string;
  /** How many parts of the engine's namespaces lie above the graph that is traced. */
  outside: number;
  startedAt: number;
  caller: OpenTask | undefined;
  state?: ShownState;
  /** What resumes wrote at that state. */
  resumed: Background["results"];
  untrackedKeys: readonly string[];
  writes: RunWrites;
  /** Its own id, and those of its tasks and calls. */
  ids: string[];
}

interface OpenTask {
  run: OpenRun;
  nodeId: string;
}

/** Where a run, task or call belongs. */
interface Owner {
  run: OpenRun;
  task?: OpenTask | undefined;
}

type Handler<Type extends RunEvent["type"]> = (run: OpenRun, event: EventOf<Type>) => void;

/** The keys that a graph, or any above it, does not track. */
const untrackedAbove = (run: OpenRun | undefined): string[] =>
  run === undefined ? [] : [...run.untrackedKeys, ...untrackedAbove(run.caller?.run)];

/** The writes that have not been emitted yet for the step in which a run ends. */
function unfinishedOf({ writes, state }: OpenRun): TraceEventData["run:end"]["unfinished"] {
  const left = state && writes.take(state.values, []);
  return state && left && { checkpointId: state.id, writes: left };
}

class TraceListener implements RunListener {
  readonly wantsRequests = true;
  readonly #sink: (event: TraceEvent) => void;
  readonly #continues: boolean;
  readonly #describe: Describer;
  readonly #requests = new RequestWriter();
  readonly #tokens: TokenBatches;
  readonly #waits = new TracedWaits((value) => this.#describe.detail(value));
  /** By the id of a start event, until its run ends. */
  readonly #owners = new Map<string | undefined, Owner>();
  /** For a saved thread, the state at every checkpoint, as any of them may be the parent of a fork. */
  readonly #savedStates: Map<string | undefined, ShownState> | undefined;
  readonly #checkpoints = new Set<string>();
  readonly #calls = new Set<string>();
  /** That of the event which is being handled. */
  #time = 0;

  readonly #handlers: { [Type in RunEvent["type"]]?: Handler<Type> } = {
    "run:start": (run, { name, threadId, caller, call }) =>
      this.#emit(run, "run:start", { name, threadId, ...(run.caller && { caller, call }) }),
    "run:end": (run, event) => {
      for (const id of run.ids) this.#owners.delete(id);
      this.#emit(run, "run:end", {
        unfinished: unfinishedOf(run),
        status: event.stopped ? "stopped" : event.status,
        refused: event.refused,
        untimed: event.untimed,
        error: "error" in event ? errorOf(event.error) : undefined,
      });
    },
    position: (run, event) => this.#position(run, event),
    "task:start": (run, event) => this.#taskStart(run, event),
    "task:retry": (run, { taskId, attempt, error, delayMs }) =>
      this.#emit(run, "task:retry", { taskId, attempt, error: errorOf(error), delayMs }),
    "task:end": (run, event) => this.#taskEnd(run, event),
    "call:start": (run, event) => this.#callStart(run, event),
    "call:retry": (run, { callId, error, delayMs }) =>
      this.#calls.has(callId) && this.#emit(run, "call:retry", { callId, error: errorOf(error), delayMs }),
    "call:end": (run, event) => this.#callEnd(run, event),
    message: (run, { taskId, message }) => {
      if (isAIMessageChunk(message)) this.#tokens.add(this.#originOf(run), taskId, message);
    },
    wait: (run, event) => this.#waits.note(event, (type, data) => this.#emit(run, type, data)),
    custom: (run, { taskId, data }) => this.#emit(run, "custom", { taskId, data: this.#describe.detail(data) }),
  };

  constructor(sink: (event: TraceEvent) => void, { continues = false }: TraceListenerOptions, saved = false) {
    this.#describe = new Describer(saved ? () => true : undefined);
    this.#savedStates = saved ? new Map() : undefined;
    this.#sink = sink;
    this.#continues = continues;
    this.#tokens = new TokenBatches(sink);
  }

  wants(type: RunEvent["type"]): boolean {
    return type in this.#handlers;
  }

  onEvent(event: RunEvent): void {
    const { type, id, parentId } = event;
    // A position outside any run is an edit by `updateState`.
    if (type === "run:start" || (type === "position" && parentId === undefined)) this.#open(event);
    const owner = this.#owners.get(id) ?? this.#owners.get(parentId);
    // Work that outlives its run is no part of the trace.
    if (owner === undefined) return;
    if (type === "call:start") this.#own(id, owner);
    this.#time = event.time;
    if (event.type === "task:end" || event.type === "call:end")
      this.#waits.closeWithin(event, (ending, data) => this.#emit(owner.run, ending, data));
    (this.#handlers[type] as Handler<RunEvent["type"]> | undefined)?.(owner.run, event);
  }

  flush(): void {
    this.#tokens.flush();
  }

  #own(id: string, owner: Owner): void {
    owner.run.ids.push(id);
    this.#owners.set(id, owner);
  }

  #originOf({ runId, ns }: OpenRun): TraceOrigin {
    return { time: this.#time, runId, ns };
  }

  #emit<Type extends keyof TraceEventData>(run: OpenRun, type: Type, data: TraceEventData[Type]): void {
    this.#tokens.flush();
    for (const image of this.#describe.images.firstNamedIn(data)) {
      this.#sink({ type: "image", ...this.#originOf(run), ...image });
    }
    const given = Object.entries(data).filter(([, value]) => value !== undefined);
    this.#sink({ type, ...this.#originOf(run), ...Object.fromEntries(given) } as TraceEvent);
  }

  #open(event: RunEvent): void {
    const caller = this.#owners.get(event.parentId)?.task;
    const outside = caller?.run.outside ?? (this.#savedStates === undefined ? event.ns.length : 0);
    const runId = caller?.run.runId ?? event.runId;
    const ns = event.ns.slice(outside).join("|");
    const run = { runId, ns, outside, caller, startedAt: event.time, resumed: [], untrackedKeys: [], ids: [] };
    this.#own(event.id, { run: { ...run, writes: new RunWrites(this.#describe) } });
  }

  #position(run: OpenRun, { checkpoint, log, results, untrackedKeys, runId }: EventOf<"position">): void {
    const state = this.#savedStates?.get(checkpoint.id) ?? this.#describe.state(checkpoint);
    this.#savedStates?.set(state.id, state);
    const found = run.state === undefined && (checkpoint.runId !== runId || checkpoint.createdAt < run.startedAt);
    // A child's edit or fork is made outside its runs, so the reader may not have it.
    const known = found && this.#continues && (run.ns === "" || !["update", "fork"].includes(checkpoint.source));
    if (!this.#checkpoints.has(state.id) && !known) {
      const parent = run.state?.id === checkpoint.parentId ? run.state : this.#savedStates?.get(checkpoint.parentId);
      const background = { parent, above: run.caller?.run.state, results: [...run.resumed, ...results] };
      const described = this.#describe.checkpoint(checkpoint, state, background);
      this.#emit(run, "checkpoint", { ...described, writes: run.writes.take(state.values, described.changes) });
    }
    this.#checkpoints.add(state.id);
    Object.assign(run, { state, resumed: resumedWrites(log), untrackedKeys });
    for (const record of log) {
      if (record.kind !== "resumed" || record.runId !== runId) continue;
      this.#emit(run, "resume", { checkpointId: state.id, answers: this.#describe.answers(record.answers) });
    }
  }

  #taskStart(run: OpenRun, { id, taskId, node }: EventOf<"task:start">): void {
    const nodeId = nodeIdOf(run.caller?.nodeId, node);
    this.#own(id, { run, task: { run, nodeId } });
    this.#emit(run, "task:start", { taskId, checkpointId: run.state?.id ?? "", node, nodeId });
  }

  #taskEnd(run: OpenRun, { taskId, result, cached, interrupts, error, stopped, untimed }: EventOf<"task:end">): void {
    if (cached) return;
    const skipEdges = result?.handoff === undefined ? result?.skipEdges : true;
    const end: Omit<TraceEventData["task:end"], "taskId"> = result
      ? taskOutcomeOf(result, run.untrackedKeys)
      : interrupts
        ? { status: "paused", questions: this.#describe.interrupts(interrupts) }
        : { status: stopped ? "stopped" : "failed", error: errorOf(error) };
    const writes = result && run.writes.add(taskId, taskWrites(result), untrackedAbove(run));
    this.#emit(run, "task:end", { taskId, ...end, skipEdges, untimed, writes });
  }

  /** A server's log has each request in the trace's form already, as `traced`. */
  #callStart(run: OpenRun, event: EventOf<"call:start"> & { traced?: TraceRequest }): void {
    const { callId, taskId, parentCall, kind, name, input, attributes } = event;
    if (kind === "task") return;
    this.#calls.add(callId);
    // Some of a saved thread's calls may be dropped from its trace, so no request can refer to another yet.
    const request = event.traced ?? (this.#savedStates ? wholeRequest(event) : this.#requests.write(event));
    // A model's own input may hold values of the context.
    const shown = kind === "model" ? undefined : this.#describe.detail(input);
    const toolCallId = attributes?.toolCallId as string | undefined;
    this.#emit(run, "call:start", {
      callId,
      taskId,
      parentCall,
      kind,
      name,
      input: shown,
      request,
      toolCallId,
    });
  }

  #callEnd(run: OpenRun, event: EventOf<"call:end">): void {
    const { callId, error, usage, stopped, untimed } = event;
    if (!this.#calls.delete(callId)) return;
    if (isGraphInterrupt(error)) this.#emit(run, "call:end", { callId, paused: true, untimed });
    else if ("error" in event && !(error instanceof ParentCommand))
      this.#emit(run, "call:end", { callId, error: errorOf(error), stopped, untimed });
    else {
      const output = this.#describe.detail(outputOf(error instanceof ParentCommand ? error.commands : event.output));
      const made = commandWrites(error instanceof ParentCommand ? error.commands : event.output);
      const writes = run.writes.add(callId, made, untrackedAbove(run));
      this.#emit(run, "call:end", { callId, writes, output, usage, untimed });
    }
  }
}

/** The trace of all the events of a saved thread. */
export function traceOfSaved(events: readonly RunEvent[]): TraceEvent[] {
  const trace: TraceEvent[] = [];
  const listener = new TraceListener((event) => trace.push(event), {}, true);
  for (const event of events) listener.onEvent(event);
  // A saved wait is one event, with no time of its own.
  return trace.map((event) => (event.type === "wait:end" ? { ...event, untimed: true } : event));
}

/**
 * A listener that passes `sink` the trace events of the runs that it observes. A run's events all arrive by its
 * `run:end`, or by `flush`.
 */
export function traceListener(
  sink: (event: TraceEvent) => void,
  options: TraceListenerOptions = {},
): RunListener & { flush(): void } {
  return new TraceListener(sink, options);
}
