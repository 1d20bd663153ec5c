import { execFileSync, spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { closedAfterTest, postgresUrl, sqlitePath } from "../threads/databases.ts";
import { killedRun, randomMoments } from "./killed-run.ts";
import { startWorker } from "./processes.ts";
import { counted, counter, onThread, openSaver, type Report, textsOf } from "./programs.ts";

const numbered = (name: string, length: number): string[] => Array.from({ length }, (_, nth) => `${name} ${nth}`);
const shown = (reports: Report[]): string[] =>
  reports.flatMap((report) => (report.kind === "shown" ? report.text : []));

describe.each([
  ["SQLite", sqlitePath],
  ["PostgreSQL", postgresUrl],
])("on %s", (_, locate) => {
  test("a run that gets SIGKILL resumes, repeats no saved call, and repeats a call in flight under its key", async () => {
    const database = await locate();
    const saver = closedAfterTest(openSaver(database));
    const duringLastCall = { reports: Number.POSITIVE_INFINITY, delayMs: 50 };
    const [last] = await Promise.all(
      [duringLastCall, ...randomMoments(3, 1)].map((moment, nth) => killedRun(saver, database, `run-${nth}`, [moment])),
    );
    expect(last.repeats).toBeGreaterThan(0);
    expect(last.kills[0].savedCalls).toBeGreaterThan(0);
  });

  test("two processes that write 120 turns to one thread lose none, and each turn sees all before it", async () => {
    const database = await locate();
    const sent = [numbered("a", 60), numbered("b", 60)];
    const workers = await Promise.all(sent.map((messages) => startWorker({ database, thread: "shared", messages })));
    const outcomes = await Promise.all(workers.map((worker) => worker.go()));
    expect(outcomes.map(({ reports }) => shown(reports))).toEqual(sent);

    const texts = await textsOf(closedAfterTest(openSaver(database)), "shared");
    const turns = texts.filter((_, place) => place % 2 === 0);
    expect(texts).toEqual(counted(turns));
    expect(["a", "b"].map((name) => turns.filter((text) => text.startsWith(name)))).toEqual(sent);
  });
});

describe("with many threads that share commits on PostgreSQL", () => {
  const threads = 12;

  test("SIGKILL loses no turn that was acknowledged, and leaves no part of a commit", async () => {
    const database = await postgresUrl();
    const messages = numbered("turn", 500);
    const worker = await startWorker({ database, thread: "killed", threads, messages });
    const { reports, signal } = await worker.go((_, count) => count === 5 * threads && worker.kill());
    expect(signal).toBe("SIGKILL");
    const saver = closedAfterTest(openSaver(database));
    for (const id of numbered("killed", threads)) {
      const acknowledged = shown(reports).filter((text) => text.startsWith(`${id}:`)).length;
      const texts = await textsOf(saver, id);
      expect(texts.length).toBeGreaterThanOrEqual(2 * acknowledged);
      expect(texts).toEqual(counted(messages).slice(0, texts.length));
    }
  });

  test("two processes that take turns on the same threads lose no turn", async () => {
    const database = await postgresUrl();
    const sent = [numbered("a", 5), numbered("b", 5)];
    const start = (messages: string[]) => startWorker({ database, thread: "raced", threads, messages });
    await Promise.all((await Promise.all(sent.map(start))).map((worker) => worker.go()));
    const saver = closedAfterTest(openSaver(database));
    for (const id of numbered("raced", threads)) {
      const texts = await textsOf(saver, id);
      const turns = texts.filter((_, place) => place % 2 === 0);
      expect(texts).toEqual(counted(turns));
      expect(["a", "b"].map((name) => turns.filter((text) => text.startsWith(name)))).toEqual(sent);
    }
  });
});

/** Mounts a small file system on the folder if this user may. Otherwise a limit on the size of files must stand in. */
function smallDisk(folder: string): { fileBlocks?: number; makeRoom?(): void } {
  if (spawnSync("mount", ["-t", "tmpfs", "-o", "size=512k", "tmpfs", folder]).status !== 0) return { fileBlocks: 1024 };
  onTestFinished(() => void execFileSync("umount", ["--lazy", folder]));
  return { makeRoom: () => execFileSync("mount", ["-o", "remount,size=64m", folder]) };
}

test("a full disk stops the run with a clear error, loses nothing, and the turn can be sent again", async () => {
  const database = sqlitePath();
  const disk = smallDisk(dirname(database));
  const messages = numbered("turn", 500);
  const { reports } = await (await startWorker({ database, thread: "t", messages }, disk.fileBlocks)).go();
  expect(reports.at(-1)).toMatchObject({ code: "DATABASE_FULL", message: expect.stringContaining("Free some space") });
  const acknowledged = shown(reports);
  expect(acknowledged.length).toBeGreaterThan(0);

  disk.makeRoom?.();
  const saver = closedAfterTest(openSaver(database));
  const failed = messages[acknowledged.length];
  await counter(saver).invoke({ messages: failed }, { ...onThread("t"), idempotencyKey: failed });
  expect(await textsOf(saver, "t")).toEqual(counted([...acknowledged, failed]));
});
