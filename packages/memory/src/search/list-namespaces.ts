import type { StoreBackend } from "../backend/backend.ts";
import { afterDescendants, justAfter, toLabels, toPath } from "../items/namespace.ts";
import type { ListRequest } from "../requests/requests.ts";

const PAGE_SIZE = 200;

/** The page of namespaces that a request asks for. With `maxDepth` it jumps over what lies below each one. */
export async function listNamespaces(request: ListRequest, backend: StoreBackend, now: number): Promise<string[][]> {
  const { prefixes, suffixes, maxDepth, limit, offset } = request;
  const prefix = prefixes.reduce((longest, path) => (path.length > longest.length ? path : longest), "");
  if (!prefixes.every((path) => prefix.startsWith(path))) return [];

  const found: string[][] = [];
  let from = prefix;
  while (found.length < offset + limit) {
    const paths = await backend.paths(prefix, from, PAGE_SIZE, now);
    for (const path of paths) {
      if (path < from) continue;
      from = justAfter(path);
      if (!suffixes.every((suffix) => ` ${path}`.endsWith(` ${suffix}`))) continue;
      const labels = toLabels(path).slice(0, maxDepth);
      if (labels.length === maxDepth) from = afterDescendants(toPath(labels));
      found.push(labels);
    }
    if (paths.length < PAGE_SIZE) break;
  }
  return found.slice(offset, offset + limit);
}
