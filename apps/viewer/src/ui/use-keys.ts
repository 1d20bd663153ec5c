import { useEffectEvent, useLayoutEffect } from "react";

/** After this long without a key, a person who has sent their text has stopped typing. */
const PAUSE_MS = 1500;

const FIELDS = "input:not([type=range]), textarea, select";

/** The field that got the last key, when, and whether that key may have sent it. */
let typing: { field: Element; time: number; sent: boolean } | undefined;

/**
 * Whether a letter was meant for a field that the page removed or locked while the user was typing. In the middle of
 * a text they may think for any time, so only a click, Escape or Tab ends that.
 */
function isStray({ key, timeStamp }: KeyboardEvent): boolean {
  if (typing === undefined || key.length > 1 || (typing.sent && timeStamp - typing.time > PAUSE_MS)) return false;
  if (typing.field.isConnected && !typing.field.matches(":disabled")) return false;
  typing.time = timeStamp;
  return true;
}

function stopTyping(): void {
  typing = undefined;
}

/** Runs a handler for each listed key, unless the person is typing or a dialog is open. */
export function useKeys(handlers: Record<string, (() => void) | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const field = (event.target as Element).closest<HTMLElement>(FIELDS);
    if (event.key === "Escape" || event.key === "Tab") stopTyping();
    else if (field !== null) typing = { field, time: event.timeStamp, sent: event.key === "Enter" };
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (field !== null) {
      if (event.key === "Escape") field.blur();
      return;
    }
    const handler = handlers[event.key];
    if (isStray(event) || handler === undefined) return;
    event.preventDefault();
    handler();
  });
  // Before the paint, so that a key works as soon as its control can be seen.
  useLayoutEffect(() => {
    addEventListener("keydown", onKey);
    // The same listener is added only once, and serves every caller for as long as the page lasts.
    addEventListener("pointerdown", stopTyping);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
