import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { projects } from "./vitest.workspace.ts";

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
    testTimeout: 60_000,
    hookTimeout: 60_000,
    env: { LANGSMITH_TRACING: "false", LANGCHAIN_TRACING_V2: "false" },
  },
});
