// A chat with a deep agent, in which each turn writes a file of 1 KB and gets a reply of 1 KB from a scripted model.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { createDeepAgent } from "deepagents";
import { say, thread } from "./support/observe.js";
import { ScriptedModel } from "./support/scripted-model.js";

const TURNS = 50;
const MEASURED = 10;

const kilobyte = (): string => randomBytes(512).toString("hex");

const folder = mkdtempSync(join(tmpdir(), "pawl-adopt-"));
const file = join(folder, "threads.db");
const model = new ScriptedModel((messages) =>
  messages.at(-1)?.type === "tool"
    ? kilobyte()
    : [["write_file", { file_path: `/${messages.length}.txt`, content: kilobyte() }]],
);
const agent = createDeepAgent({ model, checkpointer: SqliteSaver.fromConnString(file) });

/** Takes a chat's turns, and gives the mean CPU time of the last ones in milliseconds. */
async function chat(id: string, turns: number): Promise<number> {
  let start = process.cpuUsage();
  for (let turn = 1; turn <= turns; turn++) {
    if (turn === turns - MEASURED + 1) start = process.cpuUsage();
    model.seen.length = 0;
    const { messages, files } = await agent.invoke(say("Write the next"), { ...thread(id), durability: "sync" });
    assert.deepEqual([messages.length, Object.keys(files ?? {}).length], [4 * turn, turn]);
  }
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / MEASURED;
}

try {
  const long = await chat("long", TURNS);
  const Database = createRequire(import.meta.url)("libsql");
  new Database(file).exec("pragma wal_checkpoint(truncate)");
  const megabytes = statSync(file).size / 1e6;
  const short = await chat("short", MEASURED);
  const figures = {
    "CPU ms for turns 1 to 10": short,
    "CPU ms for turns 41 to 50": long,
    "MB on disk after 50 turns": megabytes,
  };
  writeFileSync("figures.json", JSON.stringify(figures));
} finally {
  rmSync(folder, { recursive: true });
}
