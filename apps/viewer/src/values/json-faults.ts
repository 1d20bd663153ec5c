import { type JSONPath, printParseErrorCode, visit } from "jsonc-parser";
import { roundingOf } from "./numbers.ts";

const SYNTAX: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'text needs double quotes (")',
  InvalidNumberFormat: "a number is written wrongly",
  PropertyNameExpected: "a key in double quotes is missing",
  ValueExpected: "a value is missing",
  ColonExpected: "a colon is missing",
  CommaExpected: "a comma is missing",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  EndOfFileExpected: "there is more after the end",
  InvalidCommentToken: "comments are not allowed",
  UnexpectedEndOfString: "a closing quote is missing",
  InvalidEscapeCharacter: "a backslash must be doubled",
};

/** A path into a value as a person writes it, such as `items[0].id`. */
const pathText = (path: readonly (string | number)[]): string =>
  path.map((step, index) => (typeof step === "number" ? `[${step}]` : index > 0 ? `.${step}` : step)).join("");

function syntaxFault(code: number, found: string, following: string): string {
  if (/[“”„‘’]/.test(found)) return 'curly quotes must be straight ones (")';
  if (found.includes("\u00a0")) return "a no-break space must be an ordinary one";
  const name = printParseErrorCode(code);
  if (name === "PropertyNameExpected" && /^\d/.test(following)) return "decimals need a point, not a comma";
  return SYNTAX[name] ?? "a character is not allowed";
}

/**
 * The first thing that keeps JSON from being read as it was typed, in words that follow the field's name. That includes
 * what `JSON.parse` passes over in silence: a repeated key, and a number that it would round.
 */
export function faultIn(text: string): string | undefined {
  let fault: string | undefined;
  const keys: Set<string>[] = [];
  const at = (path: JSONPath): string => (path.length > 0 ? ` at ${pathText(path)}` : "");
  visit(
    text,
    {
      onObjectBegin: () => void keys.push(new Set()),
      onObjectEnd: () => void keys.pop(),
      onObjectProperty(key, _offset, _length, _line, _column, path) {
        if (keys.at(-1)?.has(key)) fault ??= `has the key ${JSON.stringify(key)} twice${at(path())}.`;
        keys.at(-1)?.add(key);
      },
      onLiteralValue(value, offset, length, _line, _column, path) {
        const rounding = typeof value === "number" && roundingOf(text.slice(offset, offset + length));
        if (rounding)
          fault ??= `has a number that cannot be kept${at(path())}: ${rounding}. In quotes it is kept as text.`;
      },
      onError(code, offset, length, line, column) {
        const why = syntaxFault(code, text.slice(offset, offset + length), text.slice(offset, offset + 1));
        fault ??= `is not valid JSON: ${why} (line ${line + 1}, column ${column + 1}).`;
      },
    },
    { disallowComments: true },
  );
  return fault;
}
