import { STEERING } from "@pawl/graph";
import { DatabaseError } from "@pawl/storage";
import { expect, onTestFinished, test, vi } from "vitest";
import { checkpointOf, doneWith, recordOf, WAIT } from "../conformance/checkpoints.ts";
import { textOf } from "../saver/chat.fixture.ts";
import { inPostgres, usePlaces } from "../saver/places.fixture.ts";
import { MAX_GROUP, MAX_SHARED_SIZE } from "./group-commit.ts";
import type { SqlLease } from "./sql-lease.ts";
import { SqlSaver } from "./sql-saver.ts";

usePlaces();

/** PGlite runs one transaction at a time, so there an open one holds up every other. */
const REAL_SERVER = Boolean(process.env.PAWL_TEST_POSTGRES_URL);

/** A saver that holds these threads, each with a staged checkpoint whose values name it. */
async function holding(...threadIds: string[]) {
  // A heartbeat locks the threads' rows for a moment, which would change the count of statements.
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const place = inPostgres();
  const db = place.database();
  const saver = new SqlSaver(db);
  await saver.setup();
  const leases = await Promise.all(threadIds.map((id) => saver.acquire(id, { ...WAIT, runId: `run ${id}` })));
  for (const lease of leases) stage(lease, { of: lease.claim.threadId });
  const reader = place.open();
  const writes = vi.spyOn(db, "write");
  return {
    db,
    saver,
    reader,
    leases: leases as [SqlLease, SqlLease, SqlLease, ...SqlLease[]],
    writes,
    /** How many statements have carried commits. */
    statements: () => writes.mock.calls.filter(([text]) => text.includes("fence")).length,
    saved: () => Promise.all(threadIds.map(async (id) => (await reader.get(id, ""))?.checkpoint.values.of)),
  };
}

const stage = (lease: SqlLease, values: Record<string, unknown>): void =>
  lease.stage([{ checkpoint: checkpointOf(values) }]);

/** "saved", or the error's code. */
const outcomeOf = (lease: SqlLease): Promise<string> =>
  lease.commit().then(
    () => "saved",
    (error) => error.code,
  );

const commitAll = (leases: SqlLease[]): Promise<string[]> => Promise.all(leases.map(outcomeOf));

test("commits that wait together are one statement, and each thread gets its own rows", async () => {
  const ids = ["a", 'b"\\\0', "서울"];
  const { leases, reader, statements } = await holding(...ids);
  const steps = ids.map((id) => ({
    checkpoint: checkpointOf({ own: textOf(id), common: textOf("common") }),
    log: [doneWith({ by: id })],
  }));
  for (const [nth, { checkpoint, log }] of steps.entries()) {
    leases[nth]?.stage([{ checkpoint }, ...log.map((record) => recordOf(checkpoint, record))]);
  }
  expect(await commitAll(leases)).toEqual(["saved", "saved", "saved"]);
  expect(statements()).toBe(1);
  expect(await Promise.all(ids.map((id) => reader.get(id, "")))).toEqual(steps);
  expect((await reader.listThreads()).map(({ threadId }) => threadId).sort()).toEqual(ids);
  await Promise.all(leases.map((lease) => lease.release()));
  expect([await reader.rollback("a", "run 서울"), await reader.rollback("a", "run a")]).toEqual([false, true]);
});

test("a lone commit is sent before any timer or I/O", async () => {
  const { leases, statements } = await holding("a");
  const committed = leases[0].commit();
  await new Promise((resolve) => process.nextTick(resolve));
  expect(statements()).toBe(1);
  await committed;
});

test("a statement takes a limited number of commits, and a large commit has its own", async () => {
  const ids = Array.from({ length: 3 * MAX_GROUP + 1 }, (_, nth) => `t${nth}`);
  const { leases, statements, saved } = await holding(...ids);
  stage(leases[0], { of: "t0", text: "x".repeat(MAX_SHARED_SIZE) });
  await commitAll(leases.slice(0, 3));
  expect(statements()).toBe(2);
  for (const lease of leases) stage(lease, { of: lease.claim.threadId });
  await commitAll(leases);
  expect(statements()).toBe(2 + 4);
  expect(await saved()).toEqual(ids);
});

test("a thread whose lease is lost writes nothing, and the others are saved", async () => {
  const { db, leases, saved } = await holding("a", "b", "c");
  await db.write(`update ${db.table("threads")} set holder = 'another' where id = 'b'`);
  expect(await commitAll(leases)).toEqual(["saved", "LEASE_LOST", "saved"]);
  expect(await saved()).toEqual(["a", undefined, "c"]);
});

test("a value that the database refuses fails only its own thread", async () => {
  const { db, leases, saved } = await holding("a", "refused", "c");
  await db.write(`alter table ${db.table("versions")} add check (body not like '%refused%')`);
  expect(await commitAll(leases)).toEqual(["saved", "DATABASE_FAILED", "saved"]);
  expect(await saved()).toEqual(["a", undefined, "c"]);
});

test("a statement whose answer is lost is acknowledged to no thread, and is not repeated", async () => {
  const { db, leases, writes, statements, saved } = await holding("a", "b");
  writes.mockImplementationOnce(async (text, parameters) => {
    await db.query(text, parameters);
    throw new DatabaseError("DATABASE_UNAVAILABLE", "The database");
  });
  expect(await commitAll(leases)).toEqual(["DATABASE_UNAVAILABLE", "DATABASE_UNAVAILABLE"]);
  expect([statements(), await saved()]).toEqual([1, ["a", "b"]]);
});

test("each thread of a group finds its own steered messages, and takes its own items", async () => {
  const { leases, saver } = await holding("a", "b", "c");
  for (const id of ["b", "c"]) await saver.inbox.add(id, { key: "key", name: STEERING, payload: id, sentAt: 1 });
  const checkpoint = checkpointOf({});
  leases[2].stage([{ checkpoint }, recordOf(checkpoint, { kind: "taken", taken: ["key"] })]);
  await commitAll(leases);
  const waiting = await Promise.all(["a", "b", "c"].map((id) => saver.inbox.read(id, STEERING)));
  expect(waiting).toMatchObject([[], [{ payload: "b" }], []]);
});

test.runIf(REAL_SERVER)("a thread whose row is locked waits alone, and a takeover meanwhile stops it", async () => {
  const { db, leases, saved } = await holding("confirmed", "taken", "c", "d");
  const [confirmed, taken, ...others] = leases;
  const { blocked } = await db.transaction("write", async (sql) => {
    await confirmed.confirm(sql);
    await sql.query(`update ${db.table("threads")} set holder = 'another' where id = 'taken'`);
    const blocked = commitAll([confirmed, taken]);
    expect(await commitAll(others)).toEqual(["saved", "saved"]);
    expect(await saved()).toEqual([undefined, undefined, "c", "d"]);
    return { blocked };
  });
  expect(await blocked).toEqual(["saved", "LEASE_LOST"]);
  expect(await saved()).toEqual(["confirmed", undefined, "c", "d"]);
});

test.runIf(REAL_SERVER)("statements that are stuck do not hold up later commits", async () => {
  const { db, leases, statements } = await holding("a", "b", "c");
  const blocked: Promise<string>[] = [];
  await db.transaction("write", async (sql) => {
    for (const lease of leases.slice(0, 2)) {
      await lease.confirm(sql);
      blocked.push(outcomeOf(lease));
      await expect.poll(statements).toBe(blocked.length);
    }
    expect(await outcomeOf(leases[2])).toBe("saved");
  });
  expect(await Promise.all(blocked)).toEqual(["saved", "saved"]);
});
