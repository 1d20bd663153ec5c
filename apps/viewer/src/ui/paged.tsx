import { type ReactNode, useState } from "react";
import { formatCount } from "./format.ts";

/** The first few items, and a button that shows more. */
export function Paged<Item>(props: {
  items: readonly Item[];
  size?: number;
  children: (item: Item, index: number) => ReactNode;
}): ReactNode {
  const { items, size = 30 } = props;
  const [shown, setShown] = useState(size);
  return (
    <>
      {items.slice(0, shown).map(props.children)}
      {items.length > shown && (
        <button type="button" className="more" onClick={() => setShown(shown * 3)}>
          {formatCount(items.length - shown)} more
        </button>
      )}
    </>
  );
}

/** Text that is cut at `limit` characters until the reader asks for the rest. */
export function LongText({ text, limit }: { text: string; limit: number }): ReactNode {
  const [whole, setWhole] = useState(false);
  if (whole || text.length <= limit) return text;
  return (
    <>
      {text.slice(0, limit)}…{" "}
      <button type="button" className="more" onClick={() => setWhole(true)}>
        Show all {formatCount(text.length)} characters
      </button>
    </>
  );
}
