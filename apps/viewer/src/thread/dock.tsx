import type { ReactNode } from "react";
import { Form } from "../forms/form.tsx";
import { listNodes, questionsOf } from "../model/steps.ts";
import { Questions } from "../questions/questions.tsx";
import type { RunRequest } from "../server/resources.ts";
import { Button } from "../ui/button.tsx";
import { Problem } from "../ui/notice.tsx";
import { StatusIcon } from "../ui/status.tsx";
import { useAction } from "../ui/use-async.ts";
import { Value } from "../values/json-tree.tsx";
import { Composer } from "./composer.tsx";
import type { Driver } from "./driver.ts";
import { readOptions } from "./options.ts";
import type { Position } from "./position.ts";
import { RunOptions } from "./run-options.tsx";

type Run = (request: RunRequest) => Promise<void>;

/** Why a branch stopped short of its end, with the way to go on. */
function Halt({ position: { step, status }, run }: { position: Position; run: Run | undefined }): ReactNode {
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
        {run && next !== "" && <Form action={action} onSubmit={() => run({ input: null })} buttons={button} />}
      </header>
      {error && <Value value={`${error.name}: ${error.message}`} />}
    </section>
  );
}

interface DockProps {
  position: Position | undefined;
  driver: Driver | undefined;
  refusal: string | undefined;
}

/** What the step in view needs from a person: answers, a way past a halt, or the next input. */
export function Dock({ position, driver, refusal }: DockProps): ReactNode {
  const step = position?.step;
  const earlier = step !== undefined && step !== position?.thread.head;
  const halted =
    position !== undefined && step?.children.length === 0 && !["done", "running"].includes(position.status);
  const questions = step?.children.length === 0 ? questionsOf(step) : [];
  const run: Run | undefined =
    driver &&
    ((request) =>
      driver.run({
        ...readOptions(driver),
        ...request,
        ...(earlier && { checkpoint_id: step.checkpointId }),
      }));

  return (
    <div className="dock">
      {questions.length > 0 && (
        // The forms stay while a run takes up one answer, so that what is typed in the others is kept.
        <fieldset className="questions" disabled={driver?.cancel !== undefined}>
          <Questions questions={questions} answer={run && ((resume) => run({ command: { resume } }))} />
        </fieldset>
      )}
      {halted && (questions.length === 0 || position.status === "failed") && !driver?.cancel && (
        <Halt position={position} run={run} />
      )}
      <Problem error={refusal} />
      {driver && (
        <Composer
          driver={driver}
          run={driver.cancel ? undefined : run}
          forksAt={earlier ? position?.index : undefined}
          folded={step !== undefined}
          waiting={questions.length > 0}
        >
          <RunOptions driver={driver} />
        </Composer>
      )}
    </div>
  );
}
