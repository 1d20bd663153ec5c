import type { Awaitable } from "@pawl/base";
import { type Runtime, task } from "@pawl/graph";

const key = (): string => "";

/**
 * Runs a task that is identified only by its name, so a restarted node gets the saved result even if its input has
 * changed. Stored threads hold these names, so they must not change.
 */
export const namedTask = <Result>(name: string, work: () => Awaitable<Result>, saveResult = true): Promise<Result> =>
  task({ name, key, internal: true, saveResult, runsInReplay: true }, work)() as Promise<Result>;

/** Whether a run may have a thread. Without one an agent's node never restarts, so a model's reply needs no task. */
export const mayRestart = ({ configurable }: Runtime): boolean => configurable.thread_id !== undefined;
