// Measures one side of one case, alone in this process, and prints a Sample as JSON.
import assert from "node:assert/strict";
import { loadCases, type SideName } from "./case.ts";
import type { Sample } from "./measure.ts";

const [name, side, milliseconds] = process.argv.slice(2);
const chosen = (await loadCases()).find((each) => each.name === name);
const program = await chosen?.sides[side as SideName]?.();
assert(chosen && program, `There is no side ${side} of a case ${name}.`);

/** V8 goes on optimising an agent's code for some seconds, on every side. */
const WARM_UP_FACTOR = 5;

function cpuMsSince(before: NodeJS.CpuUsage): number {
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** Runs the program at least once and until it has used `duration` ms of CPU, and gives the mean cost of a run. */
const repeat = async (duration: number): Promise<Omit<Sample, "bytes">> => {
  const results: unknown[] = [];
  const started = performance.now();
  const before = process.cpuUsage();
  do results.push(await program());
  while (cpuMsSince(before) < duration);
  const cpuMs = cpuMsSince(before) / results.length;
  const wallMs = (performance.now() - started) / results.length;
  for (const result of results) assert.deepEqual(result, chosen.expected);
  return { cpuMs, wallMs, peakMB: process.resourceUsage().maxRSS / 1024 };
};

const duration = chosen.cold || chosen.large ? 0 : Number(milliseconds);
if (duration > 0) await repeat(WARM_UP_FACTOR * duration);
const cost = await repeat(duration);
console.log(JSON.stringify({ ...cost, figures: program.figures, bytes: (await program.finish?.()) ?? 0 }));
