import { useEffect, useState } from "react";
import { type Interrupt, interruptsOf } from "../model/steps.ts";
import type { Thread } from "../model/thread.ts";
import type { RunRecord } from "../server/resources.ts";
import { decisionsOn } from "./decided.ts";

/** How long the buttons stay locked, so that a click meant for a closed interrupt does not answer the next one. */
const SETTLE_MS = 1000;

/** The interrupts that something else last closed while this page showed them. */
export interface Closed {
  /** What became of them, if that is known. */
  text: string | undefined;
  /** Whether that was a moment ago, so that a click may still be meant for them. */
  justNow: boolean;
  dismiss: () => void;
}

interface Gone {
  interrupts: Interrupt[];
  at: number;
}

function closingReason({ interrupts, at }: Gone, runs: readonly RunRecord[]): string | undefined {
  const late = interrupts.find(({ deadline }) => deadline !== undefined && Date.parse(deadline) <= at);
  const timedOut = late && `The deadline passed, so the interrupt from ${late.node} took its default answer.`;
  return decisionsOn(runs, interrupts) ?? timedOut;
}

/** Notices when a deadline, another page or a program closes an interrupt. `own` are those that this page has answered. */
export function useClosed(thread: Thread, runs: readonly RunRecord[], own: readonly Interrupt[]): Closed {
  const open = thread.head?.children.length === 0 ? interruptsOf(thread.head) : [];
  const [shown, setShown] = useState(open);
  const [gone, setGone] = useState<Gone>();
  const [settled, setSettled] = useState<Gone>();
  if (open.length !== shown.length || open.some(({ id }, index) => id !== shown[index]?.id)) {
    const others = new Set([...open, ...own].map(({ id }) => id));
    const interrupts = shown.filter(({ id }) => !others.has(id));
    setShown(open);
    if (interrupts.length > 0) setGone({ interrupts, at: Date.now() });
  }
  useEffect(() => {
    const timer = setTimeout(() => setSettled(gone), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [gone]);
  // A node that starts again for one answer raises its other interrupts again.
  const ids = new Set(open.map(({ id }) => id));
  const interrupts = gone?.interrupts.filter(({ id }) => !ids.has(id)) ?? [];
  const justNow = interrupts.length > 0 && gone !== settled;
  return { text: gone && closingReason({ ...gone, interrupts }, runs), justNow, dismiss: () => setGone(undefined) };
}
