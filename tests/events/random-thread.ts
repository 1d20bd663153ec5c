import fc from "fast-check";
import { Command, interrupt, MemorySaver, RunControl, Send, START, StateGraph, task } from "pawl";
import { Log } from "./program.ts";

const ACTS = ["ok", "ok", "ask", "askTwice", "fail", "handled", "cancel", "drain", "slow", "unit"] as const;

type Work = (typeof ACTS)[number] | Plan;

/** A graph as stages. One has parallel nodes, or as many Sends to its first node. */
export interface Plan {
  stages: { works: Work[]; sends: boolean }[];
  breakpoint: boolean;
}

const planOf = (depth: number): fc.Arbitrary<Plan> => {
  const act = fc.constantFrom(...ACTS);
  const work = depth === 0 ? act : fc.oneof({ arbitrary: act, weight: 2 }, { arbitrary: planOf(depth - 1), weight: 1 });
  const stage = fc.record({ works: fc.array(work, { minLength: 1, maxLength: depth + 1 }), sends: fc.boolean() });
  const breakpoint = fc.constantFrom(false, false, false, true);
  return fc.record({ stages: fc.array(stage, { minLength: 1, maxLength: 2 }), breakpoint });
};

export const plans = planOf(2);

/** What a person does next, and a number that picks the step at which they do it. */
export const moves = fc.array(
  fc.record({
    kind: fc.constantFrom("goOn", "goOn", "goOn", "answerOne", "limited", "edit", "copy", "replay", "input"),
    pick: fc.nat(20),
  }),
  { minLength: 1, maxLength: 8 },
);

/** The graph of a plan. A node that fails, cancels or drains its run does so the first time that it is called. */
export function programOf(plan: Plan) {
  const spent = new Set<string>();
  const current = { abort: new AbortController(), control: new RunControl() };
  const once = (path: string): boolean => !spent.has(path) && Boolean(spent.add(path));
  const unit = task("unit", () => "done");
  const turn = () => new Promise((resolve) => setImmediate(resolve));

  const nodeOf = (act: string, path: string) => async () => {
    if (act === "slow") await turn();
    if (act === "unit") await unit();
    if (act.startsWith("ask")) interrupt(`${path}?`);
    if (act === "askTwice") interrupt(`${path} again?`);
    if (act === "handled" || (act === "fail" && once(path))) throw new DOMException(`${path} broke`, "AbortError");
    if (act === "drain" && once(path)) current.control.requestDrain();
    if (act === "cancel" && once(path)) {
      current.abort.abort(new Error("Enough"));
      await new Promise(() => {});
    }
    return { log: [path] };
  };

  function build({ stages, breakpoint }: Plan, path: string, checkpointer?: MemorySaver) {
    const builder = new StateGraph(Log);
    let before = [START];
    for (const [place, { works, sends }] of stages.entries()) {
      const names = (sends ? works.slice(0, 1) : works).map((work, index) => {
        const name = `n${place}${index}`;
        const options = work === "handled" ? { errorHandler: () => ({ log: ["handled"] }) } : {};
        builder.addNode(name, typeof work === "string" ? nodeOf(work, path + name) : build(work, path + name), options);
        return name;
      });
      if (sends) builder.addConditionalEdges(before[0], () => works.map(() => new Send(names[0], {})), names);
      else for (const name of names) builder.addEdge(before[0], name);
      before = names;
    }
    return builder.compile({ checkpointer, interruptBefore: breakpoint ? [before[0]] : [] });
  }

  const checkpointer = new MemorySaver();
  const graph = build(plan, "", checkpointer);
  /** Runs the graph, and says how the run ended as its caller saw it. */
  async function run(input: unknown, config: object): Promise<"done" | "waiting" | "stopped" | "failed"> {
    Object.assign(current, { abort: new AbortController(), control: new RunControl() });
    try {
      const result = await graph.invoke(input, { ...config, signal: current.abort.signal, control: current.control });
      return "__interrupt__" in result ? "waiting" : "done";
    } catch (error) {
      return error.message === "Enough" || error.name === "GraphDrained" ? "stopped" : "failed";
    }
  }
  return { graph, checkpointer, run };
}

/** A Command that answers the questions with these ids. */
export const answering = (ids: string[]) => new Command({ resume: Object.fromEntries(ids.map((id) => [id, "yes"])) });
