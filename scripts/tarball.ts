import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import manifest from "../package.json" with { type: "json" };

/** The packed working tree: the file that PAWL_TARBALL names, so that CI packs once, or else a new one in `folder`. */
export function tarballIn(folder: string): string {
  if (process.env.PAWL_TARBALL) return resolve(process.env.PAWL_TARBALL);
  const args = ["pack", "--loglevel=error", "--pack-destination", folder];
  execFileSync("npm", args, { cwd: new URL("..", import.meta.url), stdio: "inherit" });
  return join(folder, `${manifest.name}-${manifest.version}.tgz`);
}
