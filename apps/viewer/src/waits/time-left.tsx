import type { TraceWait } from "@pawl/trace/format";
import { type ReactNode, useSyncExternalStore } from "react";
import { Icon } from "../ui/icon.tsx";

const UNITS = [
  [86_400, "d"],
  [3600, "h"],
  [60, "min"],
  [1, "s"],
] as const;

/** Whole seconds in their two largest units, such as "2 d 3 h". From ten of a unit on, in that unit alone. */
function formatSpan(seconds: number): string {
  const at = UNITS.findIndex(([size]) => seconds >= size);
  const [size, unit] = UNITS.at(at) as (typeof UNITS)[number];
  const whole = Math.floor(seconds / size);
  const [nextSize, nextUnit] = UNITS[at + 1] ?? [];
  const rest = nextSize === undefined || whole >= 10 ? 0 : Math.floor((seconds % size) / nextSize);
  return rest > 0 ? `${whole} ${unit} ${rest} ${nextUnit}` : `${whole} ${unit}`;
}

/** How far off a time is, such as "5 min left" or "due 2 h ago". */
export function timeLeft(until: string, now: number): string {
  const seconds = Math.ceil((Date.parse(until) - now) / 1000);
  if (seconds > 0) return `${formatSpan(seconds)} left`;
  return seconds > -60 ? "due now" : `due ${formatSpan(-seconds)} ago`;
}

/** A time in the reader's own zone. */
export const formatTime = (time: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

function everySecond(tick: () => void): () => void {
  const timer = setInterval(tick, 1000);
  return () => clearInterval(timer);
}

/** Counts down to a time. */
export function TimeLeft({ until }: { until: string }): ReactNode {
  const text = useSyncExternalStore(everySecond, () => timeLeft(until, Math.floor(Date.now() / 1000) * 1000 + 999));
  return (
    <time dateTime={until} title={formatTime(until)}>
      {text}
    </time>
  );
}

/** What is waited for and for how long, in a few words. */
export function WaitLabel({
  wait: { kind, signal, until },
}: {
  wait: Pick<TraceWait, "kind" | "signal" | "until">;
}): ReactNode {
  return (
    <>
      {{ sleep: "Sleeping", signal: `Awaits ${signal}`, deadline: "Asking" }[kind]}
      {until && " · "}
      {until && <TimeLeft until={until} />}
    </>
  );
}

/** The time left until the first of some interrupts takes its default answer. */
export function Deadline({ interrupts }: { interrupts: { deadline?: string }[] }): ReactNode {
  const [until] = interrupts.flatMap(({ deadline }) => deadline ?? []).sort();
  return (
    until && (
      <span className="deadline">
        <Icon name="wait" />
        <TimeLeft until={until} />
      </span>
    )
  );
}
