import { linkOf } from "../model/span-link.ts";
import { locate, statusOf } from "../model/steps.ts";
import type { Span, Status, Step, Thread } from "../model/thread.ts";
import type { Navigation } from "../shell/route.ts";

/** Where the scrubber is, which every view follows. */
export interface Position {
  thread: Thread;
  branch: Step[];
  index: number;
  step: Step;
  status: Status;
  /** Moves along the branch. At its end the view follows new steps. */
  seek: (index: number) => void;
  /** Opens the timeline on a task's or call's row. */
  show: (span: Span) => void;
}

/** The position that the route names, or undefined in a thread with no steps. */
export function positionIn(thread: Thread, { route, adjust }: Navigation): Position | undefined {
  const { branch, index } = locate(thread, route);
  const [step, last] = [branch[index], branch.at(-1)];
  if (step === undefined || last === undefined) return undefined;
  function seek(to: number): void {
    const target = branch[Math.max(to, 0)] ?? last;
    adjust({ step: target === last ? undefined : target?.id, fork: last === thread.head ? undefined : last?.id });
  }
  const show = (span: Span): void => adjust({ span: linkOf(thread, span) });
  return { thread, branch, index, step, status: statusOf(thread, step), seek, show };
}
