import type { Batch } from "./batch.ts";
import { HAZARDS } from "./hazards.ts";
import { SHAPES } from "./program.ts";
import type { Counts } from "./record.ts";
import { RULES } from "./rules.ts";
import type { SeedResult } from "./simulation.ts";

function replayCommand(seed: number, { saver, hazards = HAZARDS, everySave }: Batch): string {
  const off = HAZARDS.filter((hazard) => !hazards.includes(hazard));
  const switches = off.length > hazards.length ? `--only "${hazards}"` : off.length > 0 && `--without ${off}`;
  const flags = [`--seed ${seed}`, saver !== "memory" && `--saver ${saver}`, everySave && "--every-save", switches];
  return `npm run simulate -- ${flags.filter(Boolean).join(" ")}`;
}

/** A seed's program and events, the rule that it broke, and how to run it again. */
export function describeSeed({ seed, program, release, events, violation }: SeedResult, batch: Batch): string {
  return [
    `Seed ${seed}: ${replayCommand(seed, batch)}`,
    `Program (its models are scripted): ${JSON.stringify(program)}`,
    `Release: ${JSON.stringify(release)}`,
    ...events.map((event) => `  ${event}`),
    violation ? `Broken: ${violation.rule}. ${RULES[violation.rule]}\n  ${violation.detail}` : "No rule was broken.",
  ].join("\n");
}

const SECTIONS = {
  Programs: ["workflow", ...SHAPES],
  "Hazards injected": HAZARDS,
  "Expected stops": ["REPLAY_MISMATCH", "UNSTABLE_INTERRUPT"],
  "Checks made": Object.keys(RULES),
};

/** Every count, with those that are zero marked. */
export function describeCounts(counts: Counts): string {
  const line = (name: string) => `  ${name.padEnd(32)}${String(counts.get(name) ?? "never").padStart(10)}`;
  return Object.entries(SECTIONS)
    .flatMap(([title, names]) => [title, ...names.map(line)])
    .join("\n");
}
