import { type Case, onBoth, type Program } from "../case.ts";
import type { Library } from "../library.ts";

const STEPS = 500;

const increment = async ({ count }: { count: number }) => ({ count: count + 1 });

function loop({ StateGraph, StateSchema, START, END, z }: Library): Program {
  const graph = new StateGraph(new StateSchema({ count: z.number() }))
    .addNode("increment", increment)
    .addEdge(START, "increment")
    .addConditionalEdges("increment", ({ count }) => (count < STEPS ? "increment" : END))
    .compile();
  return () => graph.invoke({ count: 0 }, { recursionLimit: STEPS + 1 });
}

async function byHand(): Promise<unknown> {
  let state = { count: 0 };
  while (state.count < STEPS) state = { ...state, ...(await increment(state)) };
  return state;
}

export const cases: Case[] = [
  {
    name: "loop",
    per: "step of a 500-step loop",
    units: STEPS,
    expected: { count: STEPS },
    target: 20,
    sides: { ...onBoth(loop), floor: async () => byHand },
  },
];
