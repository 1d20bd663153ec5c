import { expect, test } from "vitest";
import { type Batch, runBatch } from "./batch.ts";
import { HAZARDS } from "./hazards.ts";
import type { Counts } from "./record.ts";
import { describeSeed } from "./report.ts";
import { RULES } from "./rules.ts";

async function expectNoViolation(batch: Batch): Promise<Counts> {
  const counts: Counts = new Map();
  for await (const result of runBatch(batch, counts)) if (result.violation) expect.fail(describeSeed(result, batch));
  return counts;
}

async function eventsOf(batch: Batch): Promise<(readonly string[])[]> {
  const events = [];
  for await (const result of runBatch(batch)) events.push(result.events);
  return events;
}

test("random programs keep every rule under every hazard, in memory", async () => {
  const counts = await expectNoViolation({ from: 1, seeds: 400, saver: "memory" });
  expect([...HAZARDS, ...Object.keys(RULES)].filter((name) => !counts.has(name))).toEqual([]);
});

test("random programs keep every rule on SQLite", async () => {
  await expectNoViolation({ from: 1001, seeds: 80, saver: "sqlite" });
});

test("a crash before or after any save breaks no rule", async () => {
  await expectNoViolation({ from: 2001, seeds: 6, saver: "memory", everySave: true });
});

test("a task within a tool gets a new key when a deploy changes the tool's defaults", async () => {
  for (const from of [15_973, 18_180]) await expectNoViolation({ from, seeds: 1, saver: "memory" });
});

test("a seed gives the same events each time", async () => {
  const batch: Batch = { from: 3001, seeds: 40, saver: "memory" };
  expect(await eventsOf(batch)).toEqual(await eventsOf(batch));
});
