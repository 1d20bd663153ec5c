import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { build } from "tsdown";
import type { Report } from "./programs.ts";
import type { Job } from "./worker.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));

let bundle: Promise<string> | undefined;
let folder: string | undefined;

/** A bundle starts several times sooner than the source does. It lies in the checkout, where its dependencies are. */
async function bundleWorker(): Promise<string> {
  mkdirSync(join(root, ".tmp"), { recursive: true });
  folder = mkdtempSync(join(root, ".tmp/worker-"));
  await build({
    config: false,
    cwd: root,
    entry: "tests/crashes/worker.ts",
    outDir: folder,
    dts: false,
    logLevel: "error",
  });
  return join(folder, "worker.mjs");
}

export function removeWorker(): void {
  if (folder !== undefined) rmSync(folder, { recursive: true });
}

/** Starts a worker, which waits for `go`. `fileBlocks` limits the size of the files that it writes. */
export async function startWorker(job: Job, fileBlocks?: number) {
  bundle ??= bundleWorker();
  const limit = fileBlocks === undefined ? "" : `ulimit -f ${fileBlocks} && `;
  const command = ["-c", `${limit}exec "$@"`, "sh", process.execPath, await bundle, JSON.stringify(job)];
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
