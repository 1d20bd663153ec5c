/** Scripts in which spaces do not mark off a word from the next, or from its particles. */
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const RUN = new RegExp(String.raw`((?:(?=[\p{L}\p{M}])[${UNSPACED}])+)|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+`, "gu");

/** Within an identifier: `get|HTTP|Status`, `utf|8`. The plural of an acronym, as in `URLs`, stays whole. */
const BOUNDARY = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/u;
const ACCENTS = /[\u0300-\u036f]/g;

/** Each character and each pair of neighbours, which finds words without a dictionary. */
function grams(run: string): string[] {
  const characters = [...run];
  return [...characters, ...characters.slice(1).map((character, at) => characters[at] + character)];
}

/** The words of a text or identifier, in lower case and without accents. `YouTube` gives its parts and the whole. */
export function splitWords(text: string): string[] {
  const plain = text.normalize("NFKD").replace(ACCENTS, "").normalize("NFC");
  return [...plain.matchAll(RUN)].flatMap(([run, unspaced]) => {
    if (unspaced) return grams(run);
    const parts = run.split(BOUNDARY);
    return (parts.length > 1 ? [...parts, run] : parts).map((word) => word.toLowerCase());
  });
}
