import { execFile, execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

const nobody = (flag: string): number => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));

/** Whom to run PostgreSQL and PgBouncer as, which refuse to run as root. */
export const unprivileged = () => (process.getuid?.() === 0 ? { uid: nobody("-u"), gid: nobody("-g") } : undefined);

/** An empty PostgreSQL server on loopback, from the programs in `bin`. It goes when this process exits. */
export async function startOwnPostgres(bin: string) {
  const cwd = mkdtempSync(join(tmpdir(), "pawl-postgres-"));
  const owner = unprivileged();
  if (owner) chownSync(cwd, owner.uid, owner.gid);
  const options = { cwd, ...owner };
  const run = (program: string, ...args: string[]) => promisify(execFile)(join(bin, program), args, options);
  const control = ["--pgdata=data", "--log=log", "--wait", "--timeout=180"];
  const crash = [...control, "--mode=immediate", "stop"];
  process.on("exit", () => {
    spawnSync(join(bin, "pg_ctl"), crash, options);
    rmSync(cwd, { recursive: true, force: true });
  });

  await run("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-locale", "--no-sync", "data");
  const port = await freePort();
  const settings = `--options=-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''`;
  const start = () => run("pg_ctl", ...control, settings, "start");
  await start();
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    /** Stops it with no checkpoint, so that it loses what it had not synced and recovers from its log. */
    crash: () => run("pg_ctl", ...crash),
    start,
  };
}
