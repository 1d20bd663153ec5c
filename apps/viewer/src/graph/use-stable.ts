import { useRef } from "react";

/**
 * Keeps the earlier object for each item whose signature has not changed, so that React Flow, which compares by
 * identity, draws only what a step changed.
 */
export function useStable<Item extends { id: string }>(items: Item[], signatureOf: (item: Item) => unknown[]): Item[] {
  const known = useRef({ list: [] as Item[], byId: new Map<string, Item>() });
  const isSame = (a: unknown[], b: unknown[]): boolean => a.every((part, index) => part === b[index]);
  const list = items.map((item) => {
    const earlier = known.current.byId.get(item.id);
    return earlier !== undefined && isSame(signatureOf(earlier), signatureOf(item)) ? earlier : item;
  });
  if (list.length !== known.current.list.length || !isSame(list, known.current.list)) {
    known.current = { list, byId: new Map(list.map((item) => [item.id, item])) };
  }
  return known.current.list;
}
