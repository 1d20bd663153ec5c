/**
 * Maps lists that mostly repeat the one before, as a conversation does from one model call to the next. An item that
 * is where it was in the last list keeps its result.
 */
export function listMapper<Item, Result>(map: (item: Item) => Result): (items: readonly Item[]) => Result[] {
  let [lastItems, lastResults]: [readonly Item[], Result[]] = [[], []];
  return (items) => {
    lastResults = items.map((item, at) =>
      at < lastItems.length && lastItems[at] === item ? (lastResults[at] as Result) : map(item),
    );
    lastItems = items;
    return lastResults;
  };
}
