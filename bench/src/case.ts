import { readdirSync } from "node:fs";
import { type Library, loadLangGraph, loadPawl } from "./library.ts";

/** The work that is measured. It may be run many times, and gives a result to check. */
export type Program = () => Promise<unknown>;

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
  sides: { pawl: Side; peer?: Side; floor?: Side };
  /** How many times less CPU than the peer Pawl should use. */
  target?: number;
  /** Measures a single run in a new process, with no warm-up. */
  cold?: boolean;
  /** Makes this a test of size: run cold, reported with wall time and memory, and left out of `--check`. */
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
