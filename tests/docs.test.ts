import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { format } from "node:util";
import ts from "typescript";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { matchesShown } from "./shown-output.ts";
import { root, typeCheck } from "./type-check.ts";

/** A sample, and the `text` block right after it, which shows all that it prints. */
const FENCED =
  /^ *```(?:ts|typescript)\b(?<flag>.*)\n(?<code>[\s\S]*?)^ *```(?:\n\n *```text\n(?<output>[\s\S]*?)^ *```)?/gm;
/** A comment after `console.log` shows what that line prints. */
const SHOWN = /console\.log\(.*\); \/\/ (?<shown>.*)$/;

interface Sample {
  place: string;
  file: string;
  flag: string;
  output: string | undefined;
  comments: { line: number; shown: string }[];
}

// Inside tests/, so that a sample can import that package's dependencies.
mkdirSync(join(root, "tests/.tmp"), { recursive: true });
const scratch = mkdtempSync(join(root, "tests/.tmp/docs-"));

/** Writes each sample of a page as a module whose line numbers are the page's. */
function extractSamples(page: string): Sample[] {
  const text = readFileSync(page, "utf8");
  return [...text.matchAll(FENCED)].map(({ index, groups }) => {
    const start = text.slice(0, index).split("\n").length;
    const lines = ("\n".repeat(start) + groups?.code).split("\n");
    const comments = lines.flatMap((code, at) => {
      const shown = SHOWN.exec(code)?.groups?.shown;
      return shown ? [{ line: at + 1, shown }] : [];
    });
    // Each call gets its line number as `this`, so that its output can be compared with its comment.
    const numbered = lines.map((code, at) => code.replaceAll("console.log(", `console.log.call(${at + 1}, `));
    // A sample that the reader is told to save keeps its name, so that later ones can import it.
    const name = /Save this as `([\w.-]+)`.*\n\n$/.exec(text.slice(0, index))?.[1] ?? `${start}.ts`;
    const file = join(scratch, basename(page), name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, numbered.join("\n"));
    const place = `${relative(root, page)}:${start}`;
    return { place, file, flag: groups?.flag?.trim() ?? "", output: groups?.output, comments };
  });
}

function expectOutput(printed: { text: string }[], shown: string, place: string): void {
  const actual = printed.map(({ text }) => text).join("\n");
  if (!matchesShown(actual, shown)) expect.soft(actual, place).toBe(shown);
}

async function runSample({ file, output, comments }: Sample): Promise<void> {
  const printed: { line: unknown; text: string }[] = [];
  vi.spyOn(console, "log").mockImplementation(function (this: unknown, ...values) {
    printed.push({ line: this, text: format(...values) });
  });
  await import(file);
  if (output !== undefined) expectOutput(printed, output, "the text block");
  for (const { line, shown } of comments) {
    const ofLine = printed.filter((call) => call.line === line);
    expectOutput(ofLine, shown, `line ${line}`);
  }
}

const samples = ts.sys.readDirectory(root, [".md"], [], ["README.md", "docs/*.md"]).flatMap(extractSamples);
const errorsOf = typeCheck(samples.map(({ file }) => file));

beforeAll(() => {
  // Files that a sample writes are removed with the folder.
  process.chdir(scratch);
});

afterAll(() => {
  process.chdir(root);
  rmSync(scratch, { recursive: true });
});

test("the docs have samples, fenced as ts or ts no-run", () => {
  expect(samples).not.toEqual([]);
  expect(samples.filter(({ flag }) => flag !== "" && flag !== "no-run")).toEqual([]);
});

for (const sample of samples) {
  const { place, file, flag } = sample;
  describe(`the sample at ${place}`, () => {
    test("compiles", () => expect(errorsOf(file)).toBe(""));
    if (flag !== "no-run") test("runs to its end, and prints what the page shows", () => runSample(sample));
  });
}
