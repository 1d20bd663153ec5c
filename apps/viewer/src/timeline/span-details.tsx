import type { ReactNode } from "react";
import { StepInto } from "../inner/step-into.tsx";
import { isTimed } from "../model/steps.ts";
import type { Span, Thread } from "../model/thread.ts";
import { SpanWrites } from "../state/writes.tsx";
import { IconButton } from "../ui/button.tsx";
import { formatCount, formatDuration } from "../ui/format.ts";
import { StatusPill } from "../ui/status.tsx";
import { Value } from "../values/json-tree.tsx";

function partsOf(thread: Thread, span: Span): [string, unknown][] {
  const { error, retries, logs, questions } = span;
  const some = <Item,>(list: Item[] | undefined): Item[] | undefined => (list?.length ? list : undefined);
  const attempts = retries.map(
    ({ error, delayMs }) => `${error.name}: ${error.message} (waited ${formatDuration(delayMs)})`,
  );
  return [
    [span.status === "stopped" ? "Why it was stopped" : "Error", error && `${error.name}: ${error.message}`],
    ["Failed attempts", some(attempts)?.join("\n")],
    ["Questions", some(questions?.map(({ value }) => value))],
    ["Input", span.input !== undefined ? span.input : thread.checkpoints.get(span.checkpointId ?? "")?.values],
    ["Output", span.output],
    ["Written to the stream", some(logs)],
  ];
}

/** All that is known of one task or call. */
export function SpanDetails({ thread, span, onClose }: { thread: Thread; span: Span; onClose: () => void }): ReactNode {
  const { usage } = span;
  return (
    <section className="details" aria-label={`Details of ${span.name}`}>
      <header>
        <strong className="clip">{span.name}</strong>
        <StatusPill status={span.status} />
        <span className="totals">
          {isTimed(span) && <span>{new Date(span.start).toLocaleTimeString()}</span>}
          {usage && (
            <span>{`${formatCount(usage.input_tokens)} tokens in, ${formatCount(usage.output_tokens)} out`}</span>
          )}
        </span>
        <span className="spacer" />
        <StepInto span={span} captioned />
        <IconButton icon="close" label="Close details" onClick={onClose} />
      </header>
      <div className="scroll">
        <SpanWrites span={span} />
        {partsOf(thread, span).map(
          ([name, value]) =>
            value !== undefined && (
              <div key={name}>
                <h3>{name}</h3>
                <Value value={value} />
              </div>
            ),
        )}
      </div>
    </section>
  );
}
