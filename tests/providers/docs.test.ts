import { readFileSync } from "node:fs";
import { ENDPOINTS, type ModelServer } from "@pawl/model-server";
import { type RealClient, realClients } from "@pawl/model-server/clients.fixture";
import { expect, it } from "vitest";
import type { Feature } from "./cell.ts";
import { GROUPS } from "./features/index.ts";

const page = readFileSync(new URL("../../docs/providers.md", import.meta.url), "utf8");
// No client is called here.
const clients = realClients({ origin: "http://127.0.0.1:9", baseURL: "http://127.0.0.1:9/v1" } as ModelServer);

/** The cells of the table under a heading, without code marks or the line below its head. */
function tableUnder(heading: string): string[][] {
  const section = page.split(/^## /m).find((each) => each.startsWith(`${heading}\n`)) ?? "";
  const lines = section.split("\n").filter((line) => /^\| [^-]/.test(line));
  return lines.map((line) =>
    line
      .replaceAll("`", "")
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}

const runFor = (client: RealClient, features: Feature[]): Feature[] =>
  features.filter(({ appliesTo }) => appliesTo?.(client) !== false);

it("gives the number of checks that run for each client and feature", () => {
  const rows = clients.map((client) => [
    client.name,
    ...Object.values(GROUPS).map((features) => String(runFor(client, features).length)),
  ]);
  expect(tableUnder("Clients and features")).toEqual([["Client", ...Object.keys(GROUPS)], ...rows]);
});

it("lists every check", () => {
  const rows = Object.entries(GROUPS).map(([group, features]) => [group, features.map(({ name }) => name).join("; ")]);
  expect(tableUnder("The checks").slice(1)).toEqual(rows);
});

it("gives the number of rules of each API", () => {
  const counts = tableUnder("The rules").map(([name, count]) => [name, Number(count)]);
  expect(counts.slice(1)).toEqual(
    Object.entries(ENDPOINTS).map(([name, { rules, limit }]) => [name, rules.length + (limit ? 1 : 0)]),
  );
});
