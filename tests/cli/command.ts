import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished, vi } from "vitest";
import { builtProgram } from "../../scripts/bundling/test-package.ts";

const command = await builtProgram("cli");

/** The `pawl` command, as a process. */
export interface Running {
  /** Waits for text that comes after what the last call found, on either stream. */
  sees(pattern: RegExp): Promise<string>;
  /** Waits for the next server to start. */
  url(): Promise<string>;
  ended: Promise<{ code: number | null; out: string; err: string }>;
  stop(signal?: NodeJS.Signals): Running["ended"];
}

/** Starts the command in a folder. */
export function pawl(cwd: string, ...args: string[]): Running {
  const child = spawn(process.execPath, [command, ...args], { cwd, env: { PATH: process.env.PATH } });
  const text = { out: "", err: "" };
  let unread = "";
  for (const [name, stream] of [
    ["out", child.stdout],
    ["err", child.stderr],
  ] as const) {
    stream.setEncoding("utf8").on("data", (chunk: string) => {
      text[name] += chunk;
      unread += chunk;
    });
  }
  const ended = once(child, "close").then(([code]) => ({ code, ...text }));
  function find(pattern: RegExp): string {
    const match = unread.match(pattern);
    if (match === null) throw new Error(`No ${pattern} in: ${unread}`);
    unread = unread.slice((match.index ?? 0) + match[0].length);
    return match[1] ?? match[0];
  }
  const sees = (pattern: RegExp): Promise<string> => vi.waitFor(() => find(pattern), 45_000);
  const stop = (signal?: NodeJS.Signals): Running["ended"] => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(async () => void (await stop()));
  return { sees, url: () => sees(/ at (http:\S+)\n/), ended, stop };
}

/** Sends JSON to a server. */
export function post(url: string, path: string, body: unknown, headers?: Record<string, string>): Promise<Response> {
  const init = { method: "POST", headers: { "content-type": "application/json", ...headers } };
  return fetch(new URL(path, url), { ...init, body: JSON.stringify(body) });
}

/** The id of the thread that `turn` runs on. */
export const THREAD = "7f0b1c1e-52d0-4c0b-9d55-0a4f4f1b2c3d";

/** Runs the graph "main" once more on one thread, and gives its output. */
export async function turn(url: string, headers?: Record<string, string>): Promise<unknown> {
  const body = { assistant_id: "main", input: { log: [] }, if_not_exists: "create" };
  return (await post(url, `threads/${THREAD}/runs/wait`, body, headers)).json();
}
