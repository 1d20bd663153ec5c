// PAWL_POSTGRES_BIN=FOLDER npm run chaos -- [--runs N] [--threads N] [--takeover-seconds N]
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import * as z from "zod";
import { PostgresDatabase } from "../../packages/storage/src/sql/postgres.ts";
import { type Accepted, Customers } from "./customers.ts";
import { gatherEvidence, recordTransitions } from "./evidence.ts";
import { INVOICES, invoiceOf, invoicesOf } from "./orders.ts";
import { startOwnPostgres } from "./own-postgres.ts";
import { type Line, type PawlProcess, startPawl } from "./pawl-process.ts";
import { PROMISES } from "./promises.ts";
import { until } from "./until.ts";
import { WAITING_PROMISES, Waiters } from "./waiters.ts";

const text = { type: "string" } as const;
const { values } = parseArgs({ options: { runs: text, threads: text, "takeover-seconds": text } });
const atLeast = (least: number) => z.coerce.number().int().min(least);
const options = z
  .object({
    runs: atLeast(10).default(1000),
    threads: atLeast(1).default(200),
    "takeover-seconds": atLeast(1).default(20),
    bin: z.string("Set PAWL_POSTGRES_BIN to the folder of PostgreSQL's initdb and pg_ctl."),
  })
  .safeParse({ ...values, bin: process.env.PAWL_POSTGRES_BIN });
if (!options.success) {
  console.error(z.prettifyError(options.error));
  process.exit(1);
}
const { runs, threads, "takeover-seconds": takeoverLimit, bin } = options.data;

// Whatever ends this process, its exit handlers end those that it started.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
const releases = mkdtempSync(join(tmpdir(), "pawl-chaos-"));
process.on("exit", () => rmSync(releases, { recursive: true }));

const postgres = await startOwnPostgres(bin);
const db = new PostgresDatabase(postgres.url);
const everyone: PawlProcess[] = [];
const killed = new Set<PawlProcess>();
const liveServers = (): PawlProcess[] => everyone.filter((each) => each.url !== "" && !killed.has(each));
const customers = new Customers(liveServers);
const waiters = new Waiters(customers, Math.ceil(threads / 10));

let version = "1";
const oldWorkers = new Set<PawlProcess>();

async function start(...args: string[]): Promise<void> {
  const started = await startPawl([...args, "--db", postgres.url], { RELEASES: releases, VERSION: version });
  everyone.push(started);
  if (args[0] === "worker" && version === "1") oldWorkers.add(started);
  started.closed.then(() => {
    if (!killed.has(started)) throw new Error(`A pawl ${args[0]} ended by itself.`);
  });
}
const startServer = () => start("serve", "--port", "0", "--no-execute");
const startWorker = () => start("worker", "--concurrency", "20");

async function kill(victim: PawlProcess): Promise<void> {
  killed.add(victim);
  victim.child.kill("SIGKILL");
  await victim.closed;
}

const heldCall = ({ order }: Accepted): string => invoiceOf(order, INVOICES - 1);

const release = (name: string): void => writeFileSync(join(releases, name), "");

/** Waits for an attempt later than `after` to be in the run's held call. */
const holderOf = (run: Accepted, after = 0) =>
  until(`a worker is in the call ${heldCall(run)}`, () =>
    everyone
      .flatMap((worker) =>
        worker.lines.filter(({ invoice }) => invoice === heldCall(run)).map((line) => ({ worker, ...line })),
      )
      .find(({ attempt }) => attempt > after),
  );

const stopOf = ({ lines }: PawlProcess, { run_id, attempt }: Line): Line | undefined =>
  lines.find((line) => line.msg === "run stopped" && line.run_id === run_id && line.attempt === attempt);

const handedBack = (): number =>
  everyone.flatMap(({ lines }) => lines).filter((line) => JSON.stringify(line).includes("NEWER_THREAD")).length;

const takeovers: { victim: PawlProcess; time: number }[] = [];

