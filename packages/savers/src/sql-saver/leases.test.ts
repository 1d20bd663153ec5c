import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { bundledProgram } from "@pawl/base/program.fixture";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { checkpointOf, idsOf, save, WAIT } from "../conformance/checkpoints.ts";
import { chat } from "../saver/chat.fixture.ts";
import { inPostgres, inSqlite, SQL_PLACES, usePlaces } from "../saver/places.fixture.ts";

usePlaces();

const REJECT = { onBusy: "reject" } as const;

const script = await bundledProgram(new URL("holder.fixture.ts", import.meta.url));

function startHolder(...args: string[]) {
  const child = spawn(process.execPath, [script, ...args], { stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, held: once(child.stdout, "data"), exited: once(child, "exit") };
}

describe.each(SQL_PLACES)("two of %s", (_, newPlace) => {
  test("lose no turn on one thread", async () => {
    const place = newPlace();
    await Promise.all([chat(place.open(), "t", 15), chat(place.open(), "t", 15)]);
    expect((await place.open().get("t", ""))?.checkpoint.values.messages).toHaveLength(60);
  });

  test("give a freed thread to the one that waited, not back to the one that had it", async () => {
    const place = newPlace();
    const [busy, waiting, db] = [place.open(), place.open(), place.database()];
    const lease = await busy.acquire("t", WAIT);
    const turns = [save(busy, "t", checkpointOf({}, undefined, { id: "busy" }))];
    turns.push(save(waiting, "t", checkpointOf({}, undefined, { id: "waiting" })));
    const waiters = () => db.query(`select 1 from ${db.table("threads")} where waiter is not null`);
    await expect.poll(waiters, { timeout: 20_000 }).toHaveLength(1);
    await lease.release();
    await Promise.all(turns);
    expect(await idsOf(busy, "t")).toEqual(["busy", "waiting"]);
  });

  test("refuse or stop waiting for each other's thread, until its saver closes", async () => {
    const place = newPlace();
    const [first, second] = [place.open(), place.open()];
    const lease = await first.acquire("t", WAIT);
    await expect(second.acquire("t", REJECT)).rejects.toMatchObject({ code: "THREAD_BUSY" });
    const signal = AbortSignal.timeout(50);
    await expect(second.acquire("t", { ...WAIT, signal })).rejects.toMatchObject({ name: "TimeoutError" });
    await first.end();
    await (await second.acquire("t", REJECT)).release();
    await expect(lease.commit()).rejects.toMatchObject({ code: "LEASE_LOST" });
  });

  test("do not keep a process alive", async () => {
    expect(await startHolder(newPlace().address).exited).toEqual([0, null]);
  });
});

test("on SQLite a blocked process keeps its thread, and a killed one's is free at once", async () => {
  const place = inSqlite();
  const { child, held, exited } = startHolder(place.address, "block");
  await held;
  const saver = place.open();
  await expect(saver.acquire("t", { ...WAIT, signal: AbortSignal.timeout(1200) })).rejects.toThrow(/timeout/);
  child.kill("SIGKILL");
  await exited;
  await (await saver.acquire("t", REJECT)).release();
  expect((await saver.get("t", ""))?.checkpoint.values).toEqual({ by: "holder" });
  await saver.close();
  await save(place.open(), "t");
  expect(readdirSync(`${place.address}-locks`)).toHaveLength(1);
});

describe("on PostgreSQL", () => {
  async function stalled() {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    onTestFinished(() => void vi.useRealTimers());
    const place = inPostgres();
    const db = place.database();
    const onLost = vi.fn();
    const lease = await place.open().acquire("t", { ...WAIT, onLost });
    await db.write(`update ${db.table("threads")} set held_until = held_until - 15000`);
    return { db, lease, onLost, other: place.open() };
  }

  test("a holder that has been silent for 15 s is replaced, and then cannot write", async () => {
    const { lease, other } = await stalled();
    const taken = await other.acquire("t", REJECT);
    lease.stage([{ checkpoint: checkpointOf({ by: "stalled" }) }]);
    await expect(lease.commit()).rejects.toMatchObject({ code: "LEASE_LOST" });
    await lease.release();
    taken.stage([{ checkpoint: checkpointOf({}, undefined, { id: "taken" }) }]);
    await taken.commit();
    expect(await idsOf(other, "t")).toEqual(["taken"]);
  });

  test("a heartbeat tells a holder that it was replaced", async () => {
    const { onLost, other } = await stalled();
    await other.acquire("t", REJECT);
    vi.advanceTimersToNextTimer();
    await expect.poll(() => onLost.mock.calls[0], { timeout: 20_000 }).toMatchObject([{ code: "LEASE_LOST" }]);
  });

  test("a heartbeat renews a lease", async () => {
    const { db, onLost, other } = await stalled();
    vi.advanceTimersToNextTimer();
    const live = () => db.query(`select 1 from ${db.table("threads")} where held_until > ${db.dialect.now}`);
    await expect.poll(live, { timeout: 20_000 }).toHaveLength(1);
    await expect(other.acquire("t", REJECT)).rejects.toMatchObject({ code: "THREAD_BUSY" });
    expect(onLost).not.toHaveBeenCalled();
  });
});
