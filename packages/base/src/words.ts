// Stores keep these words in their indexes, so a change to the rules is a change of the storage format.

/** Scripts that are written without spaces. */
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;

/** `Intl.Segmenter` takes quadratic time on Node 20, so it is given this many characters at once. */
const WINDOW = 256;

/** The words that start in the last characters of a window may go on after it, so they are left to the next. */
const OVERLAP = 32;

/** Built on first use, to keep Unicode tables out of the import. */
let tools: ReturnType<typeof makeTools> | undefined;

function makeTools(): { run: RegExp; ignored: RegExp; segmenter: Intl.Segmenter } {
  const runOf = (letters: string): string => String.raw`[${letters}][[${letters}]\p{M}]{0,9999}`;
  const runs = [
    String.raw`\p{L}&&${UNSPACED}`,
    String.raw`\p{sc=Hangul}`,
    String.raw`[\p{L}\p{N}]--[\p{L}&&${UNSPACED}]--\p{sc=Hangul}`,
  ].map(runOf);
  // Accents, the optional vowels of Hebrew and Arabic, the nukta, and what is invisible. Other marks tell words apart.
  const accents = String.raw`[\p{M}&&[\u0300-\u036f\u0591-\u05c7\u0610-\u06ed\u093c]]\u0640`;
  return {
    run: new RegExp(`(${runs[0]})|${runs[1]}|${runs[2]}`, "gv"),
    ignored: new RegExp(String.raw`[${accents}[\p{Default_Ignorable_Code_Point}--\u200b]]`, "gv"),
    // With a fixed locale, every machine splits alike.
    segmenter: new Intl.Segmenter("en", { granularity: "word" }),
  };
}

/** Letters that Unicode does not decompose, and the Thai and Lao vowels that the segmenter needs whole. */
const SPELLINGS: Record<string, string> = {
  ς: "σ",
  ø: "o",
  ł: "l",
  đ: "d",
  æ: "ae",
  œ: "oe",
  ى: "ي",
  ٱ: "ا",
  "\u0e4d\u0e32": "\u0e33",
  "\u0ecd\u0eb2": "\u0eb3",
};
const RESPELLED = new RegExp(Object.keys(SPELLINGS).join("|"), "g");

/** Limits runs of combining marks to 30, because normalizing sorts them in quadratic time. No real word has more. */
const PILED_MARKS = /([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]{1,9999}/gu;

/** Going through upper case makes `ß` into `ss`, and the Turkish `ı` into `i`. */
function fold(text: string, ignored: RegExp): string {
  if (!/[^\0-\x7f]/.test(text)) return text.toLowerCase();
  const plain = text.replace(PILED_MARKS, "$1 ").normalize("NFKD").replace(ignored, "");
  const lower = plain.toLowerCase().toUpperCase().toLowerCase().normalize("NFC");
  return lower.replace(RESPELLED, (letter) => SPELLINGS[letter] as string);
}

function* segmentsOf(run: string, segmenter: Intl.Segmenter): Generator<string> {
  for (let start = 0; start < run.length; ) {
    const isLast = start + WINDOW >= run.length;
    for (const { segment, index } of segmenter.segment(run.slice(start, start + WINDOW))) {
      if (!isLast && index > 0 && index + segment.length > WINDOW - OVERLAP) break;
      start += segment.length;
      if (segment.isWellFormed()) yield segment;
    }
  }
}

/** The Arabic article, with the conjunction and preposition that are written onto it. */
const ARTICLE = /^[وف]?(?:[بك]?ال|لل)(?=...)/;

/**
 * The words of a text, in lower case and without accents. Spaces and punctuation end a word, and `Intl.Segmenter`
 * divides the scripts that have none.
 */
export function splitWords(text: string): string[] {
  tools ??= makeTools();
  const words: string[] = [];
  for (const [run, unspaced] of fold(text, tools.ignored).matchAll(tools.run)) {
    if (!unspaced) words.push(run.replace(ARTICLE, ""));
    else for (const word of segmentsOf(run, tools.segmenter)) words.push(word);
  }
  return words;
}

const HAN = /\p{sc=Han}/u;
const HANGUL = /^[가-힣]{1,8}/;

/**
 * A word and the shorter forms under which it is indexed. Korean attaches particles, so prefixes are indexed: 서울 for
 * 서울에. Chinese and Japanese form compounds, so their parts are indexed: 北京 for 北京市.
 */
export function wordForms(word: string): string[] {
  const forms = [word];
  const syllables = HANGUL.exec(word)?.[0];
  if (syllables) {
    for (let end = 1; end <= Math.min(syllables.length, word.length - 1); end++) forms.push(word.slice(0, end));
  } else if (HAN.test(word)) {
    const letters = [...word];
    for (let size = 1; size < Math.min(letters.length, 4); size++) {
      for (let at = 0; at + size <= letters.length; at++) forms.push(letters.slice(at, at + size).join(""));
    }
  }
  return forms;
}

/** A common Korean particle after two syllables or more. After one, it is too often a part of the word. */
const PARTICLE = /(?<=[가-힣]{2})(?:(?:에서|에게|한테|으로|부터|까지|[에로와과])[는도]?|[은는이가을를의도만])$/;

/** The distinct words to look for among `wordForms`. A Korean word is also looked for without its particle. */
export function queryWords(query: string): string[] {
  return [...new Set(splitWords(query).flatMap((word) => [word, word.replace(PARTICLE, "")]))];
}
