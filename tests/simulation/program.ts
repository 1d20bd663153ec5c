import type { Hazard } from "./hazards.ts";
import type { Random } from "./random.ts";

/** A node of a workflow. `asks` is the number of interrupts that follow its calls. */
export type NodePlan =
  | { readonly kind: "tasks" | "children"; readonly calls: number; readonly asks: number }
  | { readonly kind: "quote" | "ask"; readonly asks: number }
  | { readonly kind: "stateful" }
  | { readonly kind: "subgraph"; readonly stages: readonly Stage[] };

/** One node, or a short and a long path that meet in a join. */
export type Stage = NodePlan | { readonly kind: "join"; readonly short: NodePlan; readonly long: NodePlan };

export interface Workflow {
  readonly shape: "workflow";
  readonly stages: readonly Stage[];
}

/** `pay` is one effect, `ship` has a task and an interrupt inside, and `forget` makes an update that is refused. */
export interface CallPlan {
  readonly tool: "pay" | "ship" | "forget";
  readonly amount: number;
}

/** The calls of each of an agent's replies. */
export type Rounds = readonly (readonly CallPlan[])[];

export interface Conversation {
  readonly shape: "agent" | "wrapped-tool-node" | "agent-as-node" | "swarm" | "supervisor" | "agent-as-tool";
  readonly lead: Rounds;
  /** The second agent, in the shapes that have one. */
  readonly helper: Rounds;
}

/** A program as plain data. */
export type Program = Workflow | Conversation;

export const SHAPES = ["agent", "wrapped-tool-node", "agent-as-node", "swarm", "supervisor", "agent-as-tool"] as const;

function randomNode(random: Random, hazards: ReadonlySet<Hazard>, depth: number): NodePlan {
  if (hazards.has("shared-reducers") && depth < 2 && random.chance(0.3)) {
    return { kind: "subgraph", stages: random.list(1, 2 - depth, () => randomStage(random, hazards, depth + 1)) };
  }
  if (hazards.has("stateful-child") && depth === 0 && random.chance(0.25)) return { kind: "stateful" };
  const kind = random.pick(["tasks", "tasks", "children", "quote", "ask", "ask"]);
  if (kind === "tasks") return { kind, calls: random.int(2, 3), asks: random.int(0, 1) };
  if (kind === "children") return { kind, calls: 2, asks: random.int(0, 1) };
  return { kind, asks: kind === "ask" ? random.int(1, 2) : 1 };
}

function randomStage(random: Random, hazards: ReadonlySet<Hazard>, depth: number): Stage {
  const node = () => randomNode(random, hazards, depth);
  return random.chance(depth === 0 ? 0.3 : 0.1) ? { kind: "join", short: node(), long: node() } : node();
}

export function randomProgram(random: Random, hazards: ReadonlySet<Hazard>): Program {
  if (random.chance(0.45)) {
    return { shape: "workflow", stages: random.list(1, random.pick([1, 1, 2]), () => randomStage(random, hazards, 0)) };
  }
  const call = (): CallPlan => ({
    tool:
      hazards.has("refused-update") && random.chance(0.08)
        ? "forget"
        : random.pick(["pay", "pay", "pay", "pay", "ship"]),
    amount: random.pick([5, 900]),
  });
  const rounds = () => random.list(1, random.pick([1, 2]), (index) => random.list(1, 2 - index, call));
  const shape = random.pick(SHAPES);
  const team = shape === "swarm" || shape === "supervisor" || shape === "agent-as-tool";
  return {
    shape,
    lead: team ? random.list(0, random.pick([0, 1]), () => [call()]) : rounds(),
    helper: team ? rounds() : [],
  };
}
