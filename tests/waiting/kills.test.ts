import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { entrypoint } from "pawl";
import { expect, onTestFinished, test } from "vitest";
import { builtProgram } from "../../scripts/bundling/test-package.ts";
import { openSaver } from "../crashes/programs.ts";
import { closedAfterTest, sqlitePath } from "../threads/databases.ts";
import { thread } from "../threads/graphs.ts";

const program = await builtProgram("tests/waiting/killed-order.ts");

test("a process that is killed while it waits loses no signal, repeats no effect, and keeps its time", async () => {
  const path = sqlitePath();
  const sender = entrypoint({ name: "order", checkpointer: closedAfterTest(openSaver(path)) }, () => undefined);
  const waits = async () => (await sender.getState(thread)).waiting?.waits ?? [];
  await waits();

  /** Runs the order until it waits for this kind of thing, and gives what it printed. */
  async function killAt(kind: string, ...input: string[]) {
    const child = spawn(process.execPath, [program, path, "t", ...input], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    const [printed, closed] = [text(child.stdout), once(child, "close")];
    await expect.poll(async () => (await waits())[0]?.kind, { timeout: 50_000 }).toBe(kind);
    child.kill("SIGKILL");
    expect((await closed)[1]).toBe("SIGKILL");
    return printed;
  }

  expect(await killAt("signal", "tea")).toBe("ordered\n");
  await sender.sendSignal(thread, "payment", 450, { id: "p1" });
  expect(await killAt("sleep")).toBe("paid 450\n");
  expect(await sender.sendSignal(thread, "payment", 450, { id: "p1" })).toEqual({ duplicate: true });
  expect(Date.parse((await waits())[0].until)).toBeGreaterThan(Date.now() + 86_000_000);
}, 120_000);
