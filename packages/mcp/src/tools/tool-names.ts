import { fingerprint } from "@pawl/base";

const MAX_NAME_LENGTH = 64;
const SUFFIX_LENGTH = 8;

/** A tool as its server lists it. */
export interface ListedName {
  server: string;
  prefix: string;
  name: string;
}

const legal = (name: string): string => name.replace(/[^A-Za-z0-9_-]/g, "_");

function repeated(names: readonly string[]): Set<string> {
  const seen = new Set<string>();
  return new Set(names.filter((name) => seen.size === seen.add(name).size));
}

/**
 * Unique tool names that providers accept, avoiding those in `taken`. Threads store them, so they do not depend on the
 * order of servers or tools.
 */
export function toolNames(listed: readonly ListedName[], taken: readonly string[] = []): string[] {
  const plain = listed.map(({ prefix, name }) => legal(prefix + name));
  const shared = repeated([...plain, ...taken]);
  const qualified = plain.map((name, at) => (shared.has(name) ? `${legal(listed[at]?.server ?? "")}__${name}` : name));
  const stillShared = repeated([...qualified, ...taken]);
  return listed.map(({ server, name: original }, at) => {
    const name = qualified[at] as string;
    if (name !== "" && name.length <= MAX_NAME_LENGTH && !stillShared.has(name)) return name;
    const suffix = fingerprint(server, original).slice(0, SUFFIX_LENGTH);
    return `${name.slice(0, MAX_NAME_LENGTH - SUFFIX_LENGTH - 1)}_${suffix}`;
  });
}
