import { InvalidStoreArgumentError } from "./errors.ts";
import { fieldOf } from "./filter.ts";

const STEP = /\[(?:\*|-?\d+)\]|\{[^{}]+\}|[^.[\]{}]+/g;

/** Checks a list of field paths, and copies it. */
export function checkFieldPaths(paths: unknown, argument: string): string[] {
  const isPath = (path: unknown): boolean =>
    typeof path === "string" && path !== "" && /^\.*$/.test(path.replace(STEP, ""));
  if (Array.isArray(paths) && paths.every(isPath)) return [...paths];
  throw new InvalidStoreArgumentError(argument, 'must be a list of field paths, such as ["title", "chapters[*].text"]');
}

/** The parts of a value that some paths name: `$`, `a.b`, `a[0]`, `a[-1]`, `a[*]`, `a.*` or `{a,b.c}`. */
export function selectFields(value: unknown, paths: readonly string[]): unknown[] {
  return paths.flatMap((path) => {
    let found = [value];
    for (const step of path.match(STEP) ?? []) found = found.flatMap((parent) => follow(parent, step));
    return found.filter((part) => part != null);
  });
}

function follow(parent: unknown, step: string): unknown[] {
  if (step === "$") return [parent];
  if (typeof parent !== "object" || parent === null) return [];
  if (step === "*" || step === "[*]") return Object.values(parent);
  const inside = step.slice(1, -1);
  if (step.startsWith("[")) return Array.isArray(parent) ? [parent.at(Number(inside))] : [];
  if (step.startsWith("{"))
    return selectFields(
      parent,
      inside.split(",").map((path) => path.trim()),
    );
  return [fieldOf(parent, step)];
}
