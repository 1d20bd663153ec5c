import { extname } from "node:path";
import * as z from "zod";
import { MAX_ENTRIES, type Skipped } from "../folder/folder.ts";
import { count } from "../wording.ts";

const ROWS = 5;

/** The size of one text file. */
export const Measure = z.object({ path: z.string(), lines: z.number(), words: z.number() });
export type Measure = z.infer<typeof Measure>;

interface Findings {
  measures: Measure[];
  skipped: Skipped[];
  truncated: boolean;
}

function totals(measures: Measure[]): string {
  const sum = (key: "lines" | "words"): number => measures.reduce((total, measure) => total + measure[key], 0);
  return [count(measures.length, "text file"), count(sum("lines"), "line"), count(sum("words"), "word")].join(", ");
}

function byType(measures: Measure[]): string[] {
  const groups = new Map<string, Measure[]>();
  for (const measure of measures) {
    const type = extname(measure.path).toLowerCase() || "(none)";
    const group = groups.get(type) ?? [];
    group.push(measure);
    groups.set(type, group);
  }
  return [...groups]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([type, group]) => `${type.padEnd(8)} ${totals(group)}`);
}

function section(title: string, rows: string[]): string[] {
  if (rows.length === 0) return [];
  const rest = rows.length > ROWS ? [`and ${rows.length - ROWS} more`] : [];
  return [title, ...[...rows.slice(0, ROWS), ...rest].map((row) => `  ${row}`)];
}

/** The lines of the report on a folder. */
export function writeReport({ measures, skipped, truncated }: Findings): string[] {
  const longest = measures.toSorted((a, b) => b.lines - a.lines).slice(0, ROWS);
  return [
    totals(measures),
    ...(truncated ? [`Only the first ${count(MAX_ENTRIES, "file")} and folders were looked at.`] : []),
    ...section("By type", byType(measures)),
    ...section(
      "Longest",
      longest.map(({ path, lines }) => `${path}: ${count(lines, "line")}`),
    ),
    ...section(
      "Skipped",
      skipped.map(({ path, reason }) => `${path}: ${reason}`),
    ),
  ];
}
