import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import ts from "typescript";
import { afterAll, expect, test } from "vitest";
import { root, typeCheck } from "./type-check.ts";

const files = ts.sys.readDirectory(root, [".ts"], [], ["**/*.test-d.ts"]);

const scratch = mkdtempSync(join(tmpdir(), "pawl-types-"));
const needless = join(scratch, "needless.ts");
writeFileSync(needless, "// @ts-expect-error\nexport const fine: number = 1;\n");
afterAll(() => rmSync(scratch, { recursive: true }));

const errorsOf = typeCheck([...files, needless]);

test("the workspace has type tests", () => {
  expect(files).not.toEqual([]);
});

test("code that compiles where an error is expected fails the check", () => {
  expect(errorsOf(needless)).toContain("Unused '@ts-expect-error' directive");
});

test.for(files.map((file) => relative(root, file)))("%s has exactly the type errors that it expects", (file) => {
  expect(errorsOf(join(root, file))).toBe("");
});
