import type { BaseCheckpointSaver, CompiledStateGraph, Loose } from "pawl";
import type { World } from "./world.ts";

/** A program, with what its operator needs to know of it. */
export interface Application {
  /** The graph for the world's current release. */
  build(world: World, checkpointer: BaseCheckpointSaver): CompiledStateGraph;
  /** The thread's nth input, which starts a job or reminds an agent of an earlier one. */
  input(nth: number, job: number): Loose;
  /** The latest input that a state has taken, and its job. */
  position(values: Loose): { nth: number; job: number } | undefined;
  /** Whether an input can name a job that has begun. */
  readonly takesReminders: boolean;
  /** An update that changes nothing that the program reads. */
  readonly harmlessUpdate: Loose;
  /** Checks a state. `ended` says that a run has just reached the end. */
  check(world: World, values: Loose, ended: boolean): void;
}
