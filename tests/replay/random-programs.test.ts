import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import * as pawl from "pawl";
import { type ReplayReport, replay, saveFixture } from "pawl/testing";
import { afterAll, expect, test } from "vitest";
import { build, randomGraph } from "../parity/random-graph.ts";
import { conversationApplication } from "../simulation/conversation.ts";
import { HAZARDS } from "../simulation/hazards.ts";
import { Random } from "../simulation/random.ts";
import { SeedRecord } from "../simulation/record.ts";
import { runSeed, type SeedResult } from "../simulation/simulation.ts";
import { openStorage, type SaverName } from "../simulation/storage.ts";
import { workflowApplication } from "../simulation/workflow.ts";
import { CUSTOMER, World } from "../simulation/world.ts";

const SEED = Number(process.env.PAWL_SEED ?? 1);
const RUNS = Number(process.env.PAWL_RUNS ?? 100);
const TIMEOUT = 60_000 + 200 * RUNS;
// A new version only renames and converts, so it is the one deploy after which nothing may differ.
const SAME_BEHAVIOUR = HAZARDS.filter((hazard) => !hazard.startsWith("deploy-") || hazard === "deploy-version");
const context = { customer: CUSTOMER };
const folder = mkdtempSync(join(tmpdir(), "pawl-replay-"));
afterAll(() => rmSync(folder, { recursive: true }));

/** A seed's program in a world of its own, which counts each side effect and model call as a wait. */
function rebuilt({ program, lastRelease: release }: SeedResult, checkpointer: pawl.MemorySaver) {
  const waits: string[] = [];
  const scheduler = { delay: async (what: string) => void waits.push(what) };
  const world = new World(new SeedRecord(new Map()), scheduler as never, new Set(), release, new Random(0, 0));
  const application = program.shape === "workflow" ? workflowApplication(program) : conversationApplication(program);
  return { graph: application.build(world, checkpointer), waits };
}

async function* simulated(saver: SaverName, from: number, seeds: number) {
  const storage = openStorage(saver);
  try {
    for (let seed = from; seed < from + seeds; seed++) {
      const result = await runSeed(seed, { storage, hazards: SAME_BEHAVIOUR, counts: new Map() });
      const story = `Seed ${seed}: ${JSON.stringify([result.program, result.release])}\n${result.events.join("\n")}`;
      yield { ...rebuilt(result, storage.savers[0] as pawl.MemorySaver), threadId: result.threadId, story };
    }
  } finally {
    await storage.close();
  }
}

const messagesOf = ({ differences }: ReplayReport) => differences.map(({ message }) => message);

test.each([
  ["memory", SEED, RUNS],
  ["sqlite", SEED + RUNS, RUNS / 5],
] as const)(
  "unchanged agents, teams and workflows replay clean after crashes, failures, updates, forks and migrations (%s)",
  async (saver, from, seeds) => {
    let [steps, modelCalls] = [0, 0];
    for await (const { graph, waits, threadId, story } of simulated(saver, from, seeds)) {
      expect(messagesOf(await replay(graph, { threadId, context })), story).toEqual([]);
      const whole = await replay(graph, { threadId, context, run: "*" });
      expect([messagesOf(whole), whole.skipped, waits], story).toEqual([[], [], []]);
      steps += whole.steps;
      modelCalls += whole.modelCalls;
    }
    expect(steps).toBeGreaterThan(5 * seeds);
    expect(modelCalls).toBeGreaterThan(seeds);
  },
  TIMEOUT,
);

test(
  "their fixtures replay clean once the names of their calls are redacted",
  async () => {
    const file = join(folder, "thread.json");
    const redact = (text: string) => text.replace(/(job\d+)\.(lead|helper)/g, "$1.secret-$2");
    let redacted = 0;
    for await (const { graph, threadId, story } of simulated("memory", SEED, RUNS / 2)) {
      await saveFixture(graph, { threadId, context, run: "*", file, redact }).catch((error) =>
        expect.fail(`${story}\n${error}`),
      );
      const report = await replay(graph, { fixture: file, context, run: "*" });
      expect([messagesOf(report), report.skipped], story).toEqual([[], []]);
      if (readFileSync(file, "utf8").includes("secret-")) redacted++;
    }
    expect(redacted).toBeGreaterThan(RUNS / 10);
  },
  TIMEOUT,
);

test(
  "unchanged graphs with loops, joins, Sends, Commands and subgraphs replay clean",
  async () => {
    let steps = 0;
    const config = { configurable: { thread_id: "t" }, recursionLimit: 12 };
    const property = fc.asyncProperty(randomGraph(true), async (spec) => {
      const graph = build(pawl, spec, { checkpointer: new pawl.MemorySaver() });
      for (let turn = 0, input: unknown = { log: ["in"] }; turn < 6; turn++) {
        const { __interrupt__: [open] = [] } = await graph.invoke(input, config).catch(() => ({}));
        if (turn === 2) await graph.updateState(config, { log: ["edit"] }).catch(() => undefined);
        const update = turn === 3 ? { log: ["with the answer"] } : undefined;
        input = open ? new pawl.Command({ resume: { [open.id]: `answer${turn}` }, update }) : { log: [`turn${turn}`] };
      }
      expect(messagesOf(await replay(graph, { threadId: "t" }))).toEqual([]);
      const whole = await replay(graph, { threadId: "t", run: "*" });
      expect([messagesOf(whole), whole.skipped]).toEqual([[], []]);
      steps += whole.steps;
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
    expect(steps).toBeGreaterThan(10 * RUNS);
  },
  TIMEOUT,
);