/** Each fault strikes while a run is in its held call, whose sibling has been recorded. */
const FAULTS: [name: string, strike: (run: Accepted) => Promise<unknown>, prepare?: () => Promise<void>][] = [
  ["SIGKILL of a worker", killWorker],
  ["SIGKILL of a server", killServer],
  ["SIGSTOP of a worker, until it is replaced", freezeWorker],
  ["A crash and restart of PostgreSQL", restartPostgres],
  ["SIGKILL of another worker", killWorker],
  ["A rolling deploy of version 2, and then SIGKILL of the old workers", killOldWorkers, startNewWorker],
];

async function killWorker(run: Accepted): Promise<void> {
  const { worker, attempt } = await holderOf(run);
  takeovers.push({ victim: worker, time: Date.now() });
  await kill(worker);
  await Promise.all([startWorker(), holderOf(run, attempt)]);
}

function startNewWorker(): Promise<void> {
  version = "2";
  return startWorker();
}

/** Until then both versions take runs, and an old worker must hand back those of threads that have migrated. */
async function killOldWorkers(run: Accepted): Promise<void> {
  const { worker, attempt } = await holderOf(run);
  const others = `select 1 from pawl_server_runs where status in ('pending', 'running') and thread_id <> $1`;
  await until("the other threads' runs end", async () => (await db.query(others, [run.threadId])).length === 0);
  await Promise.all([...oldWorkers].filter((each) => !killed.has(each)).map(kill));
  if (oldWorkers.has(worker)) await holderOf(run, attempt);
}

async function killServer(): Promise<void> {
  await kill(liveServers()[0] as PawlProcess);
  await startServer();
}

/** The frozen worker's call returns as soon as it wakes, and before that of its successor. */
async function freezeWorker(run: Accepted): Promise<void> {
  const { worker, ...call } = await holderOf(run);
  takeovers.push({ victim: worker, time: Date.now() });
  worker.child.kill("SIGSTOP");
  await holderOf(run, call.attempt);
  release(`${heldCall(run)}-in-${worker.child.pid}`);
  worker.child.kill("SIGCONT");
  await until("the worker that was frozen gives up its run", () => stopOf(worker, call));
}

/** The held call returns during the outage, so that its result cannot be saved. */
async function restartPostgres(run: Accepted): Promise<void> {
  await postgres.crash();
  release(heldCall(run));
  for (const { url } of liveServers()) {
    await until("a server says that it is not ready", async () => (await fetch(`${url}/ready`)).status === 503);
  }
  await postgres.start();
}

/** Places the orders from `first` up to `end`, two to a thread, and lets the fault strike in the middle of them. */
async function wave(first: number, end: number, strike: (run: Accepted) => Promise<unknown>): Promise<void> {
  const lanes = new Map<string, Promise<unknown>>();
  const going: Promise<unknown>[] = [];
  async function ambush(run: Accepted): Promise<void> {
    const sibling = `select 1 from pawl_log where body like $1 union all select 1 from pawl_blobs where body like $1`;
    const pattern = `%receipt ${invoiceOf(run.order, INVOICES - 2)} %`;
    // An earlier held order may have been recorded though its request failed.
    for (const order of customers.unanswered) release(invoiceOf(order, INVOICES - 1));
    await holderOf(run);
    await until("the held call's sibling is recorded", async () => (await db.query(sibling, [pattern])).length);
    await waiters.meet(() => strike(run), version === "2");
    release(heldCall(run));
  }
  for (let nth = first; nth < end; nth++) {
    const threadId = `thread-${(nth >> 1) % threads}`;
    const held = nth === first + Math.floor((end - first) / 3);
    const placed = Promise.resolve(lanes.get(threadId)).then(() => customers.order(threadId, held ? "held" : "order"));
    lanes.set(threadId, placed);
    going.push(placed.then((run) => Promise.all([customers.follow(run), held && ambush(run)])));
    // Four requests at a time keep orders arriving while the fault strikes.
    if (nth % 8 === 7) await placed;
  }
  await Promise.all(going);
}

