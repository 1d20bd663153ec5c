import { statSync } from "node:fs";
import { dirname, isAbsolute, sep } from "node:path";
import { createPathsMatcher, getTsconfig } from "get-tsconfig";

const ENDINGS = ["", ".ts", ".tsx", ".js", ".jsx", ".json", "/index.ts", "/index.tsx", "/index.js"];

const matchers = new Map<string, ((specifier: string) => string[]) | null>();

/** The path of the tsconfig.json that is nearest above a file. */
export const nearestTsconfig = (file: string): string | undefined => getTsconfig(dirname(file))?.path;

/** Whether a file is the user's own, as opposed to a dependency's. */
export const isProjectFile = (file: string): boolean => isAbsolute(file) && !file.split(sep).includes("node_modules");

function matcherOf(importer: string): ((specifier: string) => string[]) | null | undefined {
  const folder = dirname(importer);
  if (!matchers.has(folder)) {
    const tsconfig = getTsconfig(folder);
    matchers.set(folder, tsconfig && createPathsMatcher(tsconfig));
  }
  return matchers.get(folder);
}

/** The file that a path alias names, by the tsconfig nearest to the importer. tsx knows only one tsconfig at a time. */
export function resolveAlias(specifier: string, importer: string): string | undefined {
  if (!isProjectFile(importer) || isAbsolute(specifier) || /^(\.|\w+:)/.test(specifier)) return undefined;
  return matcherOf(importer)?.(specifier)
    .flatMap((path) => [path.replace(/\.([cm]?)js(x?)$/, ".$1ts$2"), ...ENDINGS.map((ending) => path + ending)])
    .find((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
}
