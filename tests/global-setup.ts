import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";

/** Gives the whole run one temporary folder, so that what test files share is removed at its end. */
export default function setup(project: TestProject): (() => void) | undefined {
  // Every project runs this too. Nested folders would make the path of Chromium's socket too long.
  if (!project.isRootProject()) return undefined;
  const folder = mkdtempSync(join(tmpdir(), "pawl-"));
  // Database servers that tests start run as another user.
  chmodSync(folder, 0o1777);
  process.env.TMPDIR = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
