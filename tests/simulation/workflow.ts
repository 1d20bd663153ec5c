import { Annotation, type CompiledStateGraph, END, isGraphBubbleUp, type Loose, START, StateGraph, task } from "pawl";
import type { Application } from "./application.ts";
import type { NodePlan, Stage, Workflow } from "./program.ts";
import { Context, type World } from "./world.ts";

const list = <T>() => Annotation<T[]>({ reducer: (a, b) => a.concat(b), default: () => [] });

const State = Annotation.Root({
  job: Annotation<number>,
  note: Annotation<string>,
  sum: Annotation<number>({ reducer: (a, b) => a + b, default: () => 0 }),
  visits: list<string>(),
  /** Every job that this branch was given. */
  jobs: list<number>(),
});
const ChildState = Annotation.Root({ work: Annotation<string>, result: Annotation<string> });
const ListenerState = Annotation.Root({ job: Annotation<number>, heard: list<number>() });

type Values = typeof State.State;
type Work = (state: Values, label: string) => Promise<void>;

const visit = ({ job }: Values, name: string) => ({ sum: 1, visits: [`job${job}.${name}`] });

/** Starts calls at once, in an order that may vary, and leaves none running when it returns or throws. */
async function inParallel(world: World, works: string[], call: (work: string) => Promise<string>): Promise<void> {
  const results = await Promise.allSettled(
    works.map(async (work) => {
      if (world.hazards.has("reordered-calls")) {
        await world.scheduler.delay(`start ${work}`);
        world.record.count("reordered-calls");
      }
      const result = await call(work);
      world.record.check("own-result", result === work, () => `${work} got the result of ${result}.`);
    }),
  );
  const errors = results.flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
  if (errors.length > 0) throw errors.find((error) => !isGraphBubbleUp(error)) ?? errors[0];
}

function effectTask(world: World, name: string): (work: string) => Promise<string> {
  return task(name, async (work: string) => {
    await world.waits.before(work, false);
    await world.effect(work, {});
    return work;
  });
}

function askAbout(world: World, label: string, times: number): void {
  for (let nth = 0; nth < times; nth++) world.ask({ about: label, nth, data: world.release.data });
}

function listener(world: World): Work {
  world.record.count("stateful-child");
  const child = new StateGraph(ListenerState)
    .addNode("listen", ({ job }) => ({ heard: [job] }))
    .addEdge(START, "listen")
    .compile({ checkpointer: true });
  return async ({ job, jobs, visits }, label) => {
    const { heard } = await child.invoke({ job });
    const served = jobs.filter((each) => each === job || visits.includes(label.replace(/\d+/, String(each))));
    const own = heard.every((each, at) => jobs.includes(each) && heard.indexOf(each) === at);
    const detail = () => `${label} has heard [${heard}] on a branch with the jobs [${jobs}].`;
    world.record.check("child-follows-its-branch", own && served.every((each) => heard.includes(each)), detail);
  };
}

function workOf(world: World, plan: Exclude<NodePlan, { kind: "subgraph" }>): Work {
  if (plan.kind === "stateful") return listener(world);
  const price = effectTask(world, "price");
  const works = (label: string, length: number) => Array.from({ length }, (_, nth) => `${label}.${nth}`);
  switch (plan.kind) {
    case "tasks":
      return async (_, label) => {
        await inParallel(world, works(label, plan.calls), price);
        askAbout(world, label, plan.asks);
      };
    case "children": {
      const child = new StateGraph(ChildState)
        .addNode("buy", async ({ work }) => {
          const result = await price(work);
          askAbout(world, work, plan.asks);
          return { result };
        })
        .addEdge(START, "buy")
        .compile();
      const call = async (work: string) => (await child.invoke({ work })).result;
      return (_, label) => inParallel(world, works(label, plan.calls), call);
    }
    case "quote":
      return async (_, label) => {
        const work = `${label}.data${world.release.data}`;
        const result = await price(work);
        const own = world.onMismatch === "reuse" ? result.startsWith(label) : result === work;
        world.record.check("own-result", own, () => `${work} got the result of ${result}.`);
        world.ask({ about: label });
      };
    case "ask":
      return async (_, label) => {
        askAbout(world, label, plan.asks);
        await price(label);
      };
  }
}

function graphOf(world: World, stages: readonly Stage[], prefix: string) {
  const graph: Loose = new StateGraph({ state: State, context: Context } as never);
  function add(name: string, plan?: NodePlan): string {
    if (plan?.kind === "subgraph") {
      world.record.count("shared-reducers");
      graph.addNode(name, graphOf(world, plan.stages, `${name}-`).compile());
    } else {
      const work = plan && workOf(world, plan);
      graph.addNode(name, async (state: Values) => {
        await work?.(state, `job${state.job}.${name}`);
        return visit(state, name);
      });
    }
    return name;
  }
  let last: string = START;
  for (const [index, stage] of stages.entries()) {
    const name = `${prefix}n${index}`;
    if (stage.kind === "join") {
      const sources = [add(`${name}short`, stage.short), add(`${name}long`, stage.long)];
      graph
        .addEdge(last, sources[0])
        .addEdge(last, add(`${name}lead`))
        .addEdge(`${name}lead`, sources[1]);
      graph.addEdge(world.release.joinsReversed ? sources.toReversed() : sources, add(name));
    } else graph.addEdge(last, add(name, stage));
    last = name;
  }
  return graph.addEdge(last, END);
}

/** The nodes that record a visit. */
function visitors(stage: Stage, name: string): string[] {
  if (stage.kind === "subgraph") return stage.stages.flatMap((inner, index) => visitors(inner, `${name}-n${index}`));
  if (stage.kind !== "join") return [name];
  return [...visitors(stage.short, `${name}short`), `${name}lead`, ...visitors(stage.long, `${name}long`), name];
}

/** A graph of plain nodes, each of which adds one to a sum and its name to a list. */
export function workflowApplication({ stages }: Workflow): Application {
  const names = stages.flatMap((stage, index) => visitors(stage, `n${index}`));
  return {
    build: (world, checkpointer): CompiledStateGraph => graphOf(world, stages, "").compile({ checkpointer }),
    input: (job) => ({ job, jobs: [job] }),
    position: ({ job }) => (job === undefined ? undefined : { nth: job, job }),
    takesReminders: false,
    harmlessUpdate: { note: "edited" },
    check({ record }, { job, sum = 0, visits = [] }, ended) {
      const once = sum === visits.length && new Set(visits).size === sum;
      record.check("writes-count-once", once, () => `The sum is ${sum} after the visits [${visits}].`);
      if (!ended) return;
      const missed = names.filter((name) => !visits.includes(`job${job}.${name}`));
      record.check("job-is-complete", missed.length === 0, () => `Job ${job} ended without [${missed}].`);
    },
  };
}
