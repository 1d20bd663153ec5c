import fc from "fast-check";
import { applyPatches as applyWithImmer, type Patch } from "immer";
import { expect, test } from "vitest";
import { edit } from "./drafts.ts";
import { applyPatches, isEditable, patchesOf } from "./edit.ts";
import { freezeValue, thaw } from "./freeze.ts";

const name = fc.constantFrom("a", "b", "c", "0");
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.nat(5),
    fc.array(tie("value"), { maxLength: 4 }),
    fc.dictionary(name, tie("value"), { noNullPrototype: true }),
    fc.array(fc.tuple(name, tie("value")), { maxLength: 3 }).map((entries) => new Map(entries)),
    fc.array(fc.nat(5), { maxLength: 3 }).map((members) => new Set(members)),
  ),
}));
const step = fc.record({ path: fc.array(fc.nat(3), { maxLength: 3 }), removes: fc.boolean(), name, value });
type Step = typeof step extends fc.Arbitrary<infer T> ? T : never;

/** Goes down as far as `path` leads through containers, and changes the one that it ends in. */
function change(holder: object, { path: [at, ...path], ...rest }: Step): void {
  const members = holder instanceof Map ? [...holder.values()] : Object.values(holder);
  const member = at === undefined ? undefined : members[at];
  const { removes, name, value } = rest;
  if (isEditable(member)) change(member, { path, ...rest });
  else if (holder instanceof Set) holder[removes ? "delete" : "add"](at ?? 0);
  else if (holder instanceof Map) holder[removes ? "delete" : "set"](name, thaw(value));
  else if (Array.isArray(holder)) holder.splice(at ?? 0, Number(removes), ...(removes ? [] : [thaw(value)]));
  else if (removes) Reflect.deleteProperty(holder, name);
  else Reflect.set(holder, name, thaw(value));
}

test("patches give what immer makes of them", () => {
  const property = fc.property(fc.record({ a: value, b: value }), fc.array(step, { maxLength: 5 }), (given, steps) => {
    const base = freezeValue({ ...given });
    const recipe = (draft: unknown): void => {
      for (const one of steps) change(draft as object, one);
    };
    const patches = freezeValue(patchesOf(edit(recipe), base));
    expect(applyPatches(base, patches)).toStrictEqual(applyWithImmer(base, patches));
  });
  fc.assert(property, { seed: 16, numRuns: 500 });
});

test("the parts that no patch changes are shared", () => {
  const base = freezeValue({ kept: { n: 1 }, changed: { n: 1 } });
  const patched = applyPatches(base, [{ op: "replace", path: ["changed", "n"], value: 2 }]) as typeof base;
  expect(patched.changed).toEqual({ n: 2 });
  expect(patched.kept).toBe(base.kept);
});

test("a patch cannot reach a prototype", () => {
  const through: Patch = { op: "add", path: ["__proto__", "polluted"], value: 1 };
  expect(() => applyPatches({}, [through])).toThrow(expect.objectContaining({ code: "INVALID_EDIT" }));
  const patched = applyPatches({}, [{ op: "add", path: ["__proto__"], value: { polluted: 1 } }]);
  expect(Object.getPrototypeOf(patched)).toBe(Object.prototype);
});
