import { execFile } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";

const TERM_WAIT_MS = 2000;
const POLL_MS = 25;

/** A running process. Its start time tells it from a later one that has the same id. */
export interface RunningProcess {
  readonly pid: number;
  readonly parent: number;
  readonly group: string;
  readonly startedAt: string;
}

/** One row per process: id, state, parent, group and start time. Slim Linux images have no `ps`. */
async function processTable(): Promise<(string | undefined)[][]> {
  if (process.platform === "linux") {
    const ids = (await readdir("/proc")).filter((name) => /^\d+$/.test(name));
    return Promise.all(
      ids.map(async (id) => {
        const stat = await readFile(`/proc/${id}/stat`, "utf8").catch(() => ") Z");
        const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
        return [id, ...fields.slice(0, 3), fields[19]];
      }),
    );
  }
  const windowsQuery =
    "Get-CimInstance Win32_Process | % { $_.ProcessId, 'R', $_.ParentProcessId, 0, $_.CreationDate.Ticks -join ' ' }";
  const { stdout } = await (process.platform === "win32"
    ? promisify(execFile)("powershell", ["-NoProfile", "-Command", windowsQuery], { windowsHide: true })
    : promisify(execFile)("ps", ["-A", "-o", "pid=,state=,ppid=,pgid=,lstart="]));
  return stdout.split("\n").map((line) => line.trim().split(/\s+/));
}

/** None where the system does not let them be listed. */
async function runningProcesses(): Promise<RunningProcess[]> {
  const rows = await processTable().catch(() => []);
  return rows
    .filter(([, state = "Z"]) => !state.startsWith("Z"))
    .map(([pid, , parent, group = "", ...start]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group,
      startedAt: start.join(" "),
    }));
}

/** What a process has started, at any depth. One that was detached, such as the user's browser, is meant to outlive it. */
export async function descendantsOf(pid: number): Promise<RunningProcess[]> {
  const all = await runningProcesses();
  const found = new Set(all.filter((one) => one.pid === pid));
  for (const { pid: id, group } of found) {
    for (const one of all) if (one.parent === id && one.group === group) found.add(one);
  }
  return [...found].slice(1);
}

/** Ends those of the processes that still run, with SIGTERM and then with SIGKILL. */
export async function endProcesses(processes: readonly RunningProcess[]): Promise<void> {
  if (processes.length === 0) return;
  const isListed = (one: RunningProcess): boolean =>
    processes.some(({ pid, startedAt }) => pid === one.pid && startedAt === one.startedAt);
  const stillRunning = async (): Promise<RunningProcess[]> => (await runningProcesses()).filter(isListed);
  let left = await stillRunning();
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    for (const { pid } of left) {
      try {
        process.kill(pid, signal);
      } catch {
        // It has just exited, or belongs to another user.
      }
    }
    for (const until = performance.now() + TERM_WAIT_MS; left.length > 0 && performance.now() < until; ) {
      await setTimeout(POLL_MS);
      left = await stillRunning();
    }
  }
}
