import { stripVTControlCharacters, styleText } from "node:util";

/** Control characters, which start every escape code, and the marks that reorder text. */
const CONTROLS = /[\p{Cc}\p{Bidi_Control}]/gu;

/** Text that a terminal shows rather than obeys. Only the characters in `keep` are let through. */
function inert(text: string, keep = ""): string {
  return stripVTControlCharacters(text).replace(CONTROLS, (control) =>
    keep.includes(control) ? control : /\s/.test(control) ? " " : "",
  );
}

const LABEL_WIDTH = 11;
const INDENT = " ".repeat(LABEL_WIDTH);

/** Prints a run's steps as a label and its text. No text that it is given can control the terminal. */
export class Terminal {
  readonly #out: NodeJS.WriteStream;
  #midLine = false;

  constructor(out: NodeJS.WriteStream) {
    this.#out = out;
  }

  heading(text: string): void {
    this.endLine();
    this.#out.write(`\n${this.#styled("bold", inert(text))}\n`);
  }

  /** Prints whole lines, with the label beside the first. */
  step(label: string, ...lines: string[]): void {
    this.endLine();
    this.#out.write(`${this.#label(label)}${lines.map((line) => inert(line)).join(`\n${INDENT}`)}\n`);
  }

  /** Prints the next piece of a text that is still arriving. */
  piece(label: string, text: string): void {
    if (text === "") return;
    this.#out.write((this.#midLine ? "" : this.#label(label)) + inert(text, "\n").replaceAll("\n", `\n${INDENT}`));
    this.#midLine = true;
  }

  endLine(): void {
    if (this.#midLine) this.#out.write("\n");
    this.#midLine = false;
  }

  #label(label: string): string {
    return this.#styled("cyan", label.padEnd(LABEL_WIDTH));
  }

  #styled(style: "bold" | "cyan", text: string): string {
    return this.#out.isTTY && this.#out.hasColors() ? styleText(style, text) : text;
  }
}
