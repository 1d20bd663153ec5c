import fc from "fast-check";
import { expect, test } from "vitest";
import { joinPieces } from "./request-texts.ts";
import { toPieces } from "./text-pieces.ts";

test("any text comes back from its pieces, none of which holds half a character", () => {
  const paragraph = fc.string({ unit: fc.constantFrom("a", "b", "😀", "😁", "🈀"), maxLength: 60, size: "max" });
  const order = fc.array(fc.nat(4), { maxLength: 8 });
  fc.assert(
    fc.property(fc.array(paragraph, { minLength: 5, maxLength: 5 }), order, order, (paragraphs, ...orders) => {
      const [text = "", base = ""] = orders.map((places) => places.map((at) => paragraphs[at]).join(""));
      const pieces = toPieces(text, base);
      expect(joinPieces(pieces, base)).toBe(text);
      expect(pieces.filter((piece) => typeof piece === "string" && /\p{Surrogate}/u.test(piece))).toEqual([]);
    }),
    { seed: 15, numRuns: 500 },
  );
});

test("a text that changes at both ends and in the middle costs only what is new", () => {
  const lines = Array.from({ length: 400 }, (_, at) => `Note ${at}: ${(at * 7919) ** 2}\n`);
  const base = `At 10:00\n${lines.slice(0, 300).join("")}The end`;
  const text = `At 10:01\n${lines.slice(20, 150).join("")}!${lines.slice(150, 301).join("")}Another end`;
  expect(JSON.stringify(toPieces(text, base)).length).toBeLessThan(120);
});
