import { createAsyncContext } from "@pawl/base";
import type { HiddenValues } from "@pawl/graph";

const current = createAsyncContext<{ hidden?: HiddenValues }>();

/** Runs a replay whose report shows placeholders instead of context values, so that the report is safe to share. */
export const withContextHidden = <Result>(replay: () => Result): Result => current.run({}, replay);

/** Gives such a replay the hidden values of the run that it has reached. */
export function noteHidden(hidden: HiddenValues): void {
  const hiding = current.getStore();
  if (hiding !== undefined) hiding.hidden = hidden;
}

/** A text as a report may show it. Call this before the text is cut, as part of a value would not be found. */
export function reportable(text: string): string {
  const hidden = current.getStore()?.hidden;
  if (hidden === undefined || text === "") return text;
  return (JSON.parse(hidden.hide(JSON.stringify(text))) as string).replaceAll("⟦⟧", "⟦");
}
