import { type ReactNode, useMemo, useState } from "react";
import { Costs } from "../calls/costs.tsx";
import { Form } from "../forms/form.tsx";
import { statusOf } from "../model/steps.ts";
import type { Step } from "../model/thread.ts";
import { timeSpent } from "../model/timeline.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Problem } from "../ui/notice.tsx";
import { StatusPill } from "../ui/status.tsx";
import { useAction } from "../ui/use-async.ts";
import { NextWait } from "../waits/waits.tsx";
import type { Driver } from "./driver.ts";
import type { Position } from "./position.ts";

/** How the branch stands, and what it has cost. */
export function Summary({ position }: { position: Position }): ReactNode {
  const { thread, branch } = position;
  const now = thread.running.size > 0 ? Date.now() : 0;
  const time = useMemo(() => timeSpent(branch), [thread.revision, branch.at(-1), now]);
  return (
    <>
      <StatusPill status={statusOf(thread, branch.at(-1) as Step)} />
      <NextWait position={position} />
      <span className="totals">
        {time && <span title="Time spent running">{time}</span>}
        <Costs thread={thread} branch={branch} />
      </span>
    </>
  );
}

/** Cancels the run, or deletes the thread. */
export function ThreadActions({ driver: { cancel, stored } }: { driver: Driver }): ReactNode {
  const [deleting, setDeleting] = useState(false);
  const [cancelling, removing] = [useAction(), useAction()];
  if (cancel !== undefined) {
    return (
      <>
        <Problem error={cancelling.error} />
        <Button icon="stop" tone="danger" disabled={cancelling.busy} onClick={() => cancelling.run(cancel)}>
          Cancel run
        </Button>
      </>
    );
  }
  if (stored === undefined) return null;
  const confirm = (
    <Button type="submit" tone="danger" icon="trash">
      Delete
    </Button>
  );
  return (
    <>
      <IconButton icon="trash" label="Delete this thread" onClick={() => setDeleting(true)} />
      {deleting && (
        <Dialog title="Delete this thread?" onClose={() => setDeleting(false)}>
          <Form action={removing} onSubmit={stored.remove} buttons={confirm}>
            <p className="hint">Its steps, forks and runs are removed for good. The store is not changed.</p>
          </Form>
        </Dialog>
      )}
    </>
  );
}
