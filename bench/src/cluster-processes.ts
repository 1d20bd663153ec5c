import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Client } from "@langchain/langgraph-sdk";
import type { Pool } from "pg";

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const cwd = mkdtempSync(join(tmpdir(), "pawl-bench-"));
writeFileSync(join(cwd, "pawl.json"), JSON.stringify({ graphs: { agent: `${beside("cluster-agent.ts")}:agent` } }));
process.on("exit", () => rmSync(cwd, { recursive: true }));

interface Member {
  url: string | undefined;
  cpuMs(): Promise<number>;
  stop(): Promise<unknown>;
}

/** Starts the built command. */
async function startMember(args: string[]): Promise<Member> {
  const command = [beside("../../dist/cli.js"), ...args, "--log-level", "error", "--metrics-port", "0"];
  const child = spawn(process.execPath, command, { cwd, env: {}, stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(child, "close");
  const kill = (): boolean => child.kill();
  process.on("exit", kill);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const nextUrl = async (): Promise<string | undefined> => (await lines.next()).value?.match(/http:\S+/)?.[0];
  const [url, metrics] = [await nextUrl(), await nextUrl()];
  if (metrics === undefined) throw new Error(`pawl ${args[0]} did not start.`);
  return {
    url,
    cpuMs: async () =>
      1000 * Number((await (await fetch(metrics)).text()).match(/^process_cpu_seconds_total (.+)/m)?.[1]),
    stop() {
      process.off("exit", kill);
      kill();
      return closed;
    },
  };
}

/** A server that executes nothing, and its workers. */
export interface Cluster {
  client: Client;
  server: Member;
  workers: Member[];
}

/** Lends `work` a new database on the server of `admin`, by its URL and its name. */
export async function withDatabase<T>(admin: Pool, work: (url: string, name: string) => Promise<T>): Promise<T> {
  const name = `pawl_bench_${randomUUID().replaceAll("-", "")}`;
  await admin.query(`create database ${name}`);
  try {
    return await work(new URL(name, admin.options.connectionString).href, name);
  } finally {
    await admin.query(`drop database ${name} with (force)`);
  }
}

/** Lends `work` a cluster, whose processes have ended when this resolves. */
export async function withCluster<T>(
  db: string,
  { workers: count, concurrency }: { workers: number; concurrency: number },
  work: (cluster: Cluster) => Promise<T>,
): Promise<T> {
  const server = await startMember(["serve", "--db", db, "--port", "0", "--no-execute"]);
  const startWorker = (): Promise<Member> => startMember(["worker", "--db", db, "--concurrency", `${concurrency}`]);
  const workers = await Promise.all(Array.from({ length: count }, startWorker));
  const callerOptions = { maxRetries: 0, maxConcurrency: Number.POSITIVE_INFINITY };
  try {
    return await work({ client: new Client({ apiUrl: server.url, apiKey: null, callerOptions }), server, workers });
  } finally {
    await Promise.all([server, ...workers].map((member) => member.stop()));
  }
}
