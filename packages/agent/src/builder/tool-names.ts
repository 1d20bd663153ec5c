/** What fits in a tool's name after `transfer_back_to_`. */
const MAX_SLUG_LENGTH = 47;

/** A name in a form that fits in a tool's name. If it is too long or not ASCII, a hash of it is appended. */
export function slug(name: string): string {
  const lower = name.trim().toLowerCase();
  const ascii = lower.replace(/[^\w-]+/g, "_");
  if (ascii.length <= MAX_SLUG_LENGTH && /^\p{ASCII}*$/u.test(lower)) return ascii;
  const number = [...lower].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) as number)) % 36 ** 7, 0);
  const readable = lower
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .match(/[\w-]+/g) ?? ["agent"];
  return `${readable.join("_").slice(0, MAX_SLUG_LENGTH - 8)}_${number.toString(36)}`;
}

/** An agent's name as the name of a tool. */
export const asToolName = (name: string): string => (/^[\w-]{1,64}$/.test(name) ? name : slug(name));
