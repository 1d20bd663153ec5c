import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { sqlitePath } from "./databases.ts";

/** Runs the program behind `npm run refund`, each time in a new process, on one folder. */
function example() {
  const folder = dirname(sqlitePath());
  const program = ["--import", "tsx", "apps/examples/src/refund/main.ts", "--out", folder];
  const cwd = fileURLToPath(new URL("../..", import.meta.url));
  return {
    refund: (...args: string[]) => spawnSync(process.execPath, [...program, ...args], { cwd, encoding: "utf8" }),
    payments: () => readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".json")),
  };
}

test("the refund example pauses and exits, and pays once when a later process approves", () => {
  const { refund, payments } = example();
  expect(refund().stdout).toMatch(/scripted model.*Refund \$49\.00 for order 1042\?/s);
  expect(payments()).toEqual([]);
  expect(refund("approve").stdout).toContain("Refunded $49.00");
  expect(refund("approve")).toMatchObject({ status: 1, stderr: expect.stringContaining("No refund is waiting") });
  expect(payments()).toHaveLength(1);
});

test("the refund example pays nothing for an unknown word or a rejection", () => {
  const { refund, payments } = example();
  refund();
  expect(refund("aprove")).toMatchObject({ status: 1, stderr: expect.stringContaining("Usage") });
  expect(refund("reject").stdout).toContain("Nothing was paid");
  expect(payments()).toEqual([]);
});
