// npm run simulate -- [--seed N | --seeds N --from N] [--saver memory|sqlite] [--every-save] [--only a,b] [--without a,b]
import { parseArgs } from "node:util";
import * as z from "zod";
import { type Batch, runBatch } from "./batch.ts";
import { HAZARDS } from "./hazards.ts";
import type { Counts } from "./record.ts";
import { describeCounts, describeSeed } from "./report.ts";
import { SAVER_NAMES } from "./storage.ts";

const PROGRESS_EVERY_MS = 10_000;
const SEEDS_LISTED = 10;

const text = { type: "string" } as const;
const { values } = parseArgs({
  options: {
    seed: text,
    seeds: text,
    from: text,
    saver: text,
    only: text,
    without: text,
    "every-save": { type: "boolean" },
  },
});
const whole = z.coerce.number().int().positive();
const hazardsIn = (list: string) => z.array(z.enum(HAZARDS)).parse(list.split(",").filter(Boolean));
const off = hazardsIn(values.without ?? "");
const batch: Batch = {
  from: whole.parse(values.seed ?? values.from ?? 1),
  seeds: values.seed === undefined ? whole.parse(values.seeds ?? 1000) : 1,
  saver: z.enum(SAVER_NAMES).parse(values.saver ?? "memory"),
  hazards: (values.only === undefined ? HAZARDS : hazardsIn(values.only)).filter((hazard) => !off.includes(hazard)),
  everySave: values["every-save"],
};

// No report shows a stack, and every interrupt would capture one.
Error.stackTraceLimit = 0;

const counts: Counts = new Map();
const failures = new Map<string, number[]>();
const startedAt = performance.now();
const cpuAtStart = process.cpuUsage();
let reportAt = startedAt + PROGRESS_EVERY_MS;
let done = 0;
let failed = 0;

function progress(): string {
  const { user, system } = process.cpuUsage(cpuAtStart);
  const each = (ms: number) => (ms / done).toFixed(1);
  const cost = `${each(performance.now() - startedAt)} ms a seed (${each((user + system) / 1000)} ms of CPU)`;
  return `${done} of ${batch.seeds} seeds on ${batch.saver}, ${failed} failed, ${cost}`;
}

for await (const result of runBatch(batch, counts)) {
  done++;
  const rule = result.violation?.rule;
  if (batch.seeds === 1 || (rule && !failures.has(rule))) console.log(`${describeSeed(result, batch)}\n`);
  if (rule) {
    failed++;
    if (!failures.has(rule)) failures.set(rule, []);
    failures.get(rule)?.push(result.seed);
  }
  if (performance.now() < reportAt) continue;
  reportAt = performance.now() + PROGRESS_EVERY_MS;
  console.log(progress());
}

if (batch.seeds > 1) {
  console.log(describeCounts(counts));
  for (const [rule, seeds] of failures) {
    console.log(`${rule} was broken by ${seeds.length} seeds: ${seeds.slice(0, SEEDS_LISTED).join(", ")}`);
  }
  console.log(progress());
}
process.exitCode = failed > 0 ? 1 : 0;
