import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { builtProgram } from "../../scripts/bundling/test-package.ts";
import { clientOf, eventually } from "./harness.ts";

const script = await builtProgram("tests/server/server-process.ts");

/** Starts a server process whose node "b" and tool "work" take `holdMs`. */
export async function startProcess(db: string, { port = "0", holdMs = 0, options = {} } = {}) {
  const child = spawn(process.execPath, [script, db, port, String(holdMs), JSON.stringify(options)], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "close");
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await exited;
  });
  const lines: string[] = [];
  createInterface(child.stdout).on("line", (line) => lines.push(line));
  await eventually(() => lines.some((line) => line.startsWith("http"))).toBe(true);
  const url = lines.find((line) => line.startsWith("http")) as string;
  return {
    child,
    exited,
    url,
    port: new URL(url).port,
    client: clientOf(url, {}, 6),
    ran: () => lines.filter((line) => line !== url),
  };
}
