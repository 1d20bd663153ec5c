import type { TestProjectConfiguration } from "vitest/config";
import { findChromium, NO_CHROMIUM } from "./browser/chromium.ts";

const browserless = findChromium() === undefined && process.env.PAWL_REQUIRE_BROWSER !== "1";
// Vitest loads this file once for each project, and one notice is enough.
if (browserless && !process.env.PAWL_BROWSER_NOTICE) {
  process.env.PAWL_BROWSER_NOTICE = "given";
  console.warn(`The viewer's browser tests will not run. ${NO_CHROMIUM}`);
}

const BROWSER = ["tests/browser/**/*.test.ts"];

/** React front ends on a simulated page, against a server. */
const FRONT_ENDS = [
  "tests/front-ends/{assistant-ui,langchain-react,waiting}.test.ts",
  "tests/server/{use-chat,use-stream}.test.ts",
];

/** Long random runs, every feature with every provider, and processes that are killed or cut off from their database. */
const SOAK = [
  "tests/{cluster,crashes,parity,simulation}/**/*.test.ts",
  "tests/{server/restart,deploys/rolling,threads/refund-example,waiting/kills}.test.ts",
  "tests/{replay/random-programs,import/random,providers/matrix}.test.ts",
];

/** Whole programs and the `pawl` command, run as a user who has installed the package runs them. */
const INSTALLED = [
  "tests/cli/**/*.test.ts",
  "tests/{bundle,examples,deploys/check,import/command,migration/programs}.test.ts",
];

const LONG = [...SOAK, ...INSTALLED];

/** Files that change their process for good, as with a global `window` or tracer, and so need one of their own. */
const ISOLATED = [
  "tests/tracers/**/*.test.ts",
  "tests/docs.test.ts",
  "packages/{otel/src/listener,graph/src/drawing/drawable-graph,trace/src/path}.test.ts",
];

function project(name: string, include: string[], exclude: string[], isolate: boolean): TestProjectConfiguration {
  return { extends: true, test: { name, include, exclude: ["**/node_modules/**", ...exclude], isolate } };
}

/** `npm test` runs the first two, and `npm run test:long` the others. */
export const projects: TestProjectConfiguration[] = [
  // Files share a process, so that Pawl, its peers and PGlite are loaded and compiled once for each worker.
  project(
    "main",
    ["{packages,apps,tests}/**/*.test.{ts,tsx}"],
    [...ISOLATED, ...LONG, ...FRONT_ENDS, ...BROWSER],
    false,
  ),
  project("main-isolated", ISOLATED, [], true),
  project("long-shared", LONG, [], false),
  project("long-pages", [...FRONT_ENDS, ...(browserless ? [] : BROWSER)], [], true),
];
