import type { Awaitable } from "@pawl/base";
import { task } from "@pawl/graph";

/** A task that is known by its name alone, so that a restarted node gets its result whatever it would be given now. */
export const savedStep =
  (name: string): (<Result>(work: () => Awaitable<Result>) => Promise<Result>) =>
  (work) =>
    task({ name, key: () => "" }, work)() as Promise<never>;
