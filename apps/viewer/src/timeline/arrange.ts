import { foldCase } from "@pawl/trace/format";
import { statusOfAll, statusOfSpan } from "../model/steps.ts";
import type { Span, SpanStatus } from "../model/thread.ts";
import type { TimelineRow } from "../model/timeline.ts";

/** From this many on, the tasks of one node in one step get a row that collapses them. */
const LEAST_IN_GROUP = 10;

/** A row in the tree of rows. A group's row has the span of its first task. */
export interface TreeRow extends TimelineRow {
  key: string;
  status: SpanStatus;
  /** Its own tokens, or else those of all below it. */
  tokens: number;
  group: boolean;
  parent: TreeRow | undefined;
  below: TreeRow[];
}

/** Which rows to list. An empty field lets all through. */
export interface Filter {
  name: string;
  kind: Span["kind"] | "";
  status: SpanStatus | "";
}

/** The filter that lets every row through. */
export const NO_FILTER: Filter = { name: "", kind: "", status: "" };

/** Whether a filter can leave out a row. */
export const isFiltering = ({ name, kind, status }: Filter): boolean => `${name.trim()}${kind}${status}` !== "";

const ORDERS = {
  start: undefined,
  duration: (a: TreeRow, b: TreeRow): number => b.end - b.start - (a.end - a.start),
  tokens: (a: TreeRow, b: TreeRow): number => b.tokens - a.tokens,
};

/** What rows are sorted by. Durations and tokens go from the most to the least. */
export type Order = keyof typeof ORDERS;

const tokensOf = (rows: TreeRow[]): number => rows.reduce((sum, row) => sum + row.tokens, 0);

function groupOf(below: TreeRow[]): TreeRow {
  const first = below[0] as TreeRow;
  const status = statusOfAll(below.map(({ span }) => span));
  const group = { ...first, key: `${first.key}+`, status, tokens: tokensOf(below), group: true, below };
  for (const row of below) {
    group.end = Math.max(group.end, row.end);
    row.parent = group;
  }
  return group;
}

function grouped(rows: TreeRow[]): TreeRow[] {
  if (rows.length < LEAST_IN_GROUP) return rows;
  const visits = new Map<string, TreeRow[]>();
  for (const row of rows) {
    const { kind, checkpointId, name } = row.span;
    const key = kind === "task" ? `${checkpointId} ${name}` : row.key;
    if (visits.get(key)?.push(row) === undefined) visits.set(key, [row]);
  }
  if (visits.size === rows.length) return rows;
  return [...visits.values()].flatMap((tasks) => (tasks.length < LEAST_IN_GROUP ? tasks : [groupOf(tasks)]));
}

/** The outermost rows, each with those below it. */
export function treeOf(rows: readonly TimelineRow[]): TreeRow[] {
  let next = 0;
  function level(depth: number, parent: TreeRow | undefined): TreeRow[] {
    const found: TreeRow[] = [];
    for (let at = rows[next]; at?.depth === depth; at = rows[next]) {
      const { key, usage } = at.span;
      const row: TreeRow = { ...at, key, status: statusOfSpan(at.span), tokens: 0, group: false, parent, below: [] };
      next++;
      row.below = level(depth + 1, row);
      row.tokens = usage ? usage.input_tokens + usage.output_tokens : tokensOf(row.below);
      found.push(row);
    }
    return grouped(found);
  }
  return level(0, undefined);
}

/** The rows that pass a test, at any depth, each before those below it. */
export function findRows(rows: TreeRow[], test: (row: TreeRow) => boolean, found: TreeRow[] = []): TreeRow[] {
  for (const row of rows) {
    if (test(row)) found.push(row);
    findRows(row.below, test, found);
  }
  return found;
}

/** The rows of one node's tasks or their groups, wherever they are. */
export const rowsOfNode = (rows: TreeRow[], nodeId: string): TreeRow[] =>
  rows.flatMap((row) => (row.span.nodeId === nodeId ? [row] : rowsOfNode(row.below, nodeId)));

/** How the reader has arranged the rows. */
export interface Arrangement {
  order: Order;
  filter: Filter;
  isOpen: (row: TreeRow) => boolean;
}

/**
 * The rows to list, with `depth` and `first` as they are to be drawn. Each level of the tree is sorted on its own.
 * A filter gives one flat list instead, so that the slowest call comes first whichever task made it.
 */
export function arrange(tree: TreeRow[], { order, filter, isOpen }: Arrangement): TreeRow[] {
  const flat = isFiltering(filter);
  const name = foldCase(filter.name.trim());
  const passes = ({ group, span, status }: TreeRow): boolean =>
    !group &&
    (filter.kind === "" || span.kind === filter.kind) &&
    (filter.status === "" || status === filter.status) &&
    (name === "" || foldCase(span.name).includes(name));
  const listed: TreeRow[] = [];
  function add(rows: TreeRow[], depth: number): void {
    const compare = ORDERS[order];
    for (const row of compare ? rows.toSorted(compare) : rows) {
      row.depth = depth;
      row.first = row.index !== listed.at(-1)?.index;
      listed.push(row);
      if (!flat && row.below.length > 0 && isOpen(row)) add(row.below, depth + 1);
    }
  }
  add(flat ? findRows(tree, passes) : tree, 0);
  return listed;
}
