import { expect, it } from "vitest";
import { foldCase, unfoldedRange } from "./fold-case.ts";

it.each([
  ["Die Maße der Straße", "STRASSE", "Straße"],
  ["İİİ in İstanbul", "istanbul", "İstanbul"],
  ["ο Μα\u0390ου", "ΜΑ\u03aa\u0301ΟΥ", "Μα\u0390ου"],
  ["Ο ΜΑ\u03aa\u0301ΟΥ", "μα\u0390ου", "ΜΑ\u03aa\u0301ΟΥ"],
  ["Maß", "s", "ß"],
])("finds in %s what %s matches, as it was written", (text, query, match) => {
  const wanted = foldCase(query);
  const index = foldCase(text).indexOf(wanted);
  expect(index).not.toBe(-1);
  expect(text.slice(...unfoldedRange(text, index, wanted.length))).toBe(match);
});
