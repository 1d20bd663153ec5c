const IDENTIFIER = /[\p{Lu}\p{Ll}\p{N}]{1,200}/gu;

/** Within an identifier: `get|HTTP|Status`, `utf|8`. The plural of an acronym, as in `URLs`, stays whole. */
const BOUNDARY = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/u;

/** Writes the parts of each identifier before it: `YouTube` becomes `You Tube YouTube`. */
export function expandIdentifiers(text: string): string {
  return text.replace(IDENTIFIER, (identifier) => {
    const parts = identifier.split(BOUNDARY);
    return parts.length > 1 ? [...parts, identifier].join(" ") : identifier;
  });
}
