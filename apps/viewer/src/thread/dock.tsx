import type { ReactNode } from "react";
import { questionsOf } from "../model/steps.ts";
import { Questions } from "../questions/questions.tsx";
import type { RunRequest } from "../server/resources.ts";
import { Problem } from "../ui/notice.tsx";
import { Composer } from "./composer.tsx";
import type { Driver } from "./driver.ts";
import { Halt } from "./halt.tsx";
import { readOptions } from "./options.ts";
import type { Position } from "./position.ts";
import { RunOptions } from "./run-options.tsx";

type Run = (request: RunRequest) => Promise<void>;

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
