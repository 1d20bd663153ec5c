import { markdownTable } from "markdown-table";
import type { Outcome, Result, Sample } from "./measure.ts";

const figure = (value: number): string => value.toLocaleString("en-US", { maximumSignificantDigits: 3 });

function time(ms: number): string {
  if (ms < 1) return `${figure(ms * 1000)} µs`;
  return ms < 1000 ? `${figure(ms)} ms` : `${figure(ms / 1000)} s`;
}

function cell(outcome: Outcome | undefined, show: (sample: Sample) => string): string {
  return typeof outcome === "object" ? show(outcome) : (outcome ?? "");
}

function speedRow({ name, per, units, target, outcomes: { pawl, peer, floor } }: Result): string[] {
  const ratio = typeof pawl === "object" && typeof peer === "object" ? peer.cpuMs / pawl.cpuMs : undefined;
  const costs = [floor, pawl, peer].map((outcome) => cell(outcome, ({ cpuMs }) => time(cpuMs / units)));
  const verdict = target && ratio ? `${target}×, ${ratio >= target ? "met" : "MISSED"}` : "";
  return [name, per, ...costs, ratio ? `${figure(ratio)}×` : "", verdict];
}

function sizeRow({ name, per, units, outcomes: { pawl, peer, floor } }: Result): string[] {
  const whole = ({ wallMs, peakMB }: Sample): string => `${time(wallMs)}, ${figure(peakMB)} MB`;
  const each = cell(pawl, ({ cpuMs }) => `${time(cpuMs / units)} a ${per}`);
  return [name, cell(floor, whole), cell(pawl, whole), each, cell(peer, whole)];
}

const table = (head: string[], rows: string[][]): string[] => (rows.length > 0 ? [markdownTable([head, ...rows])] : []);

/** The results as Markdown: CPU against the targets, then time and peak memory at large sizes. */
export function tables(results: Result[]): string {
  return [
    ...table(
      ["Case", "CPU for each", "By hand", "Pawl", "LangGraph.js", "Ratio", "Target"],
      results.filter(({ large }) => !large).map(speedRow),
    ),
    ...table(
      ["Case", "By hand", "Pawl", "Pawl's CPU", "LangGraph.js"],
      results.filter(({ large }) => large).map(sizeRow),
    ),
  ].join("\n\n");
}
