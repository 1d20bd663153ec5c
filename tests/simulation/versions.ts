import type { CompileOptions, Loose, Migration } from "pawl";

/** A node's name in a version. Every version renames it, and every other one gives it back the name that it had. */
export const nodeName = (name: string, version: number): string => (version % 2 === 1 ? name : `${name}-renamed`);

/** Options for a graph whose every version renames its nodes, and changes its state with `state`. */
export function versioned(
  version: number,
  nodes: readonly string[],
  state: (old: Loose, to: number) => Loose = (old) => old,
  nameAt = nodeName,
): Pick<CompileOptions, "version" | "migrations"> {
  if (version === 1) return {};
  const migrations: Record<number, Migration> = {};
  for (let to = 2; to <= version; to++) {
    const renamed = nodes.map((name) => [nameAt(name, to - 1), nameAt(name, to)]);
    migrations[to] = { nodes: Object.fromEntries(renamed), state: (old) => state(old, to) };
  }
  return { version, migrations };
}

/** A state in which `key` has the name that it has in version `to`. */
export function withKeyRenamed(old: Loose, key: string, to: number, change = (value: Loose[string]) => value): Loose {
  const { [`${key}${to - 1}`]: value, ...others } = old;
  return value === undefined ? others : { ...others, [`${key}${to}`]: change(value) };
}

/** The root graph's options in a release that may have a migration which throws. */
export function withFault(options: ReturnType<typeof versioned>, fails: boolean): ReturnType<typeof versioned> {
  if (!fails) return options;
  const state = (): never => {
    throw new Error("The simulated migration failed.");
  };
  return { ...options, migrations: { ...options.migrations, [options.version as number]: { state } } };
}
