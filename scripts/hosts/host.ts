import assert from "node:assert/strict";
import { type ChildProcess, execFile } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";

/** A project outside the checkout, with the packed Pawl installed. */
export interface Project {
  folder: string;
  /** A scripted model on loopback. */
  modelUrl: string;
  /** Each entry point, such as "pawl/sqlite". */
  entries: string[];
  env: NodeJS.ProcessEnv;
}

/** What `runScenario` in project/scenario.js gives. */
export interface Report {
  ambient: Record<string, string>;
  [part: string]: unknown;
}

/** Proves one host. `expected` is the scenario's report on plain Node. */
export type HostCheck = (project: Project, expected: Report) => Promise<void>;

/** Runs a program in the project, and gives its output. */
export async function run({ folder, env }: Project, program: string, ...args: string[]): Promise<string> {
  try {
    const { stdout, stderr } = await promisify(execFile)(program, args, { cwd: folder, env });
    return stdout || stderr;
  } catch (error) {
    const { message, stdout } = error as Error & { stdout: string };
    throw new Error(`${message}\n${stdout}`);
  }
}

/** Runs a script with this Node. */
export const node = (project: Project, ...args: string[]): Promise<string> => run(project, process.execPath, ...args);

/** The report of a host without async context, where calls that are given no runtime fail after an await. */
export function withoutAsyncContext(report: Report): Report {
  const ambient = Object.keys(report.ambient).map((call) => [call, "works then NO_ASYNC_CONTEXT"]);
  return { ...report, ambient: Object.fromEntries(ambient) };
}

/** The report that a server gives. */
export async function fetchReport(url: string): Promise<unknown> {
  const response = await fetch(url);
  assert.ok(response.ok, `${url} answered ${response.status}.`);
  return await response.json();
}

/** Does `work` while a server runs, and then ends the server. */
export async function whileRunning(server: ChildProcess, work: () => Promise<void>): Promise<void> {
  const exited = once(server, "exit");
  try {
    await Promise.race([work(), exited.then(([code]) => assert.fail(`The server exited with ${code}.`))]);
  } finally {
    server.kill("SIGKILL");
    await exited;
  }
}
