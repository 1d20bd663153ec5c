import { createAsyncContext } from "@pawl/base";
import type { HiddenValues } from "@pawl/graph";

const current = createAsyncContext<{ hidden?: HiddenValues }>();

/** Makes a replay whose differences have placeholders for the context's values, so that its report may leave the process. */
export const withContextHidden = <Result>(replay: () => Result): Result => current.run({}, replay);

/** Gives such a replay the values of the run that it has come to. */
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
