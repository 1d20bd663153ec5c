const oneLine = (text: string): string => text.trim().replace(/\s+/g, " ");

/** Whether output is what the docs show. Line breaks and indentation do not count, and `...` stands for any text. */
export function matchesShown(printed: string, shown: string): boolean {
  const literals = oneLine(shown).split(/ ?\.\.\. ?/);
  const pattern = literals.map((literal) => literal.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join(".+");
  return new RegExp(`^${pattern}$`).test(oneLine(printed));
}
