import { useEffectEvent, useLayoutEffect } from "react";

/** Runs a handler for each listed key, unless the person is typing or a dialog is open. */
export function useKeys(handlers: Record<string, (() => void) | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const field = (event.target as Element).closest<HTMLElement>("input:not([type=range]), textarea, select");
    if (field !== null) {
      if (event.key === "Escape") field.blur();
      return;
    }
    const handler = handlers[event.key];
    if (handler === undefined) return;
    event.preventDefault();
    handler();
  });
  // Before the paint, so that a key works as soon as its control can be seen.
  useLayoutEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
