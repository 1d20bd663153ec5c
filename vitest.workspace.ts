import { readdirSync } from "node:fs";
import type { TestProjectConfiguration } from "vitest/config";
import { findChromium, NO_CHROMIUM } from "./tests/browser/chromium.ts";

const browserless = findChromium() === undefined && process.env.PAWL_REQUIRE_BROWSER !== "1";
// Vitest loads this file once for each project, and one notice is enough.
if (browserless && !process.env.PAWL_BROWSER_NOTICE) {
  process.env.PAWL_BROWSER_NOTICE = "given";
  console.warn(`The viewer's browser tests will not run. ${NO_CHROMIUM}`);
}

const inside = (parent: string): string[] =>
  readdirSync(new URL(parent, import.meta.url)).map((name) => `${parent}/${name}`);

/** One test project for each workspace folder, named after it. */
export const projects: TestProjectConfiguration[] = [...inside("packages"), ...inside("apps"), "tests"].map(
  (folder) => ({
    extends: true,
    test: {
      name: folder.slice(folder.indexOf("/") + 1),
      include: [`${folder}/**/*.test.{ts,tsx}`],
      exclude: ["**/node_modules/**", ...(browserless ? ["tests/browser/**"] : [])],
    },
  }),
);
