import { didYouMean, isDeepStrictEqual, isPlainObject } from "@pawl/base";
import { InvalidStoreArgumentError } from "./errors.ts";

/** Whether a value passes a filter. */
export type Test = (value: unknown) => boolean;

const equal = (left: unknown, right: unknown): boolean => left === right || isDeepStrictEqual(left, right);

/** Values are ordered only against their own kind: "10" is never above 9. */
function orderedKind(value: unknown): string | undefined {
  if (typeof value === "number" || typeof value === "bigint") return "number";
  if (typeof value === "string") return "string";
  return value instanceof Date ? "date" : undefined;
}

function ordered(holds: (value: number, bound: number) => boolean): (bound: unknown, path: string) => Test {
  return (bound, path) => {
    const kind = orderedKind(bound);
    if (!kind) throw new InvalidStoreArgumentError(path, "must be a number, a string or a Date");
    return (value) => orderedKind(value) === kind && holds(value as number, bound as number);
  };
}

function among(choices: unknown, path: string): Test {
  if (!Array.isArray(choices)) throw new InvalidStoreArgumentError(path, "must be a list");
  const direct = new Set(choices);
  const objects = choices.filter((choice) => typeof choice === "object");
  return (value) => direct.has(value) || objects.some((choice) => equal(value, choice));
}

const not =
  (test: Test): Test =>
  (value) =>
    !test(value);
const is =
  (expected: unknown): Test =>
  (value) =>
    equal(value, expected);

const OPERATORS = new Map<string, (operand: unknown, path: string) => Test>([
  ["$eq", is],
  ["$ne", (operand) => not(is(operand))],
  ["$gt", ordered((value, bound) => value > bound)],
  ["$gte", ordered((value, bound) => value >= bound)],
  ["$lt", ordered((value, bound) => value < bound)],
  ["$lte", ordered((value, bound) => value <= bound)],
  ["$in", among],
  ["$nin", (operand, path) => not(among(operand, path))],
]);

/** Checks a filter and makes its test. A plain object matches by the fields that it names; anything else must be equal. */
export function compileFilter(filter: unknown, path = "filter"): Test {
  if (!isPlainObject(filter)) return is(filter);
  const tests = Object.entries(filter as object).map(([key, operand]): Test => {
    if (key.startsWith("$")) return operatorTest(key, operand, path);
    const test = compileFilter(operand, `${path}.${key}`);
    return (value) => test(fieldOf(value, key));
  });
  if (tests.length === 0) return isPlainObject;
  return (value) => tests.every((test) => test(value));
}

function operatorTest(name: string, operand: unknown, path: string): Test {
  const operator = OPERATORS.get(name);
  if (operator) return operator(operand, `${path}.${name}`);
  const names = [...OPERATORS.keys()];
  throw new InvalidStoreArgumentError(
    path,
    `has the unknown operator ${JSON.stringify(name)}.${didYouMean(name, names)} The operators are ${names.join(", ")}`,
  );
}

/** An own field of a value, so that "constructor" names data and nothing inherited. */
export function fieldOf(value: unknown, key: string): unknown {
  return typeof value === "object" && value !== null && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
}
