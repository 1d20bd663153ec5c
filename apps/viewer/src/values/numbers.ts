const DECIMAL = /^[+-]?(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;

/** A decimal number's significant digits and their scale, which are the same however it is written. */
function digitsOf(text: string): string | undefined {
  const [, whole, fraction = "", exponent = "0"] = DECIMAL.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const digits = (whole + fraction).replace(/^0+/, "");
  const scale = Number(exponent) - fraction.length + digits.length;
  return digits === "" ? "0" : `${digits.slice(0, digits.search(/[1-9]0*$/) + 1)}e${scale}`;
}

/** Whether text is a number in decimal notation. Unlike `Number`, this takes neither `0x10` nor `Infinity`. */
export const isDecimal = (text: string): boolean => DECIMAL.test(text);

/** Why a decimal number would not arrive as it was typed, or undefined if it would. */
export function roundingOf(text: string): string | undefined {
  const value = Number(text);
  if (!Number.isFinite(value)) return `${text} is too large for a number`;
  return digitsOf(text) === digitsOf(String(value)) ? undefined : `${text} would be rounded to ${value}`;
}
