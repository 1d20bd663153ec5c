import { type ReactNode, useCallback, useState } from "react";
import { type Step, type Thread, walkSpans } from "../model/thread.ts";
import { threadPath } from "../server/client.ts";
import { Button } from "../ui/button.tsx";
import { formatDuration, plural } from "../ui/format.ts";
import { Empty, Failure } from "../ui/notice.tsx";
import { Paged } from "../ui/paged.tsx";
import { useLoaded } from "../ui/use-async.ts";
import { grouped } from "./align.ts";
import { Board, type BoardRow, Heads, placeOf, StepHead } from "./board.tsx";
import type { LinkedSide } from "./branch-board.tsx";
import { Cells } from "./difference-view.tsx";
import type { ThreadHost } from "./host.ts";
import { MarkedText } from "./marked-text.tsx";

interface Finding {
  path: string[];
  /** The checkpoint, of any graph, at which its step starts. */
  checkpointId: string;
  summary: string;
  /** Lines that start with "-" for the thread, "+" for today's code or a space for both, perhaps under a heading. */
  detail: string;
}

/** What a server found, and how long it took. */
interface Report {
  differences: Finding[];
  skipped: { path: string[]; reason: string }[];
  steps: number;
  modelCalls: number;
  ms: number;
}

function FindingView({ alike }: { alike: Finding[] }): ReactNode {
  const { path, summary, detail } = alike[0] as Finding;
  const lines = detail === "" ? [] : detail.split("\n");
  const heading = /^[^-+ ]/.test(detail) ? lines.shift() : undefined;
  const without = (mark: string): string =>
    lines
      .filter((line) => !line.startsWith(mark))
      .map((line) => line.slice(2))
      .join("\n");
  const texts = { left: without("+"), right: without("-") };
  return (
    <div className="contrast">
      <h3>
        <span className="finding">{summary}</span>
        <code>{path.join(" › ")}</code>
        {alike.length > 1 && <span className="tag">{plural(alike.length, "time")}</span>}
      </h3>
      {heading && <code className="compare-path">{heading}</code>}
      {lines.length > 0 && (
        <Cells
          left={texts.left ? <MarkedText {...texts} column="left" /> : undefined}
          right={texts.right ? <MarkedText {...texts} column="right" /> : undefined}
        />
      )}
    </div>
  );
}

/** Finds the step of the outermost graph during which a checkpoint's own step ran. */
function stepFinder(thread: Thread): (checkpointId: string) => Step | undefined {
  const steps = [...new Set(thread.steps.values())];
  const found = new Map<string | undefined, Step>();
  for (const step of steps) for (const [span] of walkSpans(step.tasks)) found.set(span.checkpointId, step);
  // An input has no task to look up. Checkpoint ids sort by time, so use the first step that ended after it.
  return (id) => found.get(id) ?? steps.find(({ kind, checkpointId = "" }) => kind !== "open" && checkpointId > id);
}

function rowsOf(side: LinkedSide, { differences, skipped }: Report): BoardRow[] {
  const stepAt = stepFinder(side.thread);
  const onBranch = new Set<Step | undefined>(side.branch);
  const byStep = grouped(differences, ({ checkpointId }) => {
    const step = stepAt(checkpointId);
    return onBranch.has(step) ? step : undefined;
  });
  const details = (findings: Finding[]) => (): ReactNode => (
    <Paged
      items={[...grouped(findings, ({ path, summary, detail }) => JSON.stringify([path, summary, detail]))]}
      size={8}
    >
      {([key, alike]) => <FindingView key={key} alike={alike} />}
    </Paged>
  );
  const rows = side.branch.map((step, index): BoardRow => {
    const findings = byStep.get(step) ?? [];
    const unchecked = skipped.some(({ path }) => step.tasks.some(({ name }) => name === path[0]));
    const isEdit = step.kind === "update" || step.kind === "fork";
    const verdict = isEdit ? "Taken from the thread" : unchecked ? "Not fully checked" : "No difference";
    return {
      place: placeOf({ step, index }),
      differs: findings.length > 0,
      heads: () => (
        <>
          <StepHead placed={{ step, index }} side={side} link={side.link} />
          <span className="step-head hint">
            {findings.length > 0 ? plural(findings.length, "difference") : verdict}
          </span>
        </>
      ),
      details: details(findings),
    };
  });
  const others = byStep.get(undefined);
  if (others === undefined) return rows;
  const heads = (): ReactNode => <strong className="step-head">On other forks</strong>;
  return [...rows, { place: "on another fork", differs: true, heads, details: details(others) }];
}

function Unchecked({ skipped }: Pick<Report, "skipped">): ReactNode {
  return (
    <section className="compare-note" aria-label="What was not checked">
      Replies and the results of tools and of your own nodes came from the thread.
      {skipped.length > 0 && (
        <>
          {" "}
          To run a node here, give it <code>runsInReplay</code>, or use <code>pawl replay --run</code>.
        </>
      )}
      <Paged items={skipped} size={3}>
        {({ path, reason }, index) => (
          <p key={index} className="skipped">
            <strong>Not checked{path.length > 0 && ` in ${path.join(" › ")}`}:</strong> {reason}
          </p>
        )}
      </Paged>
    </section>
  );
}

/** A branch beside what the server's code does with it today. `head` goes above the branch. */
export function ReplayBoard({ host, side, head }: { host: ThreadHost; side: LinkedSide; head: ReactNode }): ReactNode {
  const { client, threadId } = host;
  const load = useCallback(async (): Promise<Report> => {
    const start = performance.now();
    const report = await client.send<Report>("POST", `${threadPath(threadId)}/replay`);
    return { ...report, ms: performance.now() - start };
  }, [client, threadId]);
  const { value: latest, error, reload } = useLoaded(load);
  // Do not show the previous report while the new one loads.
  const [outdated, setOutdated] = useState<Report>();
  const report = latest === outdated ? undefined : latest;
  function again(): void {
    setOutdated(latest);
    reload();
  }
  const today = (
    <>
      <div className="compare-pickers">
        <strong>Today's code</strong>
        <span className="spacer" />
        <Button icon="retry" onClick={again}>
          Replay again
        </Button>
      </div>
      {report && (
        <p className="compare-totals">
          <span>
            Checked {plural(report.steps, "step")} and {plural(report.modelCalls, "model request")} at any depth, on all
            forks
          </span>
          <span>{formatDuration(report.ms)}</span>
          <span>No tokens</span>
        </p>
      )}
    </>
  );
  return (
    <>
      <Heads left={head} right={today} />
      {error !== undefined ? (
        <Failure title="The thread could not be replayed" error={error} onRetry={reload} />
      ) : report === undefined ? (
        <Empty icon="spinner" title="Replaying">
          No model is called, no tool runs, and the thread is not changed.
        </Empty>
      ) : (
        <Board
          rows={rowsOf(side, report)}
          same={report.skipped.length > 0 ? "No difference in what was checked" : "No difference"}
          notes={<Unchecked skipped={report.skipped} />}
        />
      )}
    </>
  );
}
