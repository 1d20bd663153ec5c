import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEventHandler, type ReactNode, useEffect, useLayoutEffect, useRef } from "react";

interface VirtualListProps<Item> {
  label: string;
  items: readonly Item[];
  /** A first guess at a row's height, in pixels. */
  rowHeight: number;
  keyOf: (item: Item) => string;
  children: (item: Item, index: number) => ReactNode;
  /** The index of a row to bring into view whenever it changes. */
  reveal?: number;
  /** A new value brings that row into view again. */
  revealAgain?: unknown;
  /** Puts that row in the middle, so that those after it show too. */
  centred?: boolean;
  /** Keeps the end in view as the list grows, until the reader scrolls up. A new value returns to the end. */
  follow?: string;
  onKeyDown?: KeyboardEventHandler;
}

/** A scrolling list that draws only the rows in view. */
export function VirtualList<Item>(props: VirtualListProps<Item>): ReactNode {
  const { items, reveal = -1, revealAgain, centred, follow } = props;
  const scroller = useRef<HTMLElement>(null);
  const position = useRef({ follow, atEnd: true, top: 0 });
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => props.rowHeight,
    getItemKey: (index) => props.keyOf(items[index] as Item),
    overscan: 6,
    useFlushSync: false,
  });

  // The list shrinks when a row's details open below it, which may cover that row.
  const height = list.scrollRect?.height;
  useLayoutEffect(() => {
    if (reveal >= 0) list.scrollToIndex(reveal, { align: centred ? "center" : "auto" });
  }, [list, reveal, revealAgain, centred, height]);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (follow !== position.current.follow) position.current = { follow, atEnd: true, top: 0 };
    if (element && follow !== undefined && position.current.atEnd) element.scrollTop = element.scrollHeight;
  });

  // A form that grows below the list shrinks it without a render.
  useEffect(() => {
    const element = scroller.current;
    if (element === null) return;
    const observer = new ResizeObserver(() => {
      if (position.current.follow !== undefined && position.current.atEnd) element.scrollTop = element.scrollHeight;
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  function noteScroll({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void {
    const { atEnd, top } = position.current;
    const near = scrollHeight - scrollTop - clientHeight < 24;
    position.current = { follow, atEnd: near || (atEnd && scrollTop >= top), top: scrollTop };
  }

  return (
    <section
      ref={scroller}
      className="virtual"
      aria-label={props.label}
      onKeyDown={props.onKeyDown}
      onScroll={(e) => noteScroll(e.currentTarget)}
    >
      <ul style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ key, index, start }) => (
          <li key={key} ref={list.measureElement} data-index={index} style={{ transform: `translateY(${start}px)` }}>
            {props.children(items[index] as Item, index)}
          </li>
        ))}
      </ul>
    </section>
  );
}
