import { useState } from "react";
import { type Arrangement, type Filter, NO_FILTER, type Order, type TreeRow } from "./arrange.ts";

/** An arrangement, with the ways to change it. */
export interface Arranging extends Arrangement {
  setOrder: (order: Order) => void;
  setFilter: (filter: Filter) => void;
  /** Whether rows are collapsed unless the reader has opened them. That holds for rows yet to come too. */
  collapsed: boolean;
  toggleAll: () => void;
  toggle: (rows: TreeRow[]) => void;
}

/** Keeps how the timeline is sorted, filtered and collapsed. */
export function useArrangement(): Arranging {
  const [order, setOrder] = useState<Order>("start");
  const [filter, setFilter] = useState(NO_FILTER);
  const [{ collapsed, except }, setFolds] = useState({ collapsed: false, except: new Set<string>() });
  function toggle(rows: TreeRow[]): void {
    const keys = new Set(except);
    for (const { key } of rows) if (!keys.delete(key)) keys.add(key);
    setFolds({ collapsed, except: keys });
  }
  return {
    order,
    setOrder,
    filter,
    setFilter,
    collapsed,
    toggle,
    toggleAll: () => setFolds({ collapsed: !collapsed, except: new Set() }),
    isOpen: ({ key }) => except.has(key) === collapsed,
  };
}
