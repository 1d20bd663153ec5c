import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { freezeValue } from "@pawl/graph";
import { expect, test } from "vitest";
import { checkpointOf, doneWith, recordOf, save } from "../conformance/checkpoints.ts";
import { MemorySaver } from "./memory-saver.ts";

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

function heapUsed(): number {
  collectGarbage();
  return process.memoryUsage().heapUsed;
}

test("shares what cannot change", async () => {
  const saver = new MemorySaver();
  const plan = freezeValue({ steps: ["a"] });
  await save(saver, "t", checkpointOf({ plan }));
  expect((await saver.get("t", ""))?.checkpoint.values.plan).toBe(plan);
});

test.each<[string, (old: never) => unknown, unknown]>([
  ["list", (list: number[]) => freezeValue([...list, list.length], list), []],
  ["nested list", ({ list }: { list: number[] }) => freezeValue({ list: [...list, list.length] }), { list: [] }],
  ["string", (text: string) => `${text}12345678`, ""],
])("keeps no full copy of a growing %s for each checkpoint", async (_, grow, start) => {
  const steps = 4000;
  const saver = new MemorySaver();
  const before = heapUsed();
  let head = checkpointOf({ value: start });
  for (let step = 0; step < steps; step++) {
    const next = checkpointOf({ value: grow(head.values.value as never) }, head);
    await save(saver, "t", next, recordOf(head, doneWith(next.values)));
    head = next;
  }
  // Full copies would take 16,000 bytes a step.
  expect((heapUsed() - before) / steps).toBeLessThan(5000);
  expect((await saver.list("t", "", { limit: 1 }))[0]?.checkpoint).toEqual(head);
});
