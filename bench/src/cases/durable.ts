import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import type { Case, Side } from "../case.ts";
import { importPeer, installPeers } from "../large-peers.ts";
import { built, importPawl } from "../library.ts";
import { needsPostgres } from "../savers.ts";

const STEPS = 100;
const WARM_UP_MS = 4000;
const MEASURED_MS = 3000;

const increment = async ({ count }: { count: number }) => ({ count: count + 1 });

/** A runtime that is connected to an empty database. */
interface Counter {
  /** Counts to `steps` in a new thread or workflow, and saves each step before it starts the next. */
  run(): Promise<unknown>;
  close(): Promise<void>;
  /** The table that gets at least one row for each step. */
  stepsTable: string;
}

type OpenCounter = (url: string, steps: number, step: typeof increment) => Promise<Counter>;

const onPawl: OpenCounter = async (url, steps, step) => {
  const { StateGraph, StateSchema, START, END, z } = await importPawl();
  const { PostgresSaver } = (await built("postgres")) as typeof import("pawl/postgres");
  const checkpointer = PostgresSaver.fromConnString(url);
  const graph = new StateGraph(new StateSchema({ count: z.number() }))
    .addNode("increment", step)
    .addEdge(START, "increment")
    .addConditionalEdges("increment", ({ count }) => (count < steps ? "increment" : END))
    .compile({ checkpointer });
  const config = { recursionLimit: steps + 1, durability: "sync" as const };
  return {
    run: () => graph.invoke({ count: 0 }, { ...config, configurable: { thread_id: randomUUID() } }),
    close: () => checkpointer.close(),
    stepsTable: "pawl_checkpoints",
  };
};

const onDbos: OpenCounter = async (...args) => (await importPeer<{ counter: OpenCounter }>("dbos.js")).counter(...args);

/** The first column of a statement's first row, as a number. */
async function ask(url: string, text: string): Promise<number> {
  const { Client } = await import("pg");
  const client = new Client(url);
  await client.connect();
  const { rows } = await client.query({ text, rowMode: "array" }).finally(() => client.end());
  return Number(rows[0]?.[0]);
}

/** Keeps `atOnce` runs going for a time, lets the last ones end, and gives every result. */
async function keepRunning({ run }: Counter, atOnce: number, milliseconds: number): Promise<unknown[]> {
  const results: unknown[] = [];
  const until = performance.now() + milliseconds;
  async function oneAfterAnother(): Promise<void> {
    do results.push(await run());
    while (performance.now() < until);
  }
  await Promise.all(Array.from({ length: atOnce }, oneAfterAnother));
  return results;
}

function side(open: OpenCounter, atOnce: number): Side {
  return async () => {
    const server = process.env.PAWL_TEST_POSTGRES_URL as string;
    const database = `pawl_bench_${randomUUID().replaceAll("-", "")}`;
    const url = Object.assign(new URL(server), { pathname: database }).href;
    await ask(server, `create database ${database}`);
    const counter = await open(url, STEPS, increment);
    const warmUps = await keepRunning(counter, atOnce, WARM_UP_MS);
    const figures: Record<string, number> = {};
    const nextTransaction = () => ask(url, "select pg_snapshot_xmax(pg_current_snapshot())");

    async function program(): Promise<unknown> {
      const firstTransaction = await nextTransaction();
      const [started, cpuBefore] = [performance.now(), process.cpuUsage()];
      const results = await keepRunning(counter, atOnce, MEASURED_MS);
      const [seconds, { user, system }] = [(performance.now() - started) / 1000, process.cpuUsage(cpuBefore)];
      const steps = results.length * STEPS;
      figures["Steps a second"] = steps / seconds;
      figures["Node's CPU for a step, µs"] = (user + system) / steps;
      figures["Write transactions for a step"] = ((await nextTransaction()) - firstTransaction) / steps;

      const saved = await ask(url, `select count(*) from ${counter.stepsTable}`);
      assert(saved >= warmUps.length * STEPS + steps, "A step was not saved.");
      return [...new Set([...warmUps, ...results].map((result) => JSON.stringify(result)))];
    }
    async function finish(): Promise<undefined> {
      await counter.close();
      await ask(server, `drop database ${database} with (force)`);
    }
    return Object.assign(program, { figures, finish });
  };
}

export const cases: Case[] = [1, 50].map((atOnce) => ({
  name: `durable/${atOnce}`,
  per: "step on PostgreSQL; the peer is DBOS",
  units: STEPS,
  expected: [JSON.stringify({ count: STEPS })],
  cold: true,
  needs: () => needsPostgres() ?? installPeers(),
  sides: { pawl: side(onPawl, atOnce), peer: side(onDbos, atOnce) },
}));
