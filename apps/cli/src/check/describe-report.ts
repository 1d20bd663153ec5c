import { quote } from "@pawl/base";
import { oneLine } from "../errors.ts";
import type { CheckReport } from "./check-database.ts";

/** How many reasons are shown, and how many threads for each. */
const SHOWN = { reasons: 20, threads: 5 };

const ADVICE = new Map([
  ["UNKNOWN_NODE", "If the node was renamed, raise the graph's version, and list it in that migration's nodes."],
  ["UNKNOWN_JOIN", "If its nodes were renamed, raise the graph's version, and list them in that migration's nodes."],
]);

const number = (count: number): string => count.toLocaleString("en-US");

const threads = (count: number): string => `${number(count)} ${count === 1 ? "thread" : "threads"}`;

function reasonsOf({ stranded }: CheckReport): string[] {
  const groups = new Map<string, { of: string; lines: string[]; ids: string[] }>();
  for (const { threadId, graph, problems } of stranded) {
    const lines = problems.flatMap(({ code, message }) => [`${code}: ${message}`, ADVICE.get(code) ?? []].flat());
    const key = JSON.stringify([graph, lines]);
    const group = groups.get(key) ?? { of: graph === undefined ? "" : ` of ${quote(graph)}`, lines, ids: [] };
    groups.set(key, group);
    group.ids.push(threadId);
  }
  const largest = [...groups.values()].sort((a, b) => b.ids.length - a.ids.length).slice(0, SHOWN.reasons);
  const paragraphs = largest.map(({ of, lines, ids }) => {
    const more = ids.length > SHOWN.threads ? ` and ${number(ids.length - SHOWN.threads)} more` : "";
    const title = `${threads(ids.length)}${of}: ${ids.slice(0, SHOWN.threads).map(quote).join(", ")}${more}`;
    return [title, ...new Set(lines)].map(oneLine).join("\n  ");
  });
  const isCut = groups.size > SHOWN.reasons || largest.some(({ ids }) => ids.length > SHOWN.threads);
  return isCut ? [...paragraphs, "Add --json to list every stranded thread."] : paragraphs;
}

function notesOf({ removedKeys, inUndeclaredSubgraph }: CheckReport): string[] {
  const notes = Object.entries(removedKeys).map(([key, count]) =>
    oneLine(`Note: the key ${quote(key)} is no longer declared. Its value stays, unread, in ${threads(count)}.`),
  );
  if (inUndeclaredSubgraph === 0) return notes;
  const undeclared = `Note: the waiting subgraph of ${threads(inUndeclaredSubgraph)} was not checked.`;
  return [...notes, `${undeclared} List it in the subgraphs option of the node that calls it.`];
}

/** A report for a person: the stranded threads grouped by their reasons, and then the totals. */
export function describeReport(report: CheckReport): string {
  const { waiting, migrating, stranded } = report;
  const totals =
    `Checked ${threads(report.threads)}: ${number(waiting)} waiting, ${number(migrating)} to migrate, ` +
    `${number(stranded.length)} stranded.`;
  return `${[...reasonsOf(report), [...notesOf(report), totals].join("\n")].join("\n\n")}\n`;
}
