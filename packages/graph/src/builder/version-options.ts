import { checkOptions, GraphValueError, inspect, isPlainObject, quote } from "@pawl/base";
import { END, START } from "../constants.ts";
import { UnknownNodeError } from "../errors.ts";
import type { GraphTable } from "../table/graph-table.ts";
import { targetNames } from "../table/names.ts";
import { type Migration, type VersionOptions, versionOf } from "../table/versions.ts";

function check(holds: boolean, message: string): void {
  if (!holds) throw new GraphValueError("INVALID_OPTION", message);
}

function checkMigration(migration: Migration, owner: string): void {
  check(isPlainObject(migration), `${owner} must be an object, as { nodes, state }.`);
  checkOptions(migration, ["nodes", "state"], owner);
  const { nodes = {}, state } = migration;
  check(state === undefined || typeof state === "function", `${owner}.state must be a function of the old state.`);
  const isName = (name: unknown): boolean => typeof name === "string" && name !== START && name !== END;
  check(
    isPlainObject(nodes) && Object.entries(nodes).flat().every(isName),
    `${owner}.nodes must be { oldName: newName }, and neither name may be START or END.`,
  );
}

/** Refuses a version or a migration that cannot work. */
export function checkVersionOptions(nodes: GraphTable["nodes"], options: VersionOptions): void {
  const { migrations = {} } = options;
  const version = versionOf(options);
  check(
    Number.isSafeInteger(version) && version >= 1,
    `version must be a whole number from 1 up, not ${inspect(version)}.`,
  );
  check(isPlainObject(migrations), "migrations must be an object by version, as { 2: { nodes, state } }.");
  for (const [to, migration] of Object.entries(migrations)) {
    check(
      /^[1-9]\d*$/.test(to) && to !== "1",
      `migrations has the key ${quote(to)}. Each key is the version that its migration leads to, from 2 up.`,
    );
    check(
      Number(to) <= version,
      `migrations[${to}] would never run, as version is ${version}. Raise version to ${to}.`,
    );
    checkMigration(migration, `migrations[${to}]`);
  }
  // The nodes of an earlier version may have been removed since.
  for (const name of Object.values(migrations[version]?.nodes ?? {})) {
    if (!nodes.has(name)) throw new UnknownNodeError(name, `migrations[${version}].nodes`, targetNames(nodes));
  }
}
