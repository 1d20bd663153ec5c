import type { Hazard } from "./hazards.ts";
import type { Program } from "./program.ts";
import type { Random } from "./random.ts";

const MIDDLEWARE = ["retry", "pass", "review", "manager", "legal"] as const;
const APPROVAL_RULES = ["never", "always", "over-50"] as const;

export type MiddlewareName = (typeof MIDDLEWARE)[number];

/** All about a program that a deploy can change. */
export interface Release {
  readonly needsApproval: (typeof APPROVAL_RULES)[number];
  readonly humanInTheLoop: boolean;
  /** The default of the tools' `force` argument, if they have one. */
  readonly force: boolean | undefined;
  readonly middleware: readonly MiddlewareName[];
  readonly joinsReversed: boolean;
  /** The version of the outside data that nodes and tools read. */
  readonly data: number;
  /** Each version renames nodes, and in a workflow changes the keys and values of the state. */
  readonly version: number;
  readonly migrationFails?: true;
}

export function firstRelease(random: Random, hazards: ReadonlySet<Hazard>): Release {
  return {
    needsApproval: random.pick(APPROVAL_RULES),
    humanInTheLoop: random.chance(0.2),
    force: hazards.has("deploy-defaults") && random.chance(0.2) ? false : undefined,
    middleware: random.shuffle(MIDDLEWARE).slice(0, random.pick([0, 0, 0, 1, 1, 2])),
    joinsReversed: false,
    data: 0,
    version: 1,
  };
}

function changeMiddleware(names: readonly MiddlewareName[], random: Random): MiddlewareName[] {
  if (names.length > 1 && random.chance(0.5)) return names.toReversed();
  const name = random.pick(MIDDLEWARE);
  if (names.includes(name)) return names.filter((other) => other !== name);
  return names.toSpliced(random.int(0, names.length), 0, name);
}

/** What each kind of deploy changes. */
export const DEPLOYS = {
  "deploy-rules": ({ needsApproval, humanInTheLoop }, random) =>
    random.chance(humanInTheLoop ? 0.6 : 0.2)
      ? { humanInTheLoop: !humanInTheLoop }
      : { needsApproval: random.pick(APPROVAL_RULES.filter((rule) => rule !== needsApproval)) },
  "deploy-defaults": ({ force }, random) => ({
    force: random.pick([true, false, undefined].filter((v) => v !== force)),
  }),
  "deploy-middleware": ({ middleware }, random) => ({ middleware: changeMiddleware(middleware, random) }),
  "deploy-edges": ({ joinsReversed }) => ({ joinsReversed: !joinsReversed }),
  "deploy-data": ({ data }) => ({ data: data + 1 }),
  "deploy-version": ({ version }, random) => ({ version: version + random.pick([1, 1, 1, 2]) }),
} satisfies Partial<Record<Hazard, (release: Release, random: Random) => Partial<Release>>>;

export type Deploy = keyof typeof DEPLOYS;

/** The deploys that can make a difference to a program. */
export const deploysFor = ({ shape }: Program): Deploy[] =>
  shape === "workflow"
    ? ["deploy-edges", "deploy-data", "deploy-version"]
    : ["deploy-rules", "deploy-defaults", "deploy-middleware", "deploy-data", "deploy-version"];
