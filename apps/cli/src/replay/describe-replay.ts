import { printable, type ReplayReport, showPath, type ThreadsReport } from "@pawl/replay";

/** How many thread ids are shown for each difference. */
const SHOWN_THREADS = 5;

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;

function idsOf(threadIds: readonly string[]): string {
  const more = threadIds.length - SHOWN_THREADS;
  return threadIds.slice(0, SHOWN_THREADS).map(printable).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function skippedLines(reports: readonly ReplayReport[]): string[] {
  const lines = reports.flatMap(({ skipped }) =>
    skipped.map(
      ({ path, reason }) => `Not checked${path.length > 0 ? ` in ${showPath(path)}` : ""}: ${printable(reason)}`,
    ),
  );
  return [...new Set(lines)];
}

/** The report of a replay, for a terminal. */
export function describeReplay({ reports, groups, failures }: ThreadsReport): string {
  const sum = (field: "steps" | "modelCalls"): number => reports.reduce((total, report) => total + report[field], 0);
  const differing = reports.filter(({ difference }) => difference !== undefined).length;
  const isOne = reports.length + failures.length === 1;
  const same = reports.some(({ skipped }) => skipped.length > 0) ? "not all could be checked" : "no difference";
  const verdict = differing === 0 ? same : count(groups.length, "difference") + (isOne ? "" : ` in ${differing}`);
  const checked = `${count(sum("steps"), "step")}, ${count(sum("modelCalls"), "model call")}`;
  const blocks = [
    ...groups.map(({ difference: { message }, threadIds }) =>
      isOne ? message : `${count(threadIds.length, "thread")}: ${idsOf(threadIds)}\n${message}`,
    ),
    [
      ...failures.map(({ threadId, message }) => printable(`Thread ${threadId} was not replayed: ${message}`)),
      ...skippedLines(reports),
      reports.length === 0
        ? "No thread was replayed."
        : `Replayed ${count(reports.length, "thread")} (${checked}): ${verdict}.`,
    ].join("\n"),
  ];
  return `${blocks.join("\n\n")}\n`;
}
