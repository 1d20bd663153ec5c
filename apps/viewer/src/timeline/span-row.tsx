import type { CSSProperties, ReactNode, Ref } from "react";
import { StepInto } from "../inner/step-into.tsx";
import { editOfSpan } from "../model/edits.ts";
import { isTimed } from "../model/steps.ts";
import { dueOf } from "../model/waits.ts";
import { formatCount, formatDuration } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { StatusIcon } from "../ui/status.tsx";
import { preview } from "../values/json.ts";
import { TimeLeft } from "../waits/time-left.tsx";
import type { TreeRow } from "./arrange.ts";

interface SpanRowProps {
  ref: Ref<HTMLButtonElement> | undefined;
  row: TreeRow;
  /** The time that the whole lane stands for. */
  duration: number;
  /** The places on the branch of the row's step and of the scrubber. */
  number: number;
  current: number;
  selected: boolean;
  /** Whether the rows below it show. Undefined if it has none, or the list is flat. */
  open: boolean | undefined;
  onToggle: () => void;
  onClick: () => void;
  onFocus: () => void;
}

/** What tells a row from others of its name: a Send's input, and its caller if that is not drawn above it. */
function hintOf({ span, group, depth, parent }: TreeRow): string {
  const caller = depth > 0 ? undefined : parent?.group ? parent.parent : parent;
  const input = !group && span.kind === "task" && span.input !== undefined && preview(span.input);
  return [input, caller && `in ${caller.span.name}`].filter(Boolean).join(" ");
}

/** A task, a call or a group of tasks: its name, its bar with the waits between attempts cut out, and its cost. */
export function SpanRow({ ref, row, duration, number, current, selected, open, ...on }: SpanRowProps): ReactNode {
  const { span, depth, first, start, end, status, tokens, group } = row;
  const { kind } = span;
  const retries = group ? [] : span.retries;
  const name = group ? `${span.name} ×${formatCount(row.below.length)}` : span.name;
  const hint = hintOf(row);
  const timed = (group ? row.below : [row]).every((each) => isTimed(each.span));
  const due = group ? undefined : dueOf(span);
  const percent = (ms: number): string => `${(ms / Math.max(duration, 1)) * 100}%`;
  const bar = (from: number, length: number): CSSProperties => ({ left: percent(from), width: percent(length) });
  return (
    <div className="span-line" style={{ "--depth": Math.min(depth, 6) } as CSSProperties}>
      <button
        ref={ref}
        type="button"
        className="span-row"
        data-kind={kind}
        data-outcome={status}
        data-place={number < current ? "behind" : number > current ? "ahead" : "here"}
        data-first={first}
        aria-pressed={group ? undefined : selected}
        aria-expanded={group ? open : undefined}
        onFocus={(event) => event.target.matches(":focus-visible") && on.onFocus()}
        onClick={group ? on.onToggle : on.onClick}
      >
        <span className="span-step">{first && number}</span>
        <span className="span-name" title={`${name} ${hint}`.trim()}>
          {kind === "task" || status !== "done" ? <StatusIcon status={status} /> : <Icon name={kind} />}
          <span className="clip">{name}</span>
          {!group && editOfSpan(span) && <span className="tag">edited</span>}
          {retries.length > 0 && (
            <span className="retries" title="Retries">
              <Icon name="retry" />
              {retries.length}
            </span>
          )}
          {due && (
            <small className="clip">
              <TimeLeft until={due} />
            </small>
          )}
          {hint && <small className="clip">{hint}</small>}
        </span>
        <span className="span-lane">
          {timed && <i className="span-bar" style={bar(start, end - start)} />}
          {retries.slice(0, 20).map(({ time, delayMs }) => {
            const from = start + time - span.start;
            return <i key={time} className="span-wait" style={bar(from, Math.min(delayMs, end - from))} />;
          })}
        </span>
        <small>{tokens > 0 && `${formatCount(tokens)} tok`}</small>
        <small>{timed && formatDuration(end - start)}</small>
      </button>
      {!group && <StepInto span={span} />}
      {open !== undefined && (
        <button
          type="button"
          className="span-toggle"
          aria-label={open ? "Collapse" : "Expand"}
          aria-expanded={open}
          onClick={on.onToggle}
        >
          <Icon name={open ? "down" : "right"} />
        </button>
      )}
    </div>
  );
}
