import type { Loose } from "@pawl/base";
import { Command, getConfig, type Runtime } from "@pawl/graph";
import { isRecord } from "../check-options.ts";
import { AgentOptionError } from "../errors.ts";
import type { PHASES } from "../middleware/create-middleware.ts";
import type { AnyMiddleware, JumpTarget } from "../middleware/types.ts";
import { type Draft, withMessageIds } from "./draft.ts";
import type { LoopState } from "./loop-state.ts";
import { namedTask } from "./named-task.ts";

type Phase = (typeof PHASES)[number];

/** One hook of one middleware. */
export interface Hook {
  /** Names it in errors, and is the key of its durable unit. */
  readonly label: string;
  readonly canJumpTo: readonly JumpTarget[];
  run(state: LoopState, runtime: Runtime): unknown;
}

const TARGETS: readonly JumpTarget[] = ["model", "tools", "end"];

/** The hooks of a phase in running order: `before` hooks in middleware order, and `after` hooks in reverse. */
export function hooksOf(middleware: readonly AnyMiddleware[], phase: Phase): Hook[] {
  const hooks = middleware.flatMap(({ name, [phase]: given }) => {
    if (given === undefined) return [];
    const { hook, canJumpTo = TARGETS } = typeof given === "function" ? { hook: given } : given;
    return { label: `${phase} of "${name}"`, run: hook, canJumpTo };
  });
  return phase.startsWith("after") ? hooks.reverse() : hooks;
}

/** A hook's result as a Command, the form in which edits and Overwrites can be saved. */
async function callHook({ label, run, canJumpTo }: Hook, state: LoopState, runtime: Runtime): Promise<Command | null> {
  const result = await run(state, runtime);
  if (result === undefined || result === null) return null;
  if (!isRecord(result)) {
    throw new AgentOptionError(
      "middleware",
      `The ${label} must return a state update, which may have jumpTo, or nothing.`,
    );
  }
  const { jumpTo, ...update } = result as Loose;
  if (jumpTo !== undefined && !canJumpTo.includes(jumpTo)) {
    const allowed = canJumpTo.join(", ") || "nowhere";
    throw new AgentOptionError(
      "middleware",
      `The ${label} returned jumpTo "${jumpTo}", but it can jump to: ${allowed}.`,
    );
  }
  return new Command({ update: withMessageIds(update), goto: jumpTo });
}

/** Runs hooks in order until one jumps. Each is a durable unit, so a resume does not repeat one that has finished. */
export async function runHooks(hooks: readonly Hook[], draft: Draft): Promise<JumpTarget | undefined> {
  for (const hook of hooks) {
    const state = await draft.state();
    const command = await namedTask(hook.label, () => callHook(hook, state, getConfig()));
    if (command === null) continue;
    draft.add(command.update);
    if (command.goto.length > 0) return command.goto[0] as JumpTarget;
  }
  return undefined;
}
