import { type RefCallback, useEffect, useState } from "react";
import { useNarrow } from "../ui/use-narrow.ts";

/** How much of a list of calls the reviewer can see. */
export interface AllCallsSeen {
  list: RefCallback<HTMLElement>;
  /** Whether they can judge all calls together: all are in view or, on a wide screen, they have scrolled to the last. */
  whole: boolean;
  /** Set if the reviewer only has to scroll to see the remaining calls. */
  showMore?: () => void;
}

/** Watches the marks `data-first` and `data-last` in a list. `calls` names what the list holds. */
export function useAllCallsSeen(calls: string): AllCallsSeen {
  const [list, setList] = useState<HTMLElement | null>(null);
  const narrow = useNarrow();
  const [seen, setSeen] = useState<string>();
  useEffect(() => {
    if (list === null) return;
    const inView = new Map<Element, boolean>();
    const has = (mark: string): boolean => inView.get(list.querySelector(mark) as Element) ?? false;
    const views = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) inView.set(target, isIntersecting);
        if (narrow) setSeen(has("[data-first]") && has("[data-last]") ? calls : undefined);
        else if (has("[data-last]")) setSeen(calls);
      },
      { root: narrow ? null : list },
    );
    const watch = (): void => {
      for (const mark of list.querySelectorAll("[data-first], [data-last]")) views.observe(mark);
    };
    // A long list gets its last call only when the reviewer asks for more.
    const growth = new MutationObserver(watch);
    growth.observe(list, { childList: true });
    watch();
    return () => {
      views.disconnect();
      growth.disconnect();
    };
  }, [list, narrow, calls]);

  function showMore(): void {
    if (list === null) return;
    if (list.scrollTop + list.clientHeight < list.scrollHeight - 1) list.scrollBy(0, list.clientHeight * 0.8);
    else list.querySelector<HTMLElement>(":scope > .more")?.click();
  }
  const whole = seen === calls;
  return { list: setList, whole, showMore: whole || narrow ? undefined : showMore };
}
