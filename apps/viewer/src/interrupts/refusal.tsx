import type { TraceError } from "@pawl/trace/format";
import type { ReactNode } from "react";
import { describeRefusal } from "../forms/refusals.ts";
import type { Interrupt } from "../model/steps.ts";
import { Problem } from "../ui/notice.tsx";
import { reviewsIn } from "./approvals.ts";

/**
 * Why the thread's last run was turned down. A refused answer matters only while its interrupt is open: the page that sent
 * one too late says what was decided, and other pages have nothing to mend.
 */
export function Refusal({ error, interrupts }: { error: TraceError | undefined; interrupts: Interrupt[] }): ReactNode {
  if (error === undefined) return null;
  const about = interrupts.find(({ id }) => error.message.includes(`interrupt ${id} is invalid`));
  if (error.name === "InvalidResumeError" && about === undefined) return null;
  const calls = about === undefined ? [] : reviewsIn(about);
  function callName(index: number): string | undefined {
    const name = calls[index]?.name;
    const all = interrupts.flatMap(reviewsIn);
    const place = all.findIndex(({ key }) => key === calls[index]?.key) + 1;
    return all.filter((each) => each.name === name).length > 1 ? `${name} (call ${place})` : name;
  }
  return <Problem error={describeRefusal(error.message, callName)} />;
}
