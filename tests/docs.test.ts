import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import ts from "typescript";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { root, typeCheck } from "./type-check.ts";

const FENCED = /^ *```(?:ts|typescript)\b(?<flag>.*)\n(?<code>[\s\S]*?)^ *```/gm;

// Inside tests/, so that a sample can import that package's dependencies.
mkdirSync(join(root, "tests/.tmp"), { recursive: true });
const scratch = mkdtempSync(join(root, "tests/.tmp/docs-"));

/** Writes each sample of a page as a module whose line numbers are the page's. */
function extractSamples(page: string): { place: string; file: string; flag: string }[] {
  const text = readFileSync(page, "utf8");
  return [...text.matchAll(FENCED)].map(({ index, groups }) => {
    const line = text.slice(0, index).split("\n").length;
    const file = join(scratch, `${basename(page)}.${line}.ts`);
    writeFileSync(file, "\n".repeat(line) + groups?.code);
    return { place: `${relative(root, page)}:${line}`, file, flag: groups?.flag?.trim() ?? "" };
  });
}

const samples = ts.sys.readDirectory(root, [".md"], [], ["README.md", "docs/*.md"]).flatMap(extractSamples);
const errorsOf = typeCheck(samples.map(({ file }) => file));

beforeAll(() => {
  // Files that a sample writes are removed with the folder.
  process.chdir(scratch);
  vi.spyOn(console, "log").mockImplementation(() => {});
});

afterAll(() => {
  process.chdir(root);
  rmSync(scratch, { recursive: true });
});

test("the docs have samples, fenced as ts or ts no-run", () => {
  expect(samples).not.toEqual([]);
  expect(samples.filter(({ flag }) => flag !== "" && flag !== "no-run")).toEqual([]);
});

for (const { place, file, flag } of samples) {
  describe(`the sample at ${place}`, () => {
    test("compiles", () => expect(errorsOf(file)).toBe(""));
    if (flag !== "no-run") test("runs to its end", () => import(file));
  });
}
