import * as z from "zod/v4";
import { toJson } from "./json.ts";

const MAX_PATHS = 10;

const path = z
  .string()
  .max(256)
  .regex(
    /^(values|metadata|config|interrupts)(\.[^.[\]]+|\[-?\d+\])*$/,
    'must be a path into values, metadata, config or interrupts, such as "values.messages[-1].content"',
  );

/** Names, each with the path of a value in a thread. */
export const extractPaths = z
  .record(z.string().max(256), path)
  .refine((paths) => Object.keys(paths).length <= MAX_PATHS, `must have at most ${MAX_PATHS} paths`);

const stepsOf = (text: string): string[] => text.match(/[^.[\]]+/g) ?? [];

/** The field of a thread that a path starts at. */
export const rootOf = (text: string): string => stepsOf(text)[0] as string;

function child(value: unknown, step: string): unknown {
  if (Array.isArray(value)) return /^-?\d+$/.test(step) ? value.at(Number(step)) : undefined;
  const has = typeof value === "object" && value !== null && Object.hasOwn(value, step);
  return has ? Reflect.get(value, step) : undefined;
}

/** The value at each path, in the thread as clients see it; null where there is none. */
export function extracted(thread: object, paths: Record<string, string>): object {
  const seen: unknown = JSON.parse(toJson(thread));
  return Object.fromEntries(Object.entries(paths).map(([name, at]) => [name, stepsOf(at).reduce(child, seen) ?? null]));
}
