import { errorText, warn } from "@pawl/base";
import type { CallInfo, CallTrace } from "@pawl/graph";
import { CALL_RUNS, prefersStreaming } from "./callbacks/call-runs.ts";
import type { CallbackManager } from "./callbacks/manager.ts";
import type { Sent } from "./callbacks/run-manager.ts";
import { ambientConfig, lastSetConfig, withCallbacks } from "./config/ambient-config.ts";
import { userCallbacks } from "./task-config.ts";

/** The configs of the calls that a run's listener has told handlers of. */
export const reportedCalls = new WeakSet<object>();

/** The handlers, tags and metadata of a call: those of the code around it, and its own. */
export function callbacksOfCall({ config }: CallInfo, parent: unknown): CallbackManager {
  const manager = userCallbacks(parent, config?.callbacks);
  for (const labels of [ambientConfig(), config] as CallInfo["config"][]) {
    manager.addTags(labels?.tags);
    manager.addMetadata(labels?.metadata);
  }
  return manager;
}

/** The call has its outcome already, so a handler's error cannot change it. */
const leave = (sent: Sent): void =>
  void sent?.catch((error: unknown) => warn(`A callback handler threw: ${errorText(error)}`));

/** Tells handlers of a call that is made outside a graph, or in a run that has no handlers of its own. */
export function traceStandaloneCall(
  given: unknown,
  describe: () => CallInfo,
  ofRun: CallTrace | undefined,
): CallTrace | undefined {
  if (given === undefined && lastSetConfig()?.callbacks === undefined) return undefined;
  const info = describe();
  if (info.reportsItself || reportedCalls.has(info.config ?? info)) return undefined;
  const config = ambientConfig();
  const manager = callbacksOfCall(info, config?.callbacks);
  if (manager.handlers.length === 0) return undefined;
  const runs = CALL_RUNS[info.kind];
  const { run, sent } = runs.start(manager, info);
  sent?.catch(() => undefined);
  return {
    info,
    ofRun,
    wantsChunks: prefersStreaming(manager) || ofRun?.wantsChunks === true,
    progress(data) {
      ofRun?.progress(data);
      leave(runs.progress?.(run, data));
    },
    end(outcome) {
      ofRun?.end(outcome);
      leave(runs.end(run, outcome.output));
    },
    fail(error) {
      ofRun?.fail(error);
      leave(runs.fail(run, error));
    },
    retry: (error, delayMs) => ofRun?.retry(error, delayMs),
    within<Result>(work: () => Result): Result {
      const start = (): Result => withCallbacks(run.getChild(), ofRun ? () => ofRun.within(work) : work, config);
      return sent === undefined ? start() : (sent.then(start) as Result);
    },
  };
}
