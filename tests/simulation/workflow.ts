import {
  Annotation,
  type BaseCheckpointSaver,
  type CompiledStateGraph,
  END,
  isGraphBubbleUp,
  type Loose,
  START,
  StateGraph,
  task,
} from "pawl";
import type { Application } from "./application.ts";
import type { NodePlan, Stage, Workflow } from "./program.ts";
import { nodeName, versioned, withFault, withKeyRenamed } from "./versions.ts";
import { Context, type World } from "./world.ts";

const add = (a: number, b: number): number => a + b;
const list = <T>() => Annotation<T[]>({ reducer: (a, b) => a.concat(b), default: () => [] });

/** Each version has another key for the sum, counts in a unit ten times smaller, and puts one more mark on each visit. */
const stateAt = (version: number) =>
  Annotation.Root({
    job: Annotation<number>,
    note: Annotation<string>,
    [`sum${version}`]: Annotation<number>({ reducer: add, default: () => 0 }),
    visits: list<string>(),
    /** Every job that this branch was given. */
    jobs: list<number>(),
  });

const migrateState = (old: Loose, to: number): Loose => ({
  ...withKeyRenamed(old, "sum", to, (sum) => sum * 10),
  visits: old.visits.map((one: string) => `${one}'`),
});

const unitAt = (version: number): number => 10 ** (version - 1);
const marked = (text: string, version: number): string => text + "'".repeat(version - 1);

/** The two paths of a join swap their names in each version. */
function nameAt(name: string, version: number): string {
  const other = name.replace(/(short|long)$/, (path) => (path === "short" ? "long" : "short"));
  return other !== name && version % 2 === 0 ? other : nodeName(name, version);
}

type Values = { job: number; jobs: number[]; visits: string[] };
type Work = (state: Values, label: string) => Promise<void>;

const visit = ({ job }: Values, name: string, version: number) => ({
  [`sum${version}`]: unitAt(version),
  visits: [marked(`job${job}.${name}`, version)],
});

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
  const { version } = world.release;
  const [key, node] = [`heard${version}`, nodeName("listen", version)];
  const child = new StateGraph(Annotation.Root({ job: Annotation<number>, [key]: list<number>() }))
    .addNode(node, ({ job }: Loose) => ({ [key]: [job] }))
    .addEdge(START, node)
    .compile({ checkpointer: true, ...versioned(version, ["listen"], (old, to) => withKeyRenamed(old, "heard", to)) });
  return async ({ job, jobs, visits }, label) => {
    const heard = (await child.invoke({ job }))[key] as number[];
    const served = jobs.filter(
      (each) => each === job || visits.includes(marked(label.replace(/\d+/, String(each)), version)),
    );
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
      const { version } = world.release;
      const buy = nodeName("buy", version);
      const child = new StateGraph(Annotation.Root({ work: Annotation<string>, result: Annotation<string> }))
        .addNode(buy, async ({ work }) => {
          const result = await price(work);
          askAbout(world, work, plan.asks);
          return { result };
        })
        .addEdge(START, buy)
        .compile(versioned(version, ["buy"]));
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

function graphOf(world: World, stages: readonly Stage[], prefix: string, checkpointer?: BaseCheckpointSaver): Loose {
  const { version, joinsReversed, migrationFails = false } = world.release;
  const graph: Loose = new StateGraph({ state: stateAt(version), context: Context } as never);
  const names: string[] = [];
  function addNode(name: string, plan?: NodePlan): string {
    const node = nameAt(name, version);
    names.push(name);
    if (plan?.kind === "subgraph") {
      world.record.count("shared-reducers");
      graph.addNode(node, graphOf(world, plan.stages, `${name}-`));
    } else {
      const work = plan && workOf(world, plan);
      graph.addNode(node, async (state: Values) => {
        await work?.(state, `job${state.job}.${name}`);
        return visit(state, name, version);
      });
    }
    return node;
  }
  let last: string = START;
  for (const [index, stage] of stages.entries()) {
    const name = `${prefix}n${index}`;
    if (stage.kind === "join") {
      const sources = [addNode(`${name}short`, stage.short), addNode(`${name}long`, stage.long)];
      const lead = addNode(`${name}lead`);
      graph.addEdge(last, sources[0]).addEdge(last, lead).addEdge(lead, sources[1]);
      graph.addEdge(joinsReversed ? sources.toReversed() : sources, addNode(name));
    } else graph.addEdge(last, addNode(name, stage));
    last = nameAt(name, version);
  }
  const options = withFault(versioned(version, names, migrateState, nameAt), migrationFails && prefix === "");
  return graph.addEdge(last, END).compile({ checkpointer, ...options });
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
    build: (world, checkpointer): CompiledStateGraph => graphOf(world, stages, "", checkpointer) as never,
    input: (job) => ({ job, jobs: [job] }),
    position: ({ job }) => (job === undefined ? undefined : { nth: job, job }),
    takesReminders: false,
    harmlessUpdate: { note: "edited" },
    check({ record, release: { version } }, values, ended) {
      const { job, [`sum${version}`]: units = 0 } = values;
      const sum = units / unitAt(version);
      const visits: string[] = (values.visits ?? []).map((one: string) => one.replaceAll("'", ""));
      if (version > 1) {
        const hasOldKey = Object.keys(values).some((key) => key.startsWith("sum") && key !== `sum${version}`);
        const migrated = !hasOldKey && visits.every((one, at) => values.visits[at] === marked(one, version));
        record.check("state-is-migrated-once", migrated, () => `In version ${version}: ${JSON.stringify(values)}`);
      }
      const once = sum === visits.length && new Set(visits).size === sum;
      record.check("writes-count-once", once, () => `The sum is ${sum} after the visits [${visits}].`);
      if (!ended) return;
      const missed = names.filter((name) => !visits.includes(`job${job}.${name}`));
      record.check("job-is-complete", missed.length === 0, () => `Job ${job} ended without [${missed}].`);
    },
  };
}
