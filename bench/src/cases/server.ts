import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Client } from "@langchain/langgraph-sdk";
import type { Case, Program, SideName } from "../case.ts";

const RUNS = 500;
const ANSWER = Array.from({ length: 100 }, (_, index) => `word${index} `).join("");

interface Followed {
  /** Milliseconds from the request to `metadata`, and to the graph's first event. */
  waits: [accepted: number, first: number];
  /** What must be the same for every run, and is not if an event was lost or repeated. */
  heard: string[];
}

async function follow(client: Client): Promise<Followed> {
  const started = performance.now();
  const waits: number[] = [];
  const heard: string[] = [];
  let lastId = -1;
  const options = { input: { messages: "Speak." }, streamMode: ["updates" as const, "messages-tuple" as const] };
  for await (const part of client.runs.stream(randomUUID(), "agent", { ...options, ifNotExists: "create" })) {
    const { id, event, data } = part as typeof part & { id: string };
    // Only LangGraph's server sends this.
    if (event === "end") continue;
    if (waits.length < 2) waits.push(performance.now() - started);
    if (!(Number(id) > lastId)) heard.push("[out of order]");
    lastId = Number(id);
    heard.push(event === "messages" ? String(data[0].content) : `[${event}]`);
  }
  return { waits: waits as Followed["waits"], heard };
}

/** The events apart from the text, since LangGraph's server lets an update pass the tokens before it. */
const byMode = (heard: string[]): string =>
  heard.toSorted((a, b) => Number(b.startsWith("[")) - Number(a.startsWith("["))).join("");

const percentile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))] as number;

async function streamedRuns(side: SideName): Promise<Program> {
  const { Client } = await import("@langchain/langgraph-sdk");
  const folder = mkdtempSync(join(tmpdir(), "pawl-bench-"));
  const server = fork(new URL("../server-process.js", import.meta.url), [side, folder, ANSWER, `${RUNS}`]);
  const [apiUrl] = await once(server, "message");
  const client = new Client({ apiUrl, apiKey: null, callerOptions: { maxConcurrency: RUNS, maxRetries: 0 } });
  const usage = async (): Promise<NodeJS.ResourceUsage> => {
    server.send("usage");
    return (await once(server, "message"))[0];
  };
  const cpuMs = ({ userCPUTime, systemCPUTime }: NodeJS.ResourceUsage): number => (userCPUTime + systemCPUTime) / 1000;
  const idle = await usage();

  const program: Program = async () => {
    const started = performance.now();
    const runs = await Promise.all(Array.from({ length: RUNS }, () => follow(client)));
    const seconds = (performance.now() - started) / 1000;
    const used = await usage();
    const waits = (which: 0 | 1): number[] => runs.map((run) => run.waits[which]);
    program.figures = {
      "Runs a second": RUNS / seconds,
      "Median ms to metadata": percentile(waits(0), 0.5),
      "Median ms to the graph's first event": percentile(waits(1), 0.5),
      "99th percentile of that": percentile(waits(1), 0.99),
      "Server's CPU ms for each run": (cpuMs(used) - cpuMs(idle)) / RUNS,
      "Server's MB before": idle.maxRSS / 1024,
      "Server's peak MB": used.maxRSS / 1024,
    };
    for (const { heard } of side === "pawl" ? runs : [])
      assert.equal(heard.join(""), `[metadata][updates]met[updates]${ANSWER}[updates]`);
    return [...new Set(runs.map(({ heard }) => byMode(heard)))];
  };
  program.finish = async () => {
    server.disconnect();
    await once(server, "exit");
    rmSync(folder, { recursive: true });
    return undefined;
  };
  return program;
}

export const cases: Case[] = [
  {
    name: "server",
    per: "streamed run of 500 at once",
    units: RUNS,
    expected: [`[metadata][updates][updates][updates]met${ANSWER}`],
    sides: { pawl: () => streamedRuns("pawl"), peer: () => streamedRuns("peer") },
    cold: true,
    slowPeer: true,
  },
];
