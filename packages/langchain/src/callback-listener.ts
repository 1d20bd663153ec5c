import { type Fields, fieldsOf } from "@pawl/base";
import {
  type CallInfo,
  GraphInterrupt,
  type Interrupt,
  outputOf,
  type RunEvent,
  type RunListener,
  type StartingRun,
  type Subject,
  threadMetadata,
  updateChunk,
} from "@pawl/graph";
import { asFields, CALL_RUNS, prefersStreaming, runStart, UNNAMED } from "./callbacks/call-runs.ts";
import type { CallbackManager, CallbackRun, Started } from "./callbacks/manager.ts";
import type { Sent } from "./callbacks/run-manager.ts";
import { ambientConfig, lastSetConfig, withCallbacks } from "./config/ambient-config.ts";
import { callbacksOfCall, reportedCalls } from "./standalone-call.ts";
import { userCallbacks } from "./task-config.ts";

type Of<Type extends RunEvent["type"]> = Extract<RunEvent, { type: Type }>;

/** A node or call. Handlers see each attempt as a separate run, so there is no run between attempts. */
interface Work {
  readonly kind: CallInfo["kind"];
  start(subject?: Subject): Started;
  /** The config to keep in force within it. */
  readonly config?: Fields | undefined;
  started?: Started | undefined;
}

const TRACE_POLICY = Symbol.for("langchain.trace_policy");

const WANTED = /^(run|task|call):/;

/** Tells LangChain's handlers of one call of a graph. A child graph has a listener of its own. */
class CallbackListener implements RunListener {
  readonly streamsModels: boolean;
  readonly #manager: CallbackManager;
  readonly #starting: StartingRun;
  readonly #open = new Map<string | undefined, Work>();
  readonly #interrupts: Interrupt[] = [];
  #graph: CallbackRun | undefined;
  /** The handlers that are to be awaited, and have not been yet. */
  #unawaited: Sent;

  constructor(manager: CallbackManager, starting: StartingRun) {
    this.#manager = manager;
    this.#starting = starting;
    this.streamsModels = prefersStreaming(manager);
  }

  wants(type: string, nested: boolean): boolean {
    return !nested && WANTED.test(type);
  }

  onEvent(event: RunEvent): void {
    const work = this.#open.get(event.type === "call:progress" ? event.callId : event.id);
    const run = work?.started?.run;
    if (event.type === "run:start") this.#startGraph(event);
    else if (event.type === "run:end") this.#endGraph(event);
    else if (event.type === "task:start") this.#addNode(event);
    else if (event.type === "call:start") this.#startCall(event);
    else if (work === undefined) return;
    else if (event.type === "call:progress") this.#await(run && CALL_RUNS[work.kind].progress?.(run, event.data));
    else if (event.type === "task:end") this.#end(event.id, work, this.#outcomeOf(event));
    else if (event.type === "call:end") this.#end(event.id, work, event);
    else if ("error" in event && work.kind === "task") {
      this.#await(run?.handleChainError(event.error));
      work.started = undefined;
    }
  }

  around<Result>(subject: Subject, code: () => Result): Result {
    const work = this.#open.get(subject.id);
    if (work === undefined && "callId" in subject) return code();
    if (work !== undefined) work.started ??= this.#started(work.start(subject));
    // The input task is not reported as a run, so whatever its routers call is reported under the graph.
    const callbacks = (work?.started?.run ?? this.#graph)?.getChild();
    const run = (): Result => withCallbacks(callbacks, code, work?.config);
    const sent = this.#takeUnawaited();
    return sent === undefined ? run() : (sent.then(run) as Result);
  }

  async finish(): Promise<void> {
    try {
      await this.#takeUnawaited();
    } finally {
      if (this.#starting.caller === undefined) await this.#manager.delivery.drain();
    }
  }

  /** Has the next node or call wait for these handlers, and fail if one of them raises an error. */
  #await(sent: Sent): void {
    if (sent === undefined) return;
    const before = this.#unawaited;
    sent.catch(() => undefined);
    this.#unawaited = before === undefined ? sent : before.then(() => sent);
    this.#unawaited.catch(() => undefined);
  }

  #takeUnawaited(): Sent {
    const sent = this.#unawaited;
    this.#unawaited = undefined;
    return sent;
  }

