import { type ReactNode, use } from "react";
import { CallDetails } from "../calls/call-view.tsx";
import { OpenCall } from "../calls/open-call.tsx";
import { StepInto } from "../inner/step-into.tsx";
import { isTimed, statusOfSpan } from "../model/steps.ts";
import type { Span, Thread } from "../model/thread.ts";
import { SpanWrites } from "../state/writes.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { formatDuration } from "../ui/format.ts";
import { StatusPill } from "../ui/status.tsx";
import { Value } from "../values/json-tree.tsx";

const SHOWN_BY_CALL = ["Error", "Input", "Output"];

function partsOf(thread: Thread, span: Span): [string, unknown][] {
  const { error, retries, logs, interrupts } = span;
  const some = <Item,>(list: Item[] | undefined): Item[] | undefined => (list?.length ? list : undefined);
  const attempts = retries.map(
    ({ error, delayMs }) => `${error.name}: ${error.message} (waited ${formatDuration(delayMs)})`,
  );
  return [
    [span.status === "stopped" ? "Why it was stopped" : "Error", error && `${error.name}: ${error.message}`],
    ["Failed attempts", some(attempts)?.join("\n")],
    ["Interrupts", some(interrupts?.map(({ value }) => value))],
    ["Input", span.input !== undefined ? span.input : thread.checkpoints.get(span.checkpointId ?? "")?.values],
    ["Output", span.output],
    ["Written to the stream", some(logs)],
  ];
}

/** All that is known of one task or call. */
export function SpanDetails({ thread, span, onClose }: { thread: Thread; span: Span; onClose: () => void }): ReactNode {
  const opener = use(OpenCall);
  const call = opener?.thread.modelCalls.byId.get(span.id);
  const parts = partsOf(thread, span).filter(([name]) => !(call && SHOWN_BY_CALL.includes(name)));
  return (
    <section className="details" aria-label={`Details of ${span.name}`}>
      <header>
        <strong className="clip">{span.name}</strong>
        <StatusPill status={statusOfSpan(span)} />
        <span className="totals">{isTimed(span) && <span>{new Date(span.start).toLocaleTimeString()}</span>}</span>
        <span className="spacer" />
        <StepInto span={span} captioned />
        {opener && call && (
          <Button icon="expand" onClick={() => opener.open(call)}>
            Open
          </Button>
        )}
        <IconButton icon="close" label="Close details" onClick={onClose} />
      </header>
      <div className="scroll">
        <SpanWrites span={span} />
        {parts.map(
          ([name, value]) =>
            value !== undefined && (
              <div key={name}>
                <h3>{name}</h3>
                <Value value={value} />
              </div>
            ),
        )}
        {opener && call && <CallDetails thread={opener.thread} call={call} />}
      </div>
    </section>
  );
}
