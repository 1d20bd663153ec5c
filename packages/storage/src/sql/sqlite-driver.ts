import { join } from "node:path";

/** Where libsql may be found from: this file, or in a bundle the bundle's file or the project that it runs in. */
function searchStarts(): string[] {
  const starts = [import.meta.url, process.argv[1], join(process.cwd(), "package.json")];
  return starts.filter((start) => start !== undefined);
}

/** Loads libsql, a native addon, in a way that bundlers do not follow: they cannot hold its binary. */
export function requireLibsql<Module>(): Module {
  const { createRequire } = process.getBuiltinModule("node:module");
  for (const start of searchStarts()) {
    // pnpm shows a package only to the one that depends on it.
    for (const via of [[], ["pawl/package.json"]]) {
      let file: string;
      try {
        file = [...via, "libsql"].reduce((from, name) => createRequire(from).resolve(name), start);
      } catch {
        continue;
      }
      return createRequire(file)(file);
    }
  }
  throw new Error(
    "On Node 20 SQLite needs the package libsql, which no bundle can hold. Use Node 22.13 or later, or run " +
      "`npm install libsql@0.5.29` where the bundle runs.",
  );
}
