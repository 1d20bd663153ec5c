import { isSpecial, type Json, type Special } from "@pawl/trace/format";

/** Every part of a shown value that stands for something else, with the path to it. */
export function* specialsIn(value: Json | undefined, path = ""): Generator<[path: string, special: Special]> {
  if (isSpecial(value)) {
    if (value.$pawl !== "object") yield [path, value];
    else for (const [key, part] of value.value as [string, Json][]) yield* specialsIn(part, `${path}.${key}`);
  } else if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* specialsIn(item, `${path}[${index}]`);
  } else if (typeof value === "object" && value !== null) {
    for (const [key, part] of Object.entries(value)) yield* specialsIn(part, `${path}.${key}`);
  }
}
