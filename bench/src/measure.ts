import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Case, SideName } from "./case.ts";

/** The cost of one run of a program, and the peak resident memory of its process. */
export interface Sample {
  cpuMs: number;
  wallMs: number;
  peakMB: number;
  /** What it stored, or 0. */
  bytes: number;
  figures?: Record<string, number> | undefined;
}

/** A side's figures, or why it has none. */
export type Outcome = Sample | string;

export interface Result extends Case {
  outcomes: Partial<Record<SideName, Outcome>>;
}

export interface Method {
  rounds: number;
  /** For how much CPU time each process measures, once it is warm. */
  milliseconds: number;
  limitSeconds: number;
}

const worker = fileURLToPath(new URL("worker.js", import.meta.url));

function sample(name: string, side: SideName, { milliseconds, limitSeconds }: Method): Outcome {
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [worker, name, side, String(milliseconds)], {
    encoding: "utf8",
    // Inherits nothing else, so neither NODE_OPTIONS nor a tracing service can affect a side.
    env: { PAWL_TEST_POSTGRES_URL: process.env.PAWL_TEST_POSTGRES_URL },
    timeout: limitSeconds * 1000,
    killSignal: "SIGKILL",
  });
  if (status === 0) return JSON.parse(stdout);
  if ((error as NodeJS.ErrnoException | undefined)?.code === "ETIMEDOUT") return `over ${limitSeconds} s`;
  if (stderr.includes("heap out of memory")) return "out of memory";
  throw new Error(`${name} failed on the ${side} side:\n${stderr}`, { cause: error });
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] as number) + (sorted[Math.ceil(middle)] as number)) / 2;
}

const unfinished = (outcomes: Outcome[]): string | undefined => outcomes.find((each) => typeof each === "string");

function summarize(outcomes: Outcome[]): Outcome {
  const samples = outcomes as Sample[];
  const of = (key: Exclude<keyof Sample, "figures">): number => median(samples.map((each) => each[key]));
  const own = (name: string) => [name, median(samples.map((each) => each.figures?.[name] ?? 0))] as const;
  const figures = samples[0]?.figures && Object.fromEntries(Object.keys(samples[0].figures).map(own));
  const cost = { cpuMs: of("cpuMs"), wallMs: of("wallMs"), peakMB: of("peakMB"), bytes: of("bytes") };
  return unfinished(outcomes) ?? { ...cost, figures };
}

/** The medians of each side. Sides take turns, so that a busy spell hits all; one that cannot finish is not retried. */
export function measure(chosen: Case, method: Method): Result {
  const sides = Object.keys(chosen.sides).map((side) => ({ side: side as SideName, outcomes: [] as Outcome[] }));
  const lack = chosen.needs?.();
  if (lack !== undefined) return { ...chosen, outcomes: { pawl: lack } };
  for (let round = 0; round < (chosen.once ? 1 : method.rounds); round++) {
    for (const { side, outcomes } of sides) {
      const limitSeconds = method.limitSeconds * (chosen.slowPeer && side === "peer" ? 10 : 1);
      if (!unfinished(outcomes)) outcomes.push(sample(chosen.name, side, { ...method, limitSeconds }));
    }
  }
  return { ...chosen, outcomes: Object.fromEntries(sides.map(({ side, outcomes }) => [side, summarize(outcomes)])) };
}