  #started(started: Started): Started {
    this.#await(started.sent);
    return started;
  }

  #startGraph({ name = UNNAMED, input }: Of<"run:start">): void {
    const { config, caller } = this.#starting;
    const manager = this.#manager;
    manager.addTags(config.tags);
    manager.addMetadata({ ls_integration: "langgraph", ...threadMetadata(config.configurable), ...config.metadata });
    if (caller !== undefined && manager.metadata.langgraph_node === undefined) {
      manager.addMetadata({ ...caller.runtime.metadata, ...manager.metadata });
    }
    const start = { ...runStart(name, "CompiledStateGraph"), runId: config.runId };
    this.#graph = this.#started(manager.startChain(start, asFields(input, "input"))).run;
  }

  #endGraph(event: Of<"run:end">): void {
    const graph = this.#graph;
    if (event.status === "failed") this.#await(graph?.handleChainError(event.error));
    else if (event.status === "paused" && this.#starting.attached) {
      this.#await(graph?.handleChainError(new GraphInterrupt(this.#interrupts)));
    } else this.#await(graph?.handleChainEnd(asFields(outputOf(event.output ?? {}, event), "output")));
  }

  #addNode({ id, node, step, input }: Of<"task:start">): void {
    const start = (subject?: Subject): Started => {
      const { metadata, tracePolicy } = subject as Extract<Subject, { taskId: string }>;
      const manager = (this.#graph as CallbackRun).getChild(`graph:step:${step}`);
      manager.addMetadata(metadata);
      return manager.startChain(
        runStart(node),
        asFields(input, "input"),
        undefined,
        tracePolicy && { [TRACE_POLICY]: tracePolicy },
      );
    };
    this.#open.set(id, { kind: "task", start });
  }

  #outcomeOf(event: Of<"task:end">): { output?: unknown; error?: unknown } {
    if ("error" in event) return event;
    this.#interrupts.push(...(event.interrupts ?? []));
    if (event.result === undefined) return { error: new GraphInterrupt(event.interrupts ?? []) };
    // A node whose result came from the cache has returned nothing, so its update stands in.
    return { output: (event.fromCache ? fieldsOf(updateChunk(event))[event.node] : event.output) ?? {} };
  }

  #startCall(call: Of<"call:start">): void {
    if (call.internal || call.reportsItself) return;
    const config = ambientConfig();
    const parent = config === undefined ? this.#open.get(call.parentId)?.started?.run.getChild() : config.callbacks;
    const manager = callbacksOfCall(call, parent);
    if (call.config !== undefined) reportedCalls.add(call.config);
    const start = (): Started => CALL_RUNS[call.kind].start(manager, call);
    this.#open.set(call.id, { kind: call.kind, start, config, started: this.#started(start()) });
  }

  #end(id: string, { kind, started }: Work, outcome: { output?: unknown; error?: unknown }): void {
    this.#open.delete(id);
    if (started === undefined) return;
    const runs = CALL_RUNS[kind];
    this.#await("error" in outcome ? runs.fail(started.run, outcome.error) : runs.end(started.run, outcome.output));
  }
}

/** The listener for a run that has handlers, of its own or from the code that calls it. */
export function callbackListener(starting: StartingRun): RunListener | undefined {
  const inherited = lastSetConfig()?.callbacks ?? starting.caller?.runtime.callbacks;
  const own: unknown = starting.config.callbacks;
  if (inherited === undefined && own === undefined) return undefined;
  const manager = userCallbacks(inherited, own);
  return manager.handlers.length === 0 ? undefined : new CallbackListener(manager, starting);
}
