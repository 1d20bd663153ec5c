import { expect, it } from "vitest";
import { Display } from "./display.ts";

it("shows a state key's list as it would afresh, however the list changes and up to its cap", () => {
  const display = () => new Display({ text: 10, size: 9 }, () => true);
  const [kept, item] = [display(), { n: 1 }];
  const lists = [
    [],
    [item],
    [item, 2],
    [item, 3],
    [3],
    [3, item, item],
    [3, item, item, 4, 5, 6, 7, 8],
    [3, item, item, 9],
  ];
  for (const list of lists) expect(kept.showKey("key", list)).toEqual(display().show(list));
});
