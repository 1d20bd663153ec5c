import { showsMissingValue } from "@pawl/base";
import { isInsideRun } from "@pawl/graph";
import { InvalidNamespaceError } from "../items/errors.ts";
import { toLabels } from "../items/namespace.ts";
import type { Request } from "./requests.ts";

function pathsOf(request: Request): string[] {
  if (request.kind === "list") return [...request.prefixes, ...request.suffixes];
  if (request.kind === "search") return [request.prefix];
  return [request.kind === "get" ? request.address.path : request.change.path];
}

/**
 * Refuses a label such as "user-undefined", which every caller without an id would share. Outside a run it may still be
 * read and deleted, so that an operator can clear up what was stored there.
 */
export function checkNoMissingLabel(request: Request): void {
  const stores = request.kind === "write" && request.change.text !== null;
  if (!stores && !isInsideRun()) return;
  for (const labels of pathsOf(request).map(toLabels)) {
    const label = labels.find(showsMissingValue);
    if (label === undefined) continue;
    const problem = `The label ${JSON.stringify(label)} looks as if a value in it was missing, so different users could share it. Supply the value, or reword the label.`;
    throw new InvalidNamespaceError(labels, problem);
  }
}
