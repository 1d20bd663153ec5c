import type { ReactNode } from "react";
import type { SpanStatus } from "../model/thread.ts";
import { Icon, type IconName } from "./icon.tsx";

const LOOKS: Record<SpanStatus, [IconName, string]> = {
  running: ["spinner", "Running"],
  done: ["check", "Finished"],
  failed: ["alert", "Failed"],
  waiting: ["pause", "Waiting"],
  paused: ["pause", "Paused"],
  stopped: ["stop", "Stopped"],
};

/** A status as a word. */
export const statusName = (status: SpanStatus): string => LOOKS[status][1];

/** A status as a coloured icon, so that colour is never the only sign. */
export function StatusIcon({ status }: { status: SpanStatus | undefined }): ReactNode {
  return (
    <span className="status-icon" data-status={status} role="img" aria-label={status ? statusName(status) : "Not run"}>
      <Icon name={status ? LOOKS[status][0] : "idle"} />
    </span>
  );
}

/** A status as an icon and a word. */
export function StatusPill({ status }: { status: SpanStatus }): ReactNode {
  return (
    <span className="pill" data-status={status} role="status">
      <Icon name={LOOKS[status][0]} />
      {statusName(status)}
    </span>
  );
}