/** Sends orders to threads that have migrated, until a worker of version 1 has handed one of them back. */
async function meetOldWorker(): Promise<void> {
  version = "1";
  await startWorker();
  const migrated = await db.query<{ id: string }>(`select id from pawl_threads
    where id like 'thread-%' and key in (select thread from pawl_checkpoints where body like '%"version":2%') limit 10`);
  const before = handedBack();
  await until("an old worker hands a run back", async () => {
    await Promise.all(migrated.map(async ({ id }) => customers.follow(await customers.order(id, "order"))));
    return handedBack() > before;
  });
}

/** For each run that a victim had, the seconds until its next attempt called a tool or ended. */
function takeoverSeconds(): number[] {
  const progress = everyone
    .flatMap(({ lines }) => lines)
    .filter(({ msg, status }) => msg === "call started" || status === "success")
    .sort((a, b) => a.time - b.time);
  return takeovers.flatMap(({ victim, time }) =>
    victim.lines
      .filter((line) => line.msg === "run started" && line.time <= time && (stopOf(victim, line)?.time ?? time) >= time)
      .flatMap((held) => progress.find(({ run_id, attempt }) => run_id === held.run_id && attempt > held.attempt) ?? [])
      .map((next) => (next.time - time) / 1000),
  );
}

const began = performance.now();
const seconds = (): string => ((performance.now() - began) / 1000).toFixed(0);
await Promise.all([startServer(), startServer(), startWorker(), startWorker(), startWorker()]);
await recordTransitions(db);
for (const [nth, [name, strike, prepare]] of FAULTS.entries()) {
  console.log(`${seconds().padStart(4)} s  ${name}`);
  await prepare?.();
  await wave(Math.floor((runs * nth) / FAULTS.length), Math.floor((runs * (nth + 1)) / FAULTS.length), strike);
}
console.log(`${seconds().padStart(4)} s  An old worker comes back`);
await meetOldWorker();
const waited = await waiters.gather();
await until("the queue is empty", async () => (await db.query("select id from pawl_queue.job")).length === 0);

const evidence = { ...(await gatherEvidence(db, customers, everyone)), ...waited };
let broken = false;
for (const [promise, check] of Object.entries({ ...PROMISES, ...WAITING_PROMISES })) {
  try {
    check(evidence);
    console.log(`ok      ${promise}`);
  } catch (error) {
    broken = true;
    console.log(`FAILED  ${promise}`, error);
  }
}
const waits = takeoverSeconds().sort((a, b) => a - b);
const inTime = waits.length >= takeovers.length && waits.every((wait) => wait <= takeoverLimit);
const [median, longest] = [waits[waits.length >> 1], waits.at(-1)].map((wait) => wait?.toFixed(1));
const executed = evidence.threads.flatMap((thread) => thread.runs);
const heard = evidence.accepted.flatMap((run) => run.heard);
console.log(`${inTime ? "ok    " : "FAILED"}  ${waits.length} runs were taken over within ${takeoverLimit} s: median ${median} s, longest ${longest} s
${evidence.accepted.length} runs of a scripted model on ${evidence.threads.length} threads in ${seconds()} s, on Node ${process.versions.node} at a load of ${loadavg()[0]?.toFixed(1)}.
${evidence.unanswered.size} requests failed, of which ${executed.length - evidence.accepted.length} had been recorded and ran too.
${evidence.calls.length - executed.flatMap(({ order }) => invoicesOf(order)).length} calls in flight ran again, each under the same idempotency key.
${evidence.threads.filter(({ migrated }) => migrated).length} threads migrated, and old workers handed back ${handedBack()} runs.
${waited.deliveries.length} threads waited and ${waited.chats.length} were steered, in ${[...waited.deliveries, ...waited.chats].flatMap((thread) => thread.runs).length} further runs.
Clients heard ${heard.length} events and rejoined ${customers.rejoins} times.`);
process.exit(broken || !inTime ? 1 : 0);
