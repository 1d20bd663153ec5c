import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** The path of a copy of a file in this folder, which lasts for this test. */
export function copyOf(file: string): string {
  const folder = mkdtempSync(join(tmpdir(), "pawl-format-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  copyFileSync(new URL(file, import.meta.url), join(folder, file));
  return join(folder, file);
}
