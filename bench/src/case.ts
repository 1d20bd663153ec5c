import { readdirSync } from "node:fs";
import { type Library, loadLangGraph, loadPawl } from "./library.ts";

/** The work that is measured. It may be run many times, and gives a result to check. */
export interface Program {
  (): Promise<unknown>;
  /** Tidies up after the last run, and may give the bytes that were stored. This is not timed. */
  finish?(): Promise<number | undefined>;
  /** What it measured itself, by name. These are then reported instead of the cost of this process. */
  figures?: Record<string, number>;
}

/** Sets a program up. This is not measured. */
export type Side = () => Promise<Program>;

/** One row of the results. A file in ./cases exports a list of them as `cases`. */
export interface Case {
  name: string;
  /** What one figure is for, such as "step of a 500-step loop". */
  per: string;
  /** How many of those one run of the program does. */
  units: number;
  /** What every run must give. */
  expected: unknown;
  sides: { pawl: Side; peer?: Side; delta?: Side; floor?: Side };
  /** What is compared, if not CPU time: wall time, or the bytes stored for each of `units` bytes of text. */
  figure?: "wallMs" | "bytes";
  /** Measures one process a side whatever `--rounds` is, as it is slow to set up or always gives the same figure. */
  once?: boolean;
  /** Readies what the case needs from outside, or says why it cannot be run. `--check` leaves such a case out. */
  needs?(): string | undefined;
  /** Measures a single run in a new process, with no warm-up but its set-up. */
  cold?: boolean;
  /** The peer takes about a minute, so it gets ten times the limit, and `--check` leaves it out. */
  slowPeer?: boolean;
  /** Makes this a test of size: run cold, reported with wall time and memory, and only when it is asked for. */
  large?: boolean;
}

export type SideName = keyof Case["sides"];

/** The same program on Pawl and on LangGraph.js. */
export function onBoth(build: (library: Library) => Program): { pawl: Side; peer: Side } {
  return { pawl: async () => build(await loadPawl()), peer: async () => build(await loadLangGraph()) };
}

/** Every case, in order of file name. */
export async function loadCases(): Promise<Case[]> {
  const folder = new URL("cases/", import.meta.url);
  const modules = await Promise.all(readdirSync(folder).map((file) => import(new URL(file, folder).href)));
  return modules.flatMap((module) => module.cases);
}
