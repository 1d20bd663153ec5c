import type { Worker } from "node:worker_threads";
import { leaseEnd } from "@pawl/savers";
import { type Database, toColumn } from "@pawl/storage";
import type { ReportError } from "../../protocol/errors.ts";

/** How long the event loop may be blocked before the process counts as frozen, and its runs go to others. */
const MAX_BLOCK_MS = 60_000;

const CHECK_MS = 1000;

/** The main thread renews every 2 seconds, so after this long without a sign of it, it has missed a turn. */
const LATE_MS = 3000;

// As text, so that no build or bundle has to carry a second file. It opens a connection only while it is needed.
const SOURCE = `
const { parentPort, workerData: { base, url, statement, pulse } } = require("node:worker_threads");
const held = new Map();
let seen, since, pool;
parentPort.on("message", ([id, thread]) => (thread === undefined ? held.delete(id) : held.set(id, thread)));
async function check() {
  const now = performance.now();
  if (Atomics.load(pulse, 0) !== seen) [seen, since] = [Atomics.load(pulse, 0), now];
  if (held.size === 0 || now - since < ${LATE_MS} || now - since > ${MAX_BLOCK_MS}) return;
  const { Pool } = require("node:module").createRequire(base)("pg");
  pool ??= new Pool({ connectionString: url, max: 1, connectionTimeoutMillis: 3000, query_timeout: 3000 }).on("error", () => {});
  await pool.query(statement.text, [statement.queue, [...held.keys()], [...held.values()]]);
}
(function next() {
  setTimeout(() => check().catch((error) => parentPort.postMessage(error.message)).finally(next), ${CHECK_MS});
})();
`;

/** Where the jobs are. */
export interface StandInOptions {
  db: Database;
  url: string;
  schema: string;
  queue: string;
  report: ReportError;
}

/** Only what has not lapsed is renewed. A row that is locked is being written by its holder, or taken over. */
function renewal({ db, schema }: StandInOptions): string {
  const threads = db.table("threads");
  return `with jobs as (
      update ${schema}.job set heartbeat_on = now() where name = $1 and id in (select id from ${schema}.job
        where name = $1 and id = any($2::uuid[]) and state = 'active' for update skip locked))
    update ${threads} set held_until = ${leaseEnd(db)} where key in (select key from ${threads}
      where id = any($3::text[]) and holder is not null and held_until > ${db.dialect.now} for update skip locked)`;
}

/** Renews a process's jobs and thread leases from another thread, while a node blocks the event loop. It dies and freezes with the process. */
export class StandIn {
  readonly #worker: Worker;
  readonly #pulsing: NodeJS.Timeout;

  constructor(options: StandInOptions) {
    const { url, queue, report } = options;
    const pulse = new Int32Array(new SharedArrayBuffer(4));
    const workerData = { base: import.meta.url, url, statement: { text: renewal(options), queue }, pulse };
    // A bundler would look for the file of a `Worker` that is imported.
    const threads = process.getBuiltinModule("node:worker_threads");
    this.#worker = new threads.Worker(SOURCE, { eval: true, execArgv: [], workerData });
    this.#worker.on("error", report).on("message", (reason: string) => {
      report(new Error(`Runs could not be renewed while the event loop was blocked: ${reason}`));
    });
    this.#worker.unref();
    this.#pulsing = setInterval(() => Atomics.add(pulse, 0, 1), CHECK_MS).unref();
  }

  hold(jobId: string, threadId: string): void {
    this.#worker.postMessage([jobId, toColumn(threadId)]);
  }

  release(jobId: string): void {
    this.#worker.postMessage([jobId]);
  }

  async stop(): Promise<void> {
    clearInterval(this.#pulsing);
    await this.#worker.terminate();
  }
}
