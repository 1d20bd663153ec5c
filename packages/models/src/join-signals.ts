import { linkSignal } from "@pawl/base";

const NOTHING = (): void => {};

/** One signal that aborts with any of these. Unlike `AbortSignal.any`, it leaves nothing on a long-lived signal. */
export function joinSignals(signals: (AbortSignal | undefined)[]): { signal?: AbortSignal; release(): void } {
  const first = signals.find(Boolean);
  if (signals.every((signal) => signal === undefined || signal === first)) return { signal: first, release: NOTHING };
  const links = signals.map((signal) => linkSignal(signal));
  return {
    signal: AbortSignal.any(links.map((link) => link.controller.signal)),
    release() {
      for (const link of links) link.unlink();
    },
  };
}
