import type { Worker } from "node:worker_threads";
import { leaseRenewal, type SqlSaver } from "@pawl/savers";
import type { Database } from "@pawl/storage";
import type { ReportError } from "../../protocol/errors.ts";

/** How long the event loop may be blocked before the process counts as frozen, and its runs go to others. */
const MAX_BLOCK_MS = 60_000;

const CHECK_MS = 1000;

/** The main thread renews every 2 seconds, so after this long without a pulse it has missed a renewal. */
const LATE_MS = 3000;

// As text, so that no build or bundle has to carry a second file. It opens a connection only while it is needed.
const SOURCE = `
const { parentPort, workerData: { base, url, statement, pulse } } = require("node:worker_threads");
const held = new Map();
let seen, since, pool;
parentPort.on("message", ([holder, key]) => (key === undefined ? held.delete(holder) : held.set(holder, key)));
async function check() {
  const now = performance.now();
  if (Atomics.load(pulse, 0) !== seen) [seen, since] = [Atomics.load(pulse, 0), now];
  if (held.size === 0 || now - since < ${LATE_MS} || now - since > ${MAX_BLOCK_MS}) return;
  const { Pool } = require("node:module").createRequire(base)("pg");
  pool ??= new Pool({ connectionString: url, max: 1, connectionTimeoutMillis: 3000, query_timeout: 3000 }).on("error", () => {});
  await pool.query(statement, [JSON.stringify([...held.values()]), JSON.stringify([...held.keys()])]);
}
(function next() {
  setTimeout(() => check().catch((error) => parentPort.postMessage(error.message)).finally(next), ${CHECK_MS});
})();
`;

/**
 * Renews a saver's leases from a worker thread while a node blocks the event loop. It dies or freezes with the process.
 */
export class LeaseRenewer {
  readonly #worker: Worker;
  readonly #pulsing: NodeJS.Timeout;

  constructor(db: Database, url: string, saver: SqlSaver, report: ReportError) {
    const pulse = new Int32Array(new SharedArrayBuffer(4));
    const workerData = { base: import.meta.url, url, statement: leaseRenewal(db), pulse };
    // A bundler would look for the file of a `Worker` that is imported.
    const threads = process.getBuiltinModule("node:worker_threads");
    this.#worker = new threads.Worker(SOURCE, { eval: true, execArgv: [], workerData });
    this.#worker.on("error", report).on("message", (reason: string) => {
      report(new Error(`Runs could not be renewed while the event loop was blocked: ${reason}`));
    });
    this.#worker.unref();
    this.#pulsing = setInterval(() => Atomics.add(pulse, 0, 1), CHECK_MS).unref();
    saver.observeLeases((holder, key) => this.#worker.postMessage([holder, key]));
  }

  async stop(): Promise<void> {
    clearInterval(this.#pulsing);
    await this.#worker.terminate();
  }
}
