import { defaultRangeExtractor, type Range, useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEventHandler, type ReactNode, useEffect, useLayoutEffect, useRef } from "react";

interface VirtualListProps<Item> {
  label: string;
  items: readonly Item[];
  /** A first guess at a row's height, in pixels. */
  rowHeight: number;
  /** Says that every row has just that height. None is then measured, which would force a layout for each. */
  uniform?: boolean;
  keyOf: (item: Item) => string;
  children: (item: Item, index: number) => ReactNode;
  /** The index of a row to bring into view whenever it changes. */
  reveal?: number;
  /** A new value brings that row into view again. */
  revealAgain?: unknown;
  /** Puts that row in the middle, so that those after it show too. */
  centred?: boolean;
  /** Puts it at the top instead, for a row that may be taller than the list. */
  atTop?: boolean;
  /** Keeps the end in view as the list grows, until the reader scrolls up. A new value returns to the end. */
  follow?: string;
  onKeyDown?: KeyboardEventHandler;
}

const isFar = (index: number, rows: { startIndex: number; endIndex: number }): boolean =>
  index < rows.startIndex - 3 || index > rows.endIndex + 3;

/** A scrolling list that draws only the rows in view. */
export function VirtualList<Item>(props: VirtualListProps<Item>): ReactNode {
  const { items, reveal = -1, revealAgain, centred, atTop, follow, uniform } = props;
  const scroller = useRef<HTMLElement>(null);
  const position = useRef({ follow, atEnd: true, top: 0 });
  const reached = useRef(-1);

  // The rows around a far `reveal` are drawn at once, and not in a second frame after the scroll to them.
  function rangeExtractor(range: Range): number[] {
    const half = Math.ceil((range.endIndex - range.startIndex) / 2);
    if (!uniform || reveal < 0 || reached.current === reveal || !isFar(reveal, range)) {
      reached.current = reveal;
      return defaultRangeExtractor(range);
    }
    const startIndex = Math.max(Math.min(reveal - half, range.count - 1 - 2 * half), 0);
    return defaultRangeExtractor({ ...range, startIndex, endIndex: startIndex + 2 * half });
  }
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => props.rowHeight,
    ...(!uniform && { getItemKey: (index) => props.keyOf(items[index] as Item) }),
    rangeExtractor,
    overscan: 3,
    useFlushSync: false,
  });

  // The list shrinks when a row's details open below it, which may cover that row.
  const height = list.scrollRect?.height;
  useLayoutEffect(() => {
    if (reveal < 0) return;
    const far = list.range !== null && isFar(reveal, list.range);
    list.scrollToIndex(reveal, { align: atTop ? "start" : centred || far ? "center" : "auto" });
  }, [list, reveal, revealAgain, centred, atTop, height]);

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
        {list.getVirtualItems().map(({ index, start, size }) => (
          <li
            key={props.keyOf(items[index] as Item)}
            ref={uniform ? undefined : list.measureElement}
            data-index={index}
            style={uniform ? { top: start, height: size, contain: "strict" } : { transform: `translateY(${start}px)` }}
          >
            {props.children(items[index] as Item, index)}
          </li>
        ))}
      </ul>
    </section>
  );
}
