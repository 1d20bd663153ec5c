import { threadOf } from "../model/inner.ts";
import { linkOf } from "../model/span-link.ts";
import { branchThrough, locate, statusOf } from "../model/steps.ts";
import type { Inner, Span, Status, Step, Thread } from "../model/thread.ts";
import type { Navigation, Route } from "../shell/route.ts";

/** A place on a branch of one graph's steps. */
interface Place {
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

/** Where the scrubber is, which every view follows. Its place is in the graph that the reader has stepped into. */
export interface Position extends Place {
  inside?: Inner;
  /** From inside: the end of the outermost graph's branch, where a person acts on the thread. */
  outermost?: Position;
  enter: (inner: Inner | undefined) => void;
  /** Goes out to the step at which an inner graph was called. */
  leave: (inner: Inner) => void;
  /** Opens the timeline on a span, in the innermost graph that has it. */
  reveal: (span: Span) => void;
}

function placeIn(thread: Thread, { route, adjust }: Pick<Navigation, "route" | "adjust">): Place | undefined {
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

/** The thread of the inner graph with an id, or else that of the outermost. */
export function threadIn(outermost: Thread, inside: string | undefined): Thread {
  const inner = outermost.inners.get(inside ?? "");
  return inner === undefined ? outermost : threadOf(outermost, inner);
}

/** The position that the route names, or undefined in a thread with no steps. */
export function positionIn(root: Thread, { route, go, adjust }: Navigation): Position | undefined {
  const place = placeIn(threadIn(root, route.inside), { route, adjust });
  if (place === undefined) return undefined;
  const goTo = (to: Route): void => go({ ...route, step: undefined, fork: undefined, span: undefined, ...to });
  const enter = (inner: Inner | undefined): void => goTo({ inside: inner?.id });
  function leave({ parent, task }: Inner): void {
    const above = threadIn(root, parent?.id);
    const step = above.spans.get(task.id)?.step;
    goTo({ inside: parent?.id, step: step === above.head ? undefined : step?.id });
  }
  const revealIn = (thread: Thread, inside?: string) => (span: Span) =>
    goTo({ inside: span.inner?.id ?? inside, span: linkOf(thread, span), view: "timeline" });

  const inside = root.inners.get(route.inside ?? "");
  const outside = (changes: Route): void => adjust({ inside: undefined, fork: undefined, ...changes });
  const onHead = inside && branchThrough(root.head).includes(inside.task.step);
  const end = inside && placeIn(root, { route: { fork: onHead ? undefined : inside.task.step.id }, adjust: outside });
  const outermost = end && { ...end, enter, leave, reveal: revealIn(root) };
  return { ...place, inside, outermost, enter, leave, reveal: revealIn(place.thread, route.inside) };
}
