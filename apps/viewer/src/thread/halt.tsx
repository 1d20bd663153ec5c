import type { ReactNode } from "react";
import { Form } from "../forms/form.tsx";
import { innermostFailure } from "../model/failure.ts";
import { listNodes } from "../model/steps.ts";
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

/** Why a branch stopped short of its end, with the way to go on. */
export function Halt({ position: { step, status, show }, run }: HaltProps): ReactNode {
  const action = useAction();
  const failed = step.tasks.findLast((task) => task.status === "failed" && !task.restarted);
  const error = status === "failed" ? (failed?.error ?? step.ending?.error) : undefined;
  const next = listNodes((step.kind === "open" ? (step.parent?.next ?? []) : step.next).map(({ node }) => node));
  const paused = step.kind === "open" ? `Paused inside ${next}` : `Paused before ${next}`;
  const title =
    status === "waiting" ? paused : status === "failed" ? `${failed?.name ?? "The run"} failed` : "The run was stopped";
  const button = (
    <Button type="submit" tone="primary" icon={error ? "retry" : "play"}>
      {error ? "Retry" : "Continue"}
    </Button>
  );
  return (
    <section className="card halt" data-status={status}>
      <header>
        <StatusIcon status={status} />
        <strong className="clip">{title}</strong>
        {failed && (
          <Button icon="timeline" onClick={() => show(innermostFailure(failed))}>
            Show where
          </Button>
        )}
        {run && next !== "" && <Form action={action} onSubmit={() => run({ input: null })} buttons={button} />}
      </header>
      {error && <Value value={`${error.name}: ${error.message}`} />}
    </section>
  );
}
