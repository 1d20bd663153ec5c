import type { ReactNode } from "react";
import { Form } from "../forms/form.tsx";
import { innermostFailure } from "../model/failure.ts";
import { listNodes } from "../model/steps.ts";
import type { Span, Status, Step } from "../model/thread.ts";
import type { RunRequest } from "../server/resources.ts";
import { Button } from "../ui/button.tsx";
import { StatusIcon } from "../ui/status.tsx";
import { useAction } from "../ui/use-async.ts";
import { Value } from "../values/json-tree.tsx";
import type { Position } from "./position.ts";

interface HaltProps {
  position: Position;
  run: ((request: RunRequest) => Promise<void>) | undefined;
}

/** The nodes that have yet to finish at the end of a branch. */
function unfinishedIn(step: Step): string {
  if (step.kind !== "open") return listNodes(step.next.map(({ node }) => node));
  const finished = new Set(step.tasks.filter(({ wrote }) => wrote !== undefined).map(({ id }) => id));
  const started = step.tasks.filter(({ restarted }) => !restarted).map(({ id, name }) => [id, name] as const);
  const all = new Map([...(step.parent?.next ?? []).map(({ id, node }) => [id, node] as const), ...started]);
  return listNodes([...all].filter(([id]) => !finished.has(id)).map(([, node]) => node));
}

function titleOf(step: Step, status: Status, failed: Span | undefined): string {
  const nodes = unfinishedIn(step);
  const where = nodes && ` ${step.kind === "open" ? "inside" : "before"} ${nodes}`;
  if (status === "waiting") return `Paused${where}`;
  if (status === "stopped") return `The run was stopped${where}`;
  if (failed === undefined) return `The run failed${where}`;
  const cause = innermostFailure(failed);
  return cause === failed || cause.kind !== "task" ? `${failed.name} failed` : `${cause.name} failed in ${failed.name}`;
}

/** Why a branch stopped short of its end, with the way to go on. */
export function Halt({ position: { step, status, show }, run }: HaltProps): ReactNode {
  const action = useAction();
  const failures = step.tasks.filter((task) => task.status === "failed" && !task.restarted && !task.handled);
  const failed = status === "failed" ? failures[0] : undefined;
  const error = status === "failed" ? (failed?.error ?? step.ending?.error) : undefined;
  const title = titleOf(step, status, failed);
  const canGoOn = step.kind === "open" || step.next.length > 0;
  const button = (
    <Button type="submit" tone="primary" icon={error ? "retry" : "play"}>
      {error ? "Retry" : "Continue"}
    </Button>
  );
  return (
    <section className="card halt" data-status={status}>
      <header>
        <StatusIcon status={status} />
        <strong className="clip" title={title}>
          {title}
        </strong>
        {failed && (
          <Button icon="timeline" onClick={() => show(innermostFailure(failed))}>
            Show where
          </Button>
        )}
        {run && canGoOn && <Form action={action} onSubmit={() => run({ input: null })} buttons={button} />}
      </header>
      {error && <Value value={`${error.name}: ${error.message}`} />}
    </section>
  );
}
