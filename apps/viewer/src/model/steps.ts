import type { TraceInterrupt } from "@pawl/trace/format";
import { formatCount } from "../ui/format.ts";
import { linkedSpan } from "./span-link.ts";
import { type Inner, type Span, type SpanStatus, type Status, type Step, type Thread, walkSpans } from "./thread.ts";

/** The steps from the start of the thread through `step` to the end of its newest fork. */
export function branchThrough(step: Step | undefined): Step[] {
  const branch: Step[] = [];
  for (let at = step; at !== undefined; at = at.parent) branch.push(at);
  branch.reverse();
  for (let at = step?.children.at(-1); at !== undefined; at = at.children.at(-1)) branch.push(at);
  return branch;
}

/** The branch and the place on it that a link names. Without a step it is the end; without a fork, the thread's own. */
export function locate(
  thread: Thread,
  link: { step?: string; fork?: string; span?: string },
): { branch: Step[]; index: number } {
  const step = thread.steps.get(link.step ?? "") ?? linkedSpan(thread, link.span)?.step;
  const preferred = branchThrough(thread.steps.get(link.fork ?? "") ?? thread.head);
  const branch = step === undefined || preferred.includes(step) ? preferred : branchThrough(step);
  return { branch, index: step === undefined ? branch.length - 1 : branch.indexOf(step) };
}

const PRECEDENCE: Status[] = ["running", "failed", "waiting", "stopped"];

/** A task's status for its step. A handled failure counts as done, and a task whose interrupts were answered no longer waits. */
function effectiveStatus({ status, handled, interrupts, answered }: Span): Status {
  if (handled) return "done";
  return status === "waiting" && answered && interrupts?.every(({ id }) => answered.includes(id)) ? "stopped" : status;
}

/** The status of some tasks together. */
export function statusOfAll(spans: Iterable<Span>): Status {
  const found = new Set<Status>();
  for (const span of spans) if (!span.restarted) found.add(effectiveStatus(span));
  return PRECEDENCE.find((status) => found.has(status)) ?? "done";
}

/** The status that the row of one start shows. */
export const statusOfSpan = ({ status, resumed }: Span): SpanStatus => (resumed ? "paused" : status);

/** Whether it is known how long a task or call took, or has taken so far. */
export const isTimed = ({ end, status }: Span): boolean => end !== undefined || status === "running";

/** How a step stands, or for the last of a branch, how the branch does. */
export function statusOf(thread: Thread, step: Step): Status {
  if ([...thread.running.values()].includes(step)) return "running";
  if (step.kind !== "open" && step.children.length > 0) return "done";
  const status = step.ending?.status;
  if (status === "failed") return "failed";
  if (status === "stopped" || status === "drained") return "stopped";
  if (status === "handoff") return "done";
  // With no ending, a run that reached this step was cut off before it began the next.
  if (step.kind === "loop" || step.kind === "input")
    return step.next.length === 0 ? "done" : status ? "waiting" : "stopped";
  if (step.kind !== "open") return step.next.length > 0 ? "waiting" : "done";
  const tasks = statusOfAll(step.tasks);
  if (tasks !== "done") return tasks;
  return status === "paused" ? "waiting" : "stopped";
}

/** An interrupt, with the node that asked it. */
export type Interrupt = TraceInterrupt & {
  node: string;
  /** If it came from within that node: the inner graph, and the node of that graph. */
  from?: { inner: Inner; node: string };
};

/** The interrupts of a task, each with the innermost task that asked it. */
export function interruptsOfTask(task: Span): Interrupt[] {
  const origins = new Map<string, Interrupt["from"]>();
  for (const [{ name, inner, interrupts = [] }] of walkSpans(task.children)) {
    for (const { id } of interrupts) origins.set(id, inner && { inner, node: name });
  }
  return (task.interrupts ?? []).map((interrupt) => ({
    ...interrupt,
    node: task.name,
    from: origins.get(interrupt.id),
  }));
}

/** The nodes and tools that lead into an inner graph, in one line. */
export const innerGraphPath = ({ parent, caller }: Inner): string =>
  parent ? `${innerGraphPath(parent)} › ${caller.name}` : caller.name;

/** The interrupts that a step is waiting on. */
export function interruptsOf(step: Step): Interrupt[] {
  const waiting = step.tasks.filter((task) => task.status === "waiting" && !task.restarted);
  return waiting.flatMap((task) => interruptsOfTask(task).filter(({ id }) => !task.answered?.includes(id)));
}

/** Some node names in one line, with repeats counted. */
export function listNodes(names: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  const parts = [...counts].map(([name, count]) => (count > 1 ? `${name} ×${formatCount(count)}` : name));
  return parts.length > 4 ? `${parts.slice(0, 3).join(", ")} and ${parts.length - 3} more` : parts.join(", ");
}

const TITLES = { input: "Input", update: "State edited", fork: "Forked", loop: "No tasks", open: "No tasks" };

/** What happened in a step, in a few words. */
export const titleOf = (step: Step): string =>
  listNodes(step.tasks.filter((task) => !task.restarted).map((task) => task.name)) || TITLES[step.kind];

/** A segment of steps with no fork inside it. */
export interface Segment {
  first: Step;
  last: Step;
  /** The places of `first` and `last` on their branch. */
  from: number;
  to: number;
  /** For each level above, whether a later sibling is still to come. */
  rails: boolean[];
}

/** The tree of a thread's forks, each segment before those that leave from its end. */
export function forkTree(thread: Thread): Segment[] {
  const rows: Segment[] = [];
  function add(first: Step, from: number, rails: boolean[]): void {
    let [last, to] = [first, from];
    for (; last.children.length === 1; to++) last = last.children[0] as Step;
    rows.push({ first, last, from, to, rails });
    for (const child of last.children) add(child, to + 1, [...rails, child !== last.children.at(-1)]);
  }
  for (const root of thread.roots) add(root, 0, []);
  return rows;
}
