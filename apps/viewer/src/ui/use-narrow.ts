import { useSyncExternalStore } from "react";

/** The width of styles/phone.css. */
const narrow = matchMedia("(max-width: 760px)");

function subscribe(notify: () => void): () => void {
  narrow.addEventListener("change", notify);
  return () => narrow.removeEventListener("change", notify);
}

/** Whether the window is as narrow as a phone, where there is room for one pane at a time. */
export const useNarrow = (): boolean => useSyncExternalStore(subscribe, () => narrow.matches);
