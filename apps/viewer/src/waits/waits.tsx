import type { JsonObject, TraceWait } from "@pawl/trace/format";
import { type ReactNode, use } from "react";
import { Form } from "../forms/form.tsx";
import { textOf } from "../model/conversation.ts";
import { listNodes } from "../model/steps.ts";
import { openWaits } from "../model/waits.ts";
import type { Position } from "../thread/position.ts";
import { Button } from "../ui/button.tsx";
import { formatCount } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { Paged } from "../ui/paged.tsx";
import { useAction } from "../ui/use-async.ts";
import { isRecord, preview } from "../values/json.ts";
import { type Mailbox, MailboxContext } from "./mailbox.tsx";
import { SignalForm } from "./signal-form.tsx";
import { formatTime, TimeLeft, WaitLabel } from "./time-left.tsx";

/** What the thread waits for now, if the step in view is its latest. No other branch wakes. */
export function waitsAt(position: Position | undefined, step = position?.step): TraceWait[] {
  const isOver = position?.step === step && ["failed", "stopped"].includes(position?.status ?? "");
  return step === undefined || step !== position?.thread.head || isOver ? [] : openWaits(step.tasks);
}

/** For a thread's header: the next thing that it waits for. */
export function NextWait({ position }: { position: Position }): ReactNode {
  const [wait] = waitsAt(position, position.branch.at(-1));
  return (
    wait && (
      <span className="next-wait clip">
        <WaitLabel wait={wait} />
      </span>
    )
  );
}

/** The waits for one signal, or all the sleeps, soonest first. */
function WaitGroup({ waits, mailbox }: { waits: TraceWait[]; mailbox: Mailbox | undefined }): ReactNode {
  const { signal, until, schema, refused = [] } = waits[0] as TraceWait;
  const nodes = listNodes(waits.map(({ node }) => node));
  const title = signal === undefined ? `Sleeping in ${nodes}` : `Waiting for the signal ${signal}`;
  const first = waits.length > 1 ? "The first" : "It";
  const end = until && `${first} ${signal === undefined ? "ends" : "times out"} on ${formatTime(until)}.`;
  return (
    <section className="wait" aria-label={title}>
      <header>
        <Icon name={signal === undefined ? "wait" : "signal"} />
        <strong className="clip">{title}</strong>
        {until && <TimeLeft until={until} />}
      </header>
      <p className="hint">{[signal !== undefined && `In ${nodes}.`, end].filter(Boolean).join(" ")}</p>
      {[...new Set(refused)].map((problem) => (
        <p key={problem} className="hint prose">
          An earlier signal did not fit: {problem}
        </p>
      ))}
      {signal !== undefined && mailbox && (
        <SignalForm mailbox={mailbox} signal={signal} schema={isRecord(schema) ? schema : undefined} />
      )}
    </section>
  );
}

/** Whether the server will go on by itself, with the way to change that. */
function Waking({
  mailbox: { dormant, stopWaiting },
  goOn,
}: {
  mailbox: Mailbox;
  goOn: () => Promise<void>;
}): ReactNode {
  const action = useAction();
  const button = (
    <Button key={String(dormant)} type="submit" tone={dormant ? "primary" : "quiet"}>
      {dormant ? "Wait again" : "Stop waiting"}
    </Button>
  );
  return (
    <Form action={action} onSubmit={dormant ? goOn : stopWaiting} buttons={button}>
      <small>{dormant ? "The thread will not wake by itself." : "The thread goes on by itself."}</small>
    </Form>
  );
}

interface WaitsProps {
  waits: TraceWait[];
  /** Whether signals can be sent. */
  driven: boolean;
  /** Continues the thread with no input. Missing while a run is under way. */
  goOn: (() => Promise<void>) | undefined;
}

/** The times and signals that a thread waits for, with a form for each signal. A deadline shows on its interrupt. */
export function Waits({ waits, driven, goOn }: WaitsProps): ReactNode {
  const known = use(MailboxContext);
  const mailbox = driven ? known : undefined;
  const groups = Map.groupBy(
    waits.filter(({ kind }) => kind !== "deadline"),
    ({ signal }) => signal ?? "",
  );
  if (waits.length === 0 || (groups.size === 0 && !(mailbox?.dormant && goOn))) return null;
  return (
    <div className="card waits" data-status="waiting">
      <Paged items={[...groups]} size={5}>
        {([signal, group]) => <WaitGroup key={signal} waits={group} mailbox={mailbox} />}
      </Paged>
      {mailbox && goOn && <Waking mailbox={mailbox} goOn={goOn} />}
    </div>
  );
}

/** The signals and steered messages that the thread has yet to take. */
export function Pending(): ReactNode {
  const { items = [], count = 0 } = use(MailboxContext) ?? {};
  if (count === 0) return null;
  return (
    <ul className="pending" aria-label="Waiting to be delivered">
      {items.map(({ key, signal, payload, read }) => {
        const message = isRecord(payload) && "content" in payload ? textOf(payload as JsonObject) : preview(payload);
        const text = signal === undefined ? message : `${signal} ${payload === null ? "" : preview(payload)}`;
        return (
          <li key={key}>
            <Icon name={signal === undefined ? "chat" : "signal"} />
            <span className="clip" title={text}>
              {text}
            </span>
            <span className="tag">{read ? "Being read" : "Pending"}</span>
          </li>
        );
      })}
      {count > items.length && <li className="hint">and {formatCount(count - items.length)} more</li>}
    </ul>
  );
}
