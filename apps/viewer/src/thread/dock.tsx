import type { TraceError } from "@pawl/trace/format";
import { type ReactNode, use } from "react";
import { FormsLocked } from "../forms/form.tsx";
import { Interrupts } from "../interrupts/interrupts.tsx";
import { Refusal } from "../interrupts/refusal.tsx";
import { interruptsOf } from "../model/steps.ts";
import { atInnerBreakpoint } from "../model/waits.ts";
import type { RunRequest } from "../server/resources.ts";
import { Notice } from "../ui/notice.tsx";
import { MailboxContext } from "../waits/mailbox.tsx";
import { Pending, Waits, waitsAt } from "../waits/waits.tsx";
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
  refusal: TraceError | undefined;
}

/** The forms for the step in view: answers to its interrupts, Continue or Retry, and the next input. */
export function Dock({ position, driver, refusal }: DockProps): ReactNode {
  const step = position?.step;
  const earlier = step !== undefined && step !== position?.thread.head;
  const mailbox = use(MailboxContext);
  const waits = waitsAt(position);
  const sleeps = step !== undefined && waits.length > 0 && !atInnerBreakpoint(step.tasks);
  const steers = !earlier && (driver?.cancel !== undefined || (waits.length > 0 && !mailbox?.dormant));
  const halted =
    !sleeps && position !== undefined && step?.children.length === 0 && !["done", "running"].includes(position.status);
  const interrupts = step?.children.length === 0 ? interruptsOf(step) : [];
  const failure = driver?.refused?.error;
  const run: Run | undefined =
    driver &&
    ((request) => {
      const answered = interrupts.filter(({ id }) => Object.hasOwn(request.command?.resume ?? {}, id));
      return driver.run(
        { ...readOptions(driver), ...request, ...(earlier && { checkpoint_id: step.checkpointId }) },
        request.input == null && step !== undefined ? { interrupts: answered } : undefined,
      );
    });

  return (
    <div className="dock">
      {interrupts.length > 0 && (
        // The forms stay while a run takes up one answer, so that what is typed in the others is kept.
        <FormsLocked value={driver?.cancel !== undefined || driver?.unsettled === true}>
          <div className="interrupts">
            <Interrupts interrupts={interrupts} answer={run && ((resume) => run({ command: { resume } }))} />
          </div>
        </FormsLocked>
      )}
      <Waits
        waits={waits}
        driven={driver !== undefined}
        goOn={run && !driver?.cancel ? () => run({ input: null }) : undefined}
      />
      {halted && (interrupts.length === 0 || position.status === "failed") && !driver?.cancel && (
        <Halt key={step.id} position={position} run={run} />
      )}
      {driver?.note && <Notice {...driver.note} />}
      <Refusal
        error={refusal ?? (failure ? { name: failure.error, message: failure.message } : undefined)}
        interrupts={interrupts}
      />
      <Pending />
      {driver && run && (
        <Composer
          driver={driver}
          run={run}
          steer={steers ? mailbox?.steer : undefined}
          forksAt={earlier ? position?.index : undefined}
          folded={step !== undefined}
          waiting={interrupts.length > 0}
        >
          <RunOptions driver={driver} />
        </Composer>
      )}
    </div>
  );
}
