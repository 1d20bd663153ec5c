import assert from "node:assert/strict";
import { isPlainObject } from "@pawl/base";
import { type Checkpoint, freezeValue, type SavedCheckpoint, type Values } from "@pawl/graph";
import fc from "fast-check";
import { describe, test } from "vitest";
import { checkpointOf, doneWith, recordOf, save } from "../conformance/checkpoints.ts";
import { PLACES, usePlaces } from "./places.fixture.ts";

usePlaces();

const text = fc.oneof(
  fc.string({ unit: fc.constantFrom("a", "\0", "\ud83d", "\ude00", '"', "\\", "$") }),
  fc.nat(3).map((n) => `${n}\0`.repeat(200)),
);
const key = fc.constantFrom("a", "b", "c", "1", "0", "__proto__", "constructor", "$blob", "");
const anything = fc.anything({
  key,
  values: [text, fc.double(), fc.boolean(), fc.constant(null), fc.constant(undefined)],
  maxDepth: 3,
  withBigInt: true,
  withMap: true,
  withSet: true,
  withTypedArray: true,
});
const value = fc.oneof(
  anything,
  fc.nat().map((time) => ({ at: new Date(time), note: "kept" })),
  fc.array(fc.oneof(text, fc.record({ n: fc.nat(3), list: fc.array(text) }, { noNullPrototype: true })), {
    minLength: 20,
    maxLength: 40,
  }),
);

const edit = fc.record({ path: fc.array(fc.nat(), { maxLength: 3 }), how: fc.nat(5), at: fc.nat(), key, value });
type Edit = typeof edit extends fc.Arbitrary<infer T> ? T : never;

/** A changed copy that shares the rest, as reducers make. */
function edited(old: unknown, change: Edit): unknown {
  const [step, ...path] = change.path;
  const { how, value } = change;
  if (Array.isArray(old) && old.length > 0) {
    const place = (step ?? change.at) % old.length;
    if (step !== undefined) return old.with(place, edited(old[place], { ...change, path }));
    const ways = [[...old, value], [...old.slice(1), value], old.toSpliced(place, 1), old.toReversed()];
    return [...ways, [...old, old[place]], old.toSpliced(place, 0, value)][how];
  }
  if (isPlainObject(old)) {
    const entries = Object.entries(old);
    const member = step === undefined ? undefined : entries[step % entries.length];
    if (member) return { ...old, [member[0]]: edited(member[1], { ...change, path }) };
    if (how < 2) return Object.fromEntries(how === 0 ? entries.slice(1) : entries.toReversed());
    return { ...old, [change.key]: value };
  }
  return typeof old === "string" && how < 4 ? `${old}${change.key}\ude00` : value;
}

const action = fc.oneof(
  { weight: 10, arbitrary: fc.record({ edits: fc.array(edit, { maxLength: 3 }), frozen: fc.boolean() }) },
  { weight: 2, arbitrary: fc.record({ forkFrom: fc.nat() }) },
  { weight: 1, arbitrary: fc.record({ keepLast: fc.integer({ min: 1, max: 4 }) }) },
  { weight: 1, arbitrary: fc.constant({ switchSaver: true }) },
);

/** Equality ignores the order of keys, and JSON does not. */
const inOrder = (data: unknown): string => JSON.stringify(data, (_, part) => (typeof part === "bigint" ? 0 : part));

describe.each(PLACES)("%s", (name, newPlace) => {
  const settings = { seed: 3, numRuns: name === "MemorySaver" ? 100 : 12 };

  test("gives back any value", async () => {
    const place = newPlace();
    const [writer, reader] = [place.open(), place.open()];
    const property = fc.asyncProperty(anything, async (data) => {
      const checkpoint = checkpointOf({ data }, undefined, { metadata: { data } });
      await save(writer, "t", checkpoint, recordOf(checkpoint, doneWith({ data })));
      const expected = { checkpoint, log: [doneWith({ data })] };
      for (const saver of [writer, reader]) assert.deepEqual(await saver.get("t", ""), expected);
    });
    await fc.assert(property, { ...settings, numRuns: 4 * settings.numRuns });
  });

  test("agrees with full copies through any edits, forks and prunes", async () => {
    const place = newPlace();
    const savers = [place.open(), place.open()];
    let threads = 0;
    const actions = fc.array(action, { minLength: 10, maxLength: 30 });
    const property = fc.asyncProperty(value, value, actions, async (a, b, actions) => {
      const threadId = `t${threads++}`;
      let parent = checkpointOf({ a, b });
      let live = [parent];
      let model: SavedCheckpoint[] = [{ checkpoint: structuredClone(parent), log: [] }];
      await save(savers[0] as (typeof savers)[0], threadId, parent);

      for (const next of actions) {
        const saver = savers[0] as (typeof savers)[0];
        if ("switchSaver" in next) savers.reverse();
        else if ("forkFrom" in next) parent = live[next.forkFrom % live.length] as Checkpoint;
        else if ("keepLast" in next) {
          await saver.prune({ threadId, keepLast: next.keepLast });
          [live, model] = [live.slice(-next.keepLast), model.slice(-next.keepLast)];
          parent = live.at(-1) as Checkpoint;
        } else {
          const inner = next.edits.map((change) => ({ ...change, path: [change.at, ...change.path] }));
          const values = inner.reduce<unknown>(edited, parent.values) as Values;
          const checkpoint = checkpointOf(next.frozen ? freezeValue(values) : values, parent);
          await save(saver, threadId, checkpoint, recordOf(parent, doneWith(checkpoint.values)));
          model = model.map((saved) =>
            saved.checkpoint.id === parent.id
              ? { ...saved, log: [...saved.log, doneWith(structuredClone(values))] }
              : saved,
          );
          model.push({ checkpoint: structuredClone(checkpoint), log: [] });
          live.push(checkpoint);
          parent = checkpoint;
        }
        assert.deepEqual(await saver.get(threadId, ""), model.at(-1));
      }

      const cold = place.open();
      const history = (await cold.list(threadId, "", { limit: 100 })).reverse();
      assert.deepEqual(history, model);
      for (const { checkpoint } of model) {
        const saved = await cold.get(threadId, "", checkpoint.id);
        assert.equal(inOrder(saved?.checkpoint.values), inOrder(checkpoint.values));
      }
      if ("close" in cold && typeof cold.close === "function") await cold.close();
    });
    await fc.assert(property, settings);
  });
});
