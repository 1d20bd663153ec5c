import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { PostgresDatabase } from "../../packages/storage/src/sql/postgres.ts";
import { eventually } from "../server/harness.ts";
import { freePort, unprivileged } from "./own-postgres.ts";

/** Puts the PgBouncer at `program` in front of a database for this test, and gives the URL that leads through it. */
export async function poolerForTest(program: string, database: string, mode: string): Promise<string> {
  const url = new URL(database);
  const port = await freePort();
  const cwd = mkdtempSync(join(tmpdir(), "pawl-pooler-"));
  chmodSync(cwd, 0o755);
  const password = url.password && `password=${url.password}`;
  writeFileSync(
    join(cwd, "pgbouncer.ini"),
    `[databases]
* = host=${url.hostname} port=${url.port || 5432} user=${url.username} ${password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = ${mode}
default_pool_size = ${mode === "session" ? 60 : 6}
`,
  );
  const child = spawn(program, ["pgbouncer.ini"], { cwd, stdio: "ignore", ...unprivileged() });
  await once(child, "spawn");
  const closed = once(child, "close");
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await closed;
    rmSync(cwd, { recursive: true });
  });
  url.host = `127.0.0.1:${port}`;
  const probe = new PostgresDatabase(url.href);
  await eventually(() => probe.query("select 1")).toHaveLength(1);
  await probe.close();
  return url.href;
}
