import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { projects } from "./tests/projects.ts";

const root = fileURLToPath(new URL(".", import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^pawl$/, replacement: `${root}src/index.ts` },
      { find: /^@pawl\/(?!model-server)([^/]+)$/, replacement: `${root}packages/$1/src/index.ts` },
      { find: /^pawl\/(.+)$/, replacement: `${root}src/$1.ts` },
    ],
  },
  test: {
    projects,
    globalSetup: `${root}tests/global-setup.ts`,
    setupFiles: [`${root}tests/setup.ts`],
    // More workers than cores, as the tests that start servers spend much of their time waiting.
    maxWorkers: availableParallelism() + 1,
    // Node's default of 16 MB makes a process with so much loaded collect garbage too often.
    execArgv: ["--max-semi-space-size=64"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    env: { LANGSMITH_TRACING: "false", LANGCHAIN_TRACING_V2: "false" },
  },
});
