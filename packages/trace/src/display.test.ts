import { expect, it } from "vitest";
import { DETAIL_CAPS, Display } from "./display.ts";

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

it("leaves out the credentials inside a class instance, and nothing else", () => {
  class Client {
    apiKey = "sk-1";
    options = { headers: { Authorization: "Bearer sk-2", "x-api-key": "sk-3" }, maxTokens: 5, model: "small" };
  }
  const shown = JSON.stringify(new Display(DETAIL_CAPS).show({ client: new Client(), token: "a word" }));
  expect(shown).not.toContain("sk-");
  for (const kept of ['"maxTokens":5', '"model":"small"', '"token":"a word"']) expect(shown).toContain(kept);
});
