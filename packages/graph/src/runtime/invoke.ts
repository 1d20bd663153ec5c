import { isPromise } from "@pawl/base";
import { INTERRUPT } from "../constants.ts";
import { GraphDrained, GraphInterrupt, ParentCommand } from "../node/bubble-up.ts";
import { pickValues, releaseValues } from "../state/apply.ts";
import type { ConfiguredGraph, RunConfig } from "./config.ts";
import { firstStep } from "./first-step.ts";
import { type Outcome, takeSteps } from "./loop.ts";
import { Run } from "./run.ts";
import { joinThread } from "./thread.ts";

/** Does `work` with the run's context read and its thread held, and leaves nothing behind. */
async function within<T>(run: Run, work: () => Promise<T>): Promise<T> {
  try {
    run.signal.throwIfAborted();
    const context = run.readContext();
    if (isPromise(context)) await context;
    const joined = joinThread(run);
    if (isPromise(joined)) await joined;
    return await work();
  } finally {
    run.unlink();
    if (run.thread !== undefined) await run.thread.leave(run);
  }
}

/** Hands a pause to the calling task, or turns the outcome into the run's result. */
function conclude(run: Run, { values, interrupts }: Outcome): Record<string, unknown> {
  const { parent, events, thread } = run;
  if (thread?.owner === run && thread.refusal !== undefined) throw thread.refusal;
  if (interrupts !== undefined && run.attached) {
    for (const interrupt of interrupts) parent?.ask(interrupt);
    throw new GraphInterrupt(interrupts);
  }
  if (interrupts?.length === 0) events?.emit("breakpoint", { step: run.step?.number ?? 0 });
  const result = releaseValues(pickValues(values, run.graph.outputKeys));
  if (interrupts !== undefined) result[INTERRUPT] = interrupts;
  else if (parent !== undefined) {
    parent.attempt.childOutputs ??= new Set();
    parent.attempt.childOutputs.add(result);
  }
  return result;
}

function statusOf(error: unknown): "paused" | "handoff" | "drained" | "failed" {
  if (error instanceof GraphInterrupt) return "paused";
  if (error instanceof ParentCommand) return "handoff";
  return error instanceof GraphDrained ? "drained" : "failed";
}

async function runToEnd(run: Run, input: unknown): Promise<Record<string, unknown>> {
  const { events, parent, config, graph } = run;
  if (events?.wants("run:start")) {
    const name = config.runName ?? graph.options.name;
    events.emit("run:start", { name, threadId: run.threadId, caller: parent?.attempt.taskId, call: parent?.call });
  }
  try {
    const outcome = await within(run, async () => takeSteps(run, await firstStep(run, input)));
    const result = conclude(run, outcome);
    events?.emit("run:end", { status: outcome.interrupts === undefined ? "done" : "paused" });
    return result;
  } catch (error) {
    const status = statusOf(error);
    events?.emit("run:end", status === "failed" ? { status, error } : { status });
    throw error;
  }
}

/** Runs a graph to its end or its next pause. `invoke`, `stream` and subgraph nodes all come here. */
export function execute(run: Run, input: unknown): Promise<Record<string, unknown>> {
  const attempt = run.attached ? run.parent?.attempt : undefined;
  if (attempt === undefined) return runToEnd(run, input);
  attempt.children ??= [];
  attempt.children.push(run);
  return attempt.track(runToEnd(run, input));
}

/** Runs a graph and returns its output. */
export function invokeGraph(
  graph: ConfiguredGraph,
  input: unknown,
  config?: RunConfig,
): Promise<Record<string, unknown>> {
  return execute(new Run(graph, config), input);
}
