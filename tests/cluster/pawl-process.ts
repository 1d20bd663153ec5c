import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const checkout = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** A line of a process's log, or a report of the chaos agent's tool. */
export interface Line {
  msg: string;
  time: number;
  run_id: string;
  attempt: number;
  status?: string;
  invoice?: string;
  key?: string;
  receipt?: string;
}

/** A running `pawl serve` or `pawl worker`. */
export interface PawlProcess {
  child: ChildProcess;
  /** A server's address. */
  url: string;
  lines: Line[];
  closed: Promise<unknown>;
}

const children = new Set<ChildProcess>();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
});

/** Starts the command on the chaos agent, and waits until it says that it is up. It is killed when this process exits. */
export async function startPawl(args: string[], variables: Record<string, string>): Promise<PawlProcess> {
  const script = ["--import", import.meta.resolve("tsx"), checkout("apps/cli/src/main.ts")];
  const env = { PATH: process.env.PATH, TSX_TSCONFIG_PATH: checkout("tsconfig.json"), ...variables };
  const child = spawn(process.execPath, [...script, ...args], { cwd: checkout("tests/cluster"), env });
  children.add(child);
  const closed = once(child, "close");
  const lines: Line[] = [];
  const attempts = new Map<string, number>();
  createInterface(child.stderr).on("line", (text) => {
    if (!text.startsWith("{") || !text.endsWith("}")) return console.error(`pawl ${args[0]}: ${text}`);
    const line: Line = JSON.parse(text);
    if (line.msg === "run started") attempts.set(line.run_id, line.attempt);
    lines.push({ ...line, attempt: line.attempt ?? attempts.get(line.run_id) });
  });
  const first = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  if (first.done) throw new Error(`pawl ${args[0]} did not start.`);
  return { child, url: first.value.match(/http:\S+/)?.[0] ?? "", lines, closed };
}
