import { type Case, onBoth, type Program } from "../case.ts";
import type { Library } from "../library.ts";

const STEPS = 500;

const increment = async ({ count }: { count: number }) => ({ count: count + 1 });

function loop({ StateGraph, StateSchema, MemorySaver, START, END, z }: Library, saved = false): Program {
  const builder = new StateGraph(new StateSchema({ count: z.number() }))
    .addNode("increment", increment)
    .addEdge(START, "increment")
    .addConditionalEdges("increment", ({ count }) => (count < STEPS ? "increment" : END));
  const graph = builder.compile();
  if (!saved) return () => graph.invoke({ count: 0 }, { recursionLimit: STEPS + 1 });
  const config = { recursionLimit: STEPS + 1, durability: "sync" as const, configurable: { thread_id: "loop" } };
  return () => builder.compile({ checkpointer: new MemorySaver() }).invoke({ count: 0 }, config);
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
    sides: { ...onBoth(loop), floor: async () => byHand },
  },
  {
    name: "step/memory",
    per: "step of that loop, with MemorySaver",
    units: STEPS,
    expected: { count: STEPS },
    sides: onBoth((library) => loop(library, true)),
  },
];
