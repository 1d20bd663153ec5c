import type { CSSProperties, ReactNode } from "react";
import type { TimelineRow } from "../model/timeline.ts";
import { formatCount, formatDuration } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { StatusIcon } from "../ui/status.tsx";

interface SpanRowProps {
  row: TimelineRow;
  /** The time that the whole lane stands for. */
  duration: number;
  /** The places on the branch of the row's step and of the scrubber. */
  number: number;
  current: number;
  selected: boolean;
  onClick: () => void;
}

/** A task or call: its name, its bar with the waits between attempts cut out, and its cost. */
export function SpanRow({ row, duration, number, current, selected, onClick }: SpanRowProps): ReactNode {
  const { span, depth, first, start, end } = row;
  const { kind, status, usage, retries } = span;
  const percent = (ms: number): string => `${(ms / Math.max(duration, 1)) * 100}%`;
  const bar = (from: number, length: number): CSSProperties => ({ left: percent(from), width: percent(length) });
  return (
    <button
      type="button"
      className="span-row"
      data-kind={kind}
      data-outcome={status}
      data-place={number < current ? "behind" : number > current ? "ahead" : "here"}
      data-first={first}
      aria-pressed={selected}
      onClick={onClick}
    >
      <span className="span-step">{first && number}</span>
      <span className="span-name" style={{ paddingLeft: Math.min(depth, 6) * 14 }}>
        {kind === "task" || status !== "done" ? <StatusIcon status={status} /> : <Icon name={kind} />}
        <span className="clip" title={span.name}>
          {span.name}
        </span>
        {retries.length > 0 && (
          <span className="retries" title="Retries">
            <Icon name="retry" />
            {retries.length}
          </span>
        )}
      </span>
      <span className="span-lane">
        <i className="span-bar" style={bar(start, end - start)} />
        {retries.slice(0, 20).map(({ time, delayMs }) => {
          const from = start + time - span.start;
          return <i key={time} className="span-wait" style={bar(from, Math.min(delayMs, end - from))} />;
        })}
      </span>
      <small>{usage && `${formatCount(usage.input_tokens + usage.output_tokens)} tok`}</small>
      <small>{formatDuration(end - start)}</small>
    </button>
  );
}
