import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { builtProgram } from "../../scripts/bundling/test-package.ts";
import type { Report } from "./programs.ts";
import type { Job } from "./worker.ts";

const worker = await builtProgram("tests/crashes/worker.ts");

/** Starts a worker, which waits for `go`. `fileBlocks` limits the size of the files that it writes. */
export async function startWorker(job: Job, fileBlocks?: number) {
  const limit = fileBlocks === undefined ? "" : `ulimit -f ${fileBlocks} && `;
  const command = ["-c", `${limit}exec "$@"`, "sh", process.execPath, worker, JSON.stringify(job)];
  const child = spawn("sh", command, { stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(child, "close");
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  if ((await lines.next()).done) throw new Error("The worker did not start.");
  return {
    kill: () => child.kill("SIGKILL"),
    /** Gives all that it reported, and the signal that ended it, if one did. */
    async go(onReport?: (report: Report, count: number) => void) {
      const reports: Report[] = [];
      child.stdin.end();
      for await (const line of lines) {
        const report = JSON.parse(line);
        reports.push(report);
        onReport?.(report, reports.length);
      }
      const [, signal] = await closed;
      return { reports, signal };
    },
  };
}
