import { useEffect, useState } from "react";
import { type Asked, questionsOf } from "../model/steps.ts";
import type { Thread } from "../model/thread.ts";
import type { RunRecord } from "../server/resources.ts";
import { decisionsOn } from "./decided.ts";

/** Long enough for a hand that was on its way to one question's button to stop short of the next one's. */
const SETTLE_MS = 1000;

/** The questions that last closed while the page showed them, without its doing. */
export interface Closed {
  /** What became of them, if that is known. */
  text: string | undefined;
  /** Whether that was a moment ago, so that a click may still be meant for them. */
  justNow: boolean;
  dismiss: () => void;
}

interface Gone {
  questions: Asked[];
  at: number;
}

function fateOf({ questions, at }: Gone, runs: readonly RunRecord[]): string | undefined {
  const late = questions.find(({ deadline }) => deadline !== undefined && Date.parse(deadline) <= at);
  const timedOut = late && `The deadline passed, so the question from ${late.node} took its default answer.`;
  return decisionsOn(runs, questions) ?? timedOut;
}

/** Notices when a deadline, another page or a program closes a question. `own` are those that this page has answered. */
export function useClosed(thread: Thread, runs: readonly RunRecord[], own: readonly Asked[]): Closed {
  const open = thread.head?.children.length === 0 ? questionsOf(thread.head) : [];
  const [shown, setShown] = useState(open);
  const [gone, setGone] = useState<Gone>();
  const [settled, setSettled] = useState<Gone>();
  if (open.length !== shown.length || open.some(({ id }, index) => id !== shown[index]?.id)) {
    const others = new Set([...open, ...own].map(({ id }) => id));
    const questions = shown.filter(({ id }) => !others.has(id));
    setShown(open);
    if (questions.length > 0) setGone({ questions, at: Date.now() });
  }
  useEffect(() => {
    const timer = setTimeout(() => setSettled(gone), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [gone]);
  // A node that starts again for one answer asks its other questions again.
  const ids = new Set(open.map(({ id }) => id));
  const questions = gone?.questions.filter(({ id }) => !ids.has(id)) ?? [];
  const justNow = questions.length > 0 && gone !== settled;
  return { text: gone && fateOf({ ...gone, questions }, runs), justNow, dismiss: () => setGone(undefined) };
}
