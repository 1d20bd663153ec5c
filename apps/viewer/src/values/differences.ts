import { diff, isSpecial, type Json, type JsonObject, type Path } from "@pawl/trace/format";
import { ownValue } from "./json.ts";

/** One place at which two values differ. A side is left out where nothing was, or is. */
export interface Difference {
  path: string;
  before?: Json;
  after?: Json;
}

type Side = Json | undefined;

const partAt = (value: Side, path: Path): Side =>
  path.reduce<Side>((part, key) => ownValue(part as JsonObject, String(key)), value);

const label = (path: Path): string => path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");

/** A stand-in for a value that JSON lacks changes as a whole, so a path ends at the first one. */
function upToStandIn(value: Side, path: Path): Path {
  const depth = path.findIndex((_, at) => isSpecial(partAt(value, path.slice(0, at))));
  return depth < 0 ? path : path.slice(0, depth);
}

/** The edits between two values as lines to show, each with what was there before. */
export function differencesOf(before: Side, after: Side): Difference[] {
  // By place, so that several edits to one stand-in, or a removal and an addition at one index, make one line.
  const lines = new Map<string, Difference>();

  function collect(was: Side, is: Side, base: Path): void {
    for (const edit of diff(was, is)) {
      const path = upToStandIn(was, edit.path);
      const [old, current] = [partAt(was, path), partAt(is, path)];
      const place = [...base, ...path];
      if (edit.op === "splice" && path === edit.path) {
        const removed = (old as Json[]).slice(edit.index, edit.index + edit.remove);
        for (let at = 0; at < Math.max(removed.length, edit.items.length); at++) {
          collect(removed[at], edit.items[at], [...place, edit.index + at]);
        }
      } else {
        const key = JSON.stringify(place);
        const sides = { ...(old !== undefined && { before: old }), ...(current !== undefined && { after: current }) };
        lines.set(key, { ...lines.get(key), path: label(place), ...sides });
      }
    }
  }

  collect(before, after, []);
  return [...lines.values()];
}
