import { setClock, systemClock } from "../../packages/base/src/platform/clock.ts";
import { Client } from "./client.ts";
import { conversationApplication } from "./conversation.ts";
import { type CrashPoint, Faults } from "./faults.ts";
import { HAZARDS, type Hazard } from "./hazards.ts";
import { MOVES } from "./moves.ts";
import { Operator } from "./operator.ts";
import { type Program, randomProgram } from "./program.ts";
import { Random } from "./random.ts";
import { type Counts, SeedRecord } from "./record.ts";
import { DEPLOYS, type Deploy, deploysFor, firstRelease, type Release } from "./release.ts";
import type { Violation } from "./rules.ts";
import { Scheduler } from "./scheduler.ts";
import type { Storage } from "./storage.ts";
import { workflowApplication } from "./workflow.ts";
import { World } from "./world.ts";

/** Far more runs than the largest program needs once the faults have stopped. */
const MAX_RUNS_TO_END = 200;

export interface SeedOptions {
  readonly storage: Storage;
  /** The hazards that are switched on. */
  readonly hazards: readonly Hazard[];
  readonly counts: Counts;
  readonly crashPoint?: CrashPoint;
}

export interface SeedResult {
  readonly seed: number;
  readonly program: Program;
  readonly release: Release;
  readonly events: readonly string[];
  readonly saves: number;
  /** Where the seed has left its thread, and the release that it ended with. */
  readonly threadId: string;
  readonly lastRelease: Release;
  readonly violation: Violation | undefined;
}

async function deploy({ world, client, random }: Operator, kind: Deploy): Promise<void> {
  const change = DEPLOYS[kind](world.release, random);
  world.record.count(kind);
  world.record.log(`${kind}: ${Object.entries(change).map(([key, value]) => `${key} = ${JSON.stringify(value)}`)}`);
  world.deployed.add(kind);
  await client.deploy(change);
}

async function makeTrouble(operator: Operator, program: Program): Promise<void> {
  const { world, client, random } = operator;
  const deploys = deploysFor(program).filter((kind) => world.hazards.has(kind));
  if (deploys.length > 0 && client.status !== "empty" && random.chance(0.4))
    await deploy(operator, random.pick(deploys));
  const moves = [...world.hazards].filter((hazard) => MOVES[hazard]?.possible(operator));
  if (moves.length === 0 || random.chance(0.45)) {
    await operator.proceed();
    return;
  }
  const move = random.pick(moves);
  world.record.count(move);
  await MOVES[move]?.make(operator);
}

async function runToEnd(operator: Operator): Promise<void> {
  const { world, client } = operator;
  const over = () => client.status === "ended" || world.record.violation !== undefined;
  world.record.log("the faults stop");
  operator.faulty = false;
  for (let runs = 0; runs < MAX_RUNS_TO_END && !over(); runs++) await operator.proceed();
  world.record.check("thread-goes-on", over(), () => `It has not ended after ${MAX_RUNS_TO_END} more runs.`);
}

/** Builds a seed's program, troubles it for some runs, and then runs it to its end. One seed may run at a time. */
export async function runSeed(seed: number, options: SeedOptions): Promise<SeedResult> {
  const random = new Random(seed, 0);
  // With only some hazards in a seed, those that it has meet each other more often.
  const drawn = HAZARDS.filter(() => random.chance(0.5));
  const hazards = new Set(drawn.filter((hazard) => options.hazards.includes(hazard)));
  const program = randomProgram(random, hazards);
  const release = firstRelease(random, hazards);
  const record = new SeedRecord(options.counts);
  record.count(program.shape);

  const world = new World(record, new Scheduler(new Random(seed, 1)), hazards, release, new Random(seed, 3));
  const faults = new Faults(world, new Random(seed, 2), options.crashPoint);
  const application = program.shape === "workflow" ? workflowApplication(program) : conversationApplication(program);
  const client = new Client(world, application, faults, options.storage);
  const operator = new Operator(world, application, client, random);
  setClock(world.scheduler);
  try {
    for (let left = random.int(2, 5); left > 0 && !record.violation; left--) {
      await makeTrouble(operator, program);
      if (client.status === "ended" && random.chance(0.7)) break;
    }
    await runToEnd(operator);
  } finally {
    setClock(systemClock);
  }
  return {
    seed,
    program,
    release,
    events: record.events,
    saves: faults.saves,
    threadId: client.threadId,
    lastRelease: world.release,
    violation: record.violation,
  };
}

/** Runs a seed, and then again with a crash before and after each of its saves. Gives the first run that fails. */
export async function crashAtEverySave(seed: number, options: SeedOptions): Promise<SeedResult> {
  const plain = await runSeed(seed, options);
  for (let save = 1; save <= plain.saves && !plain.violation; save++) {
    for (const when of ["before", "after"] as const) {
      const result = await runSeed(seed, { ...options, crashPoint: { save, when } });
      if (result.violation) return result;
    }
  }
  return plain;
}
