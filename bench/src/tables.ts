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

function speedRow({ name, per, units, figure: compared, outcomes }: Result): string[] {
  const { pawl, floor, peer = outcomes.delta } = outcomes;
  const key = compared ?? "cpuMs";
  const ratio = typeof pawl === "object" && typeof peer === "object" ? peer[key] / pawl[key] : undefined;
  const costs = [floor, pawl, peer].map((outcome) => cell(outcome, (sample) => time(sample[key] / units)));
  return [name, per, ...costs, ratio ? `${figure(ratio)}×` : ""];
}

function bytesRow({ name, per, units, outcomes: { pawl, peer, delta } }: Result): string[] {
  const size = ({ bytes }: Sample): string => `${figure(bytes / 1e6)} MB, ${figure(bytes / units)}×`;
  return [name, per, ...[pawl, peer, delta].map((outcome) => cell(outcome, size))];
}

function sizeRow({ name, per, units, outcomes: { pawl, peer, floor } }: Result): string[] {
  const whole = ({ wallMs, peakMB }: Sample): string => `${time(wallMs)}, ${figure(peakMB)} MB`;
  const each = cell(pawl, ({ cpuMs }) => `${time(cpuMs / units)} a ${per}`);
  return [name, cell(floor, whole), cell(pawl, whole), each, cell(peer, whole)];
}

const ownRows = ({ name, outcomes: { pawl, peer } }: Result): string[][] =>
  Object.entries((typeof pawl === "object" && pawl.figures) || {}).map(([what, value]) => {
    const theirs = typeof peer === "object" ? peer.figures?.[what] : undefined;
    const ratio = theirs ? `${figure(value / theirs)}×` : "";
    return [name, what, figure(value), cell(peer, () => figure(theirs ?? Number.NaN)), ratio];
  });

const table = (head: string[], rows: string[][]): string[] => (rows.length > 0 ? [markdownTable([head, ...rows])] : []);

/** The results as Markdown: time and bytes, then time and peak memory at large sizes. */
export function tables(results: Result[]): string {
  const comparing = (what: Result["figure"]): Result[] =>
    results.filter((each) => !each.large && each.figure === what && ownRows(each).length === 0);
  return [
    ...table(["Case", "CPU for each", "By hand", "Pawl", "The peer", "Ratio"], comparing(undefined).map(speedRow)),
    ...table(
      ["Case", "Wall time for each", "Pawl", "With the delta channel", "Ratio"],
      comparing("wallMs").map((result) => speedRow(result).toSpliced(2, 1)),
    ),
    ...table(
      ["Case", "Bytes for each", "Pawl", "LangGraph.js", "With the delta channel"],
      comparing("bytes").map(bytesRow),
    ),
    ...table(
      ["Case", "By hand", "Pawl", "Pawl's CPU", "LangGraph.js"],
      results.filter((each) => each.large && ownRows(each).length === 0).map(sizeRow),
    ),
    ...table(["Case", "Figure", "Pawl", "The peer", "Pawl over the peer"], results.flatMap(ownRows)),
  ].join("\n\n");
}
