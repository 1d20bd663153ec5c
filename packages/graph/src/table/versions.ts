import type { Loose } from "@pawl/base";

/** The changes that take a thread from the previous version to this one. */
export interface Migration {
  /** The nodes that have another name, as `{ oldName: newName }`. */
  readonly nodes?: Readonly<Record<string, string>> | undefined;
  /** Gets a copy of a saved state, and returns the whole new one. It may be called more than once for a thread. */
  readonly state?: ((old: Loose) => object) | undefined;
}

/** Which version of a graph this is, and how the threads of earlier ones get to it. */
export interface VersionOptions {
  /** A whole number that is saved with each thread. 1 by default. */
  version?: number | undefined;
  /** `migrations[n]` takes a thread from version n − 1 to n. A version that changes nothing saved needs none. */
  migrations?: Readonly<Record<number, Migration>> | undefined;
}

/** The version of a graph's options, or of a checkpoint. */
export const versionOf = ({ version }: { version?: number | undefined }): number => version ?? 1;

/** The migrations that a thread of version `from` goes through, in order, each with the version that it leads to. */
export function migrationsAfter({ migrations }: VersionOptions, from: number): [number, Migration][] {
  const all = Object.entries(migrations ?? {}).map(([to, migration]): [number, Migration] => [Number(to), migration]);
  return all.filter(([to]) => to > from).sort(([a], [b]) => a - b);
}

const renamedBy = ({ nodes }: Migration, name: string): string =>
  nodes !== undefined && Object.hasOwn(nodes, name) ? (nodes[name] as string) : name;

/** The current name of the node that was called `name` in version `from`. */
export const currentNodeName = (options: VersionOptions, name: string, from: number): string =>
  migrationsAfter(options, from).reduce((current, [, migration]) => renamedBy(migration, current), name);

/** The name that a node had when it first appeared. */
export function originalNodeName(options: VersionOptions, name: string): string {
  if (options.migrations === undefined) return name;
  return migrationsAfter(options, 1).reduceRight(
    (current, [, { nodes = {} }]) => Object.keys(nodes).find((old) => nodes[old] === current) ?? current,
    name,
  );
}

/**
 * The name that a node of some version has in its children's namespaces. A name that version n reused from another node
 * becomes `name@n`, so that two nodes never share a namespace.
 */
export function segmentOf(options: VersionOptions, name: string, version = versionOf(options)): string {
  if (options.migrations === undefined) return name;
  const freed = migrationsAfter(options, 1).findLast(([to, one]) => to <= version && renamedBy(one, name) !== name);
  return freed === undefined ? name : `${name}@${freed[0]}`;
}

/** The current name of the node that a namespace segment of any version refers to. */
export function nodeOfSegment(options: VersionOptions, segment: string): string {
  if (options.migrations === undefined) return segment;
  const [, name = "", version] = /^(.*)@(\d+)$/s.exec(segment) ?? [];
  const isReused = version !== undefined && segmentOf(options, name, Number(version)) === segment;
  return isReused ? currentNodeName(options, name, Number(version)) : currentNodeName(options, segment, 1);
}

/** Every namespace segment that a current node has ever had. */
export function segmentsOf(options: VersionOptions, name: string): string[] {
  const former = migrationsAfter(options, 1).flatMap(([to, { nodes = {} }]) =>
    Object.keys(nodes)
      .filter((old) => currentNodeName(options, old, to - 1) === name)
      .map((old) => segmentOf(options, old, to - 1)),
  );
  return [...new Set([segmentOf(options, name), ...former])];
}
