// Vitest runs this before each test file, also in a process that has run others.
import { afterAll, vi } from "vitest";
import { runFileCleanups } from "./after-file.ts";

afterAll(async () => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals();
  await runFileCleanups();
});
