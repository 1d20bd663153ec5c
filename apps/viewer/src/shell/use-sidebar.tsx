import { type ReactNode, useEffect, useState } from "react";
import { useKeys } from "../ui/use-keys.ts";
import { useNarrow } from "../ui/use-narrow.ts";
import type { Route } from "./route.ts";

/** Whether the sidebar shows. On a phone it lies over the page, until the reader goes somewhere or taps `backdrop`. */
export function useSidebar(route: Route): { shown: boolean; toggle: () => void; backdrop: ReactNode } {
  const [shown, setShown] = useState(() => innerWidth > 1000);
  const narrow = useNarrow();
  const hide = (): void => setShown(false);
  useEffect(() => {
    if (narrow) setShown(false);
  }, [narrow, route]);
  useKeys({ Escape: narrow && shown ? hide : undefined });
  const backdrop = narrow && shown && (
    <button type="button" className="backdrop" aria-label="Hide the threads" onClick={hide} />
  );
  return { shown, toggle: () => setShown(!shown), backdrop };
}
