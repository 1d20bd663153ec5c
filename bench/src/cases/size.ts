import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type * as Pawl from "pawl";
import { type Case, onBoth, type Program } from "../case.ts";
import { range } from "../fan-out.ts";
import { built, type Library, loadPawl } from "../library.ts";

/** Builds, compiles and runs a chain. */
function chain({ StateGraph, StateSchema, START, z }: Library, nodes: number): Program {
  return () =>
    new StateGraph(new StateSchema({ count: z.number() }))
      .addSequence(range(nodes).map((n) => [`n${n}`, ({ count }) => ({ count: count + 1 })] as const))
      .addEdge(START, "n0")
      .compile()
      .invoke({ count: 0 }, { recursionLimit: nodes + 1 });
}

const OWNERS = 1000;
const SEARCHES = 2000;
const PAGE = 10;

/** Fills a store, which is not measured, and then asks for the first page under one owner after another. */
async function searches(open: () => Promise<Pawl.BaseStore>, items: number): Promise<Program> {
  const store = await open();
  for (const round of range(items / OWNERS)) {
    const namespace = (owner: number): string[] => ["users", `u${owner}`, `topic${round % 10}`];
    await store.batch(
      range(OWNERS).map((owner) => ({ namespace: namespace(owner), key: `k${round}`, value: { round } })),
    );
  }
  return async () => {
    let found = 0;
    for (const n of range(SEARCHES)) found += (await store.search(["users", `u${n % OWNERS}`], { limit: PAGE })).length;
    return found;
  };
}

const STORES: Record<string, () => Promise<Pawl.BaseStore>> = {
  memory: async () => new (await loadPawl()).InMemoryStore(),
  sqlite: async () => ((await built("sqlite")) as typeof import("pawl/sqlite")).SqliteStore.fromConnString(":memory:"),
};

const RUNS = 100_000;

/** Runs an agent with a tool call over and over, invoked and streamed by turns, under one long-lived signal. */
async function heap(): Promise<Program> {
  const { createReactAgent, tool, scripted } = await loadPawl();
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc") as () => void;
  const call = { id: "c", name: "ping", args: {} };
  const agent = createReactAgent({
    llm: scripted((messages) => (messages.length === 1 ? { content: "", tool_calls: [call] } : { content: "done" })),
    tools: [tool(() => "pong", { name: "ping" })],
  });
  const { signal } = new AbortController();
  const figures: Record<string, number> = {};
  const program = async (): Promise<number> => {
    let answered = 0;
    for (let run = 1; run <= RUNS; run++) {
      let state = run % 2 === 0 ? await agent.invoke({ messages: "go" }, { signal }) : undefined;
      if (!state) for await (state of await agent.stream({ messages: "go" }, { signal, streamMode: "values" }));
      if (state?.messages.at(-1)?.text === "done") answered++;
      if (run !== 1000 && run !== 10_000 && run !== RUNS) continue;
      collect();
      figures[`MB of heap after ${run.toLocaleString("en-US")} runs`] = process.memoryUsage().heapUsed / 2 ** 20;
    }
    return answered;
  };
  return Object.assign(program, { figures });
}

export const cases: Case[] = [
  ...[1000, 10_000].map((nodes) => ({
    name: `nodes/${nodes}`,
    per: "node",
    units: nodes,
    expected: { count: nodes },
    large: true,
    sides: onBoth((library) => chain(library, nodes)),
  })),
  ...Object.entries(STORES).flatMap(([name, open]) =>
    [100_000, 1_000_000].map((items) => ({
      name: `store/${name}/${items}`,
      per: "search",
      units: SEARCHES,
      expected: SEARCHES * PAGE,
      large: true,
      once: true,
      sides: { pawl: () => searches(open, items) },
    })),
  ),
  { name: "heap", per: "run", units: RUNS, expected: RUNS, large: true, once: true, sides: { pawl: heap } },
];
