import { posix } from "node:path";
import ts from "typescript";

/** For each folder, the folders that it imports, each with one import that shows it. */
type FolderGraph = Map<string, Map<string, string>>;

/** A package's index lists all of its folders, so it belongs to none of them. */
const folderOf = (file: string): string =>
  /^packages\/[^/]+\/src\/index\.ts$/.test(file) ? file : posix.dirname(file);

function folderGraph(sources: ReadonlyMap<string, string>): FolderGraph {
  const graph: FolderGraph = new Map();
  for (const [file, source] of sources) {
    const from = folderOf(file);
    const imported = graph.get(from) ?? new Map<string, string>();
    graph.set(from, imported);
    for (const { fileName } of ts.preProcessFile(source, true, true).importedFiles) {
      if (!fileName.startsWith(".")) continue;
      const to = folderOf(posix.join(posix.dirname(file), fileName));
      if (to !== from && !imported.has(to)) imported.set(to, `${file} imports "${fileName}"`);
    }
  }
  return graph;
}

/** Import cycles between the folders of some files, type imports included. Each is the list of imports that make it. */
export function folderCycles(sources: ReadonlyMap<string, string>): string[][] {
  const graph = folderGraph(sources);
  const cycles: string[][] = [];
  const visited = new Set<string>();

  /** `imports[n]` leads from `path[n]` to the folder after it. */
  function visit(folder: string, path: string[], imports: string[]): void {
    if (path.includes(folder)) cycles.push(imports.slice(path.indexOf(folder)));
    if (visited.has(folder)) return;
    visited.add(folder);
    for (const [next, example] of graph.get(folder) ?? []) visit(next, [...path, folder], [...imports, example]);
  }

  for (const folder of graph.keys()) visit(folder, [], []);
  return cycles;
}
