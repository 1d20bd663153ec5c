import type { Awaitable } from "@pawl/base";
import { task } from "@pawl/graph";

const key = (): string => "";

/**
 * Runs a task that is known by its name alone, so that a restarted node gets its result whatever it would be given now.
 * Stored threads hold these names, so they cannot change.
 */
export const namedTask = <Result>(name: string, work: () => Awaitable<Result>): Promise<Result> =>
  task({ name, key, internal: true }, work)() as Promise<Result>;
