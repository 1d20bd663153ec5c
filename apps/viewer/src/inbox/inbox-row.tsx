import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { FormStateScope } from "../forms/use-form-state.ts";
import { Interrupts } from "../interrupts/interrupts.tsx";
import type { Interrupt } from "../model/steps.ts";
import type { Client } from "../server/client.ts";
import { hashOf } from "../shell/route.ts";
import { IconButton } from "../ui/button.tsx";
import { formatAge, plural, shortId } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { messageOf } from "../ui/notice.tsx";
import { answerInterrupt, type Outcome } from "./answer.ts";
import type { InboxEntry } from "./use-inbox.ts";

interface RowProps {
  client: Client;
  entry: InboxEntry;
  /** Whether the server can run the thread's graph. */
  answerable: boolean;
  isOpen: (threadId: string, interruptId: string) => boolean;
  onChange: () => void;
}

const TONES = { Sent: "running", Answered: "done", Closed: "stopped", "Run failed": "failed" };

/** The outcome covers the form instead of replacing it, so that the rows below do not move. */
function InboxInterrupt({ interrupt, ...row }: RowProps & { interrupt: Interrupt }): ReactNode {
  const { client, entry, answerable, isOpen, onChange } = row;
  const [own, setOutcome] = useState<Outcome>();
  const [refusal, setRefusal] = useState<unknown>();
  const frame = useRef<HTMLDivElement>(null);
  const left = useRef<AbortController>(undefined);
  useEffect(() => () => left.current?.abort(), []);
  const outcome = own ?? (isOpen(entry.thread_id, interrupt.id) ? undefined : CLOSED);
  const covered = outcome !== undefined;
  // A form may fold up once it has been sent.
  useLayoutEffect(() => {
    const element = frame.current as HTMLElement;
    element.style.height = covered ? `${element.offsetHeight}px` : "";
  }, [covered]);

  async function answer(resume: Record<string, unknown>): Promise<void> {
    left.current = new AbortController();
    setRefusal(undefined);
    const onSent = (): void => {
      setOutcome({ label: "Sent" });
      onChange();
    };
    try {
      setOutcome(await answerInterrupt(client, entry, interrupt, { resume, onSent, signal: left.current.signal }));
    } catch (error) {
      setOutcome(undefined);
      setRefusal(error);
    }
    onChange();
  }
  return (
    <div className="inbox-interrupt" ref={frame}>
      <div inert={covered}>
        <FormStateScope value={entry.thread_id}>
          <Interrupts interrupts={[interrupt]} answer={answerable ? answer : undefined} />
        </FormStateScope>
      </div>
      {outcome && (
        <p className="inbox-outcome" role="status" data-status={TONES[outcome.label]}>
          <strong>{outcome.label}</strong>
          {outcome.detail && <span className="prose">{outcome.detail}</span>}
        </p>
      )}
      {!covered && refusal !== undefined && (
        <p className="problem inbox-refusal" role="alert">
          <Icon name="alert" />
          <span>{messageOf(refusal)}</span>
          <IconButton icon="close" label="Dismiss" onClick={() => setRefusal(undefined)} />
        </p>
      )}
    </div>
  );
}

const CLOSED: Outcome = { label: "Closed", detail: "It was answered elsewhere, timed out or was dropped." };

/** A thread's open interrupts, each of which can be answered in place. */
export function InboxRow(props: RowProps): ReactNode {
  const { thread_id, metadata, title, since, count, interrupts } = props.entry;
  const name = title ?? shortId(thread_id);
  const href = hashOf({ graph: metadata.graph_id, thread: thread_id });
  return (
    <article className="inbox-row" aria-label={name}>
      <header>
        <h2 className="clip">{name}</h2>
        <small className="clip">{[metadata.graph_id, formatAge(since)].filter(Boolean).join(" · ")}</small>
        <a className="more" href={href}>
          Open thread
        </a>
      </header>
      {interrupts.map((interrupt) => (
        <InboxInterrupt key={interrupt.id} {...props} interrupt={interrupt} />
      ))}
      {count > interrupts.length && (
        <a className="more" href={href}>
          {plural(count - interrupts.length, "more interrupt")} in the thread
        </a>
      )}
    </article>
  );
}
