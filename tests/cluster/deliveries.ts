// The graphs of the chaos run that wait, as `pawl serve` and `pawl worker` load them. The model is scripted.
import { setTimeout as delay } from "node:timers/promises";
import {
  Annotation,
  createReactAgent,
  interrupt,
  type Loose,
  START,
  StateGraph,
  sleep,
  task,
  tool,
  waitFor,
} from "pawl";
import { scriptedModel } from "pawl/testing";

/** Version 2 renames the node "pay", and counts in cents. */
const version = Number(process.env.VERSION ?? 1);
const [payNode, total, factor] = version === 1 ? ["pay", "euros", 1] : ["collect", "cents", 100];

const SLEEP_MS = 1500;

/** What a node did, and the version of the code that finished it. */
export interface Entry {
  did: string;
  version: number;
}

const State = Annotation.Root({
  log: Annotation<Entry[]>({ reducer: (log, more) => [...log, ...more], default: () => [] }),
  [total]: Annotation<number>({ reducer: (sum, more) => sum + more, default: () => 0 }),
});

const clock = task("clock", () => Date.now());

async function pay(state: Loose): Promise<object> {
  const euros: number = await waitFor("payment");
  // A fault should find some woken runs at work.
  await delay(300);
  return { log: [{ did: `paid ${euros} after ${state[total] / factor}`, version }], [total]: euros * factor };
}

async function followUp(): Promise<object> {
  const start = await clock();
  await sleep(SLEEP_MS);
  return { log: [{ did: Date.now() - start >= SLEEP_MS ? "slept" : "woke early", version }] };
}

const ask = (): object => ({
  log: [{ did: interrupt("Wrap it?", { timeout: 500, defaultAnswer: "expired" }), version }],
});

export const delivery = new StateGraph(State)
  .addSequence({ deposit: pay, ask, followUp, [payNode]: pay })
  .addEdge(START, "deposit")
  .compile({
    version,
    ...(version === 2 && {
      migrations: {
        2: { nodes: { pay: "collect" }, state: ({ euros, ...rest }) => ({ ...rest, cents: euros * 100 }) },
      },
    }),
  });

const nap = tool(() => sleep(300).then(() => "rested"), { name: "nap" });

/** It naps before it answers every third message, so messages find it working, asleep and at rest. */
const model = scriptedModel(
  async (messages) => {
    const last = messages.findLast(({ type }) => type === "human")?.text;
    await delay(100);
    const naps = messages.at(-1)?.type === "human" && Number(last) % 3 === 0;
    return naps ? { tool_calls: [{ name: "nap", args: {} }] } : `Heard ${last}`;
  },
  { record: false },
);

export const concierge = createReactAgent({ model, tools: [nap] });
