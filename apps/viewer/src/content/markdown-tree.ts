import MarkdownIt, { type Token } from "markdown-it";

/** A token, with what lies between it and the token that closes it. */
export interface Branch {
  token: Token;
  children: Branch[];
}

const MAX_DEPTH = 40;
const MAX_TOKENS = 40_000;

/** Whether an address may be a link. Any other could run code, or reach the page's own server. */
export const isSafeLink = (url: string): boolean => /^(https?:\/\/|mailto:)/i.test(url);

/** Whether an address holds its image, so that showing it asks for nothing. */
export const isImageData = (url: string): boolean => /^data:image\//i.test(url);

let parser: InstanceType<typeof MarkdownIt> | undefined;

function tokensOf(text: string): Token[] {
  if (parser === undefined) {
    // The parser silently drops deeper content, so our limit must be lower than its own.
    parser = new MarkdownIt({ html: false, linkify: true, breaks: true, maxNesting: MAX_DEPTH + 2 });
    // Do not turn a file name such as main.py into a link.
    parser.linkify.set({ fuzzyLink: false });
    parser.validateLink = (url) => isSafeLink(url) || isImageData(url);
  }
  return parser.parse(text, {}).flatMap((token) => (token.type === "inline" ? (token.children ?? []) : token));
}

/** Markdown as a tree. Undefined if it nests too deep, or has too many parts, to draw quickly. */
export function parseMarkdown(text: string): Branch[] | undefined {
  const tokens = tokensOf(text);
  if (tokens.length > MAX_TOKENS) return undefined;
  const open: Branch[][] = [[]];
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    const branch: Branch = { token, children: [] };
    open.at(-1)?.push(branch);
    if (token.nesting > 0 && open.push(branch.children) > MAX_DEPTH) return undefined;
  }
  return open[0];
}
