import { readdirSync } from "node:fs";
import type { TestProjectConfiguration } from "vitest/config";

const inside = (parent: string): string[] =>
  readdirSync(new URL(parent, import.meta.url)).map((name) => `${parent}/${name}`);

/** One test project for each workspace folder, named after it. */
export const projects: TestProjectConfiguration[] = [...inside("packages"), ...inside("apps"), "tests"].map(
  (folder) => ({
    extends: true,
    test: { name: folder.slice(folder.indexOf("/") + 1), include: [`${folder}/**/*.test.{ts,tsx}`] },
  }),
);
