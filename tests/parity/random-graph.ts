import fc from "fast-check";

/**
 * A graph as data, which `build` turns into the same program on either runtime. Every choice that a node makes is a
 * function of the state, so the two can only differ through their scheduling.
 */
const index = fc.nat(5);
const target = fc.record({ to: index, send: fc.boolean() });

const nodeOf = (child, pausing: boolean) =>
  fc.record({
    kind: fc.constantFrom("update", "update", "silent", "command", "commands", "owner", "overwrite", "child", "caller"),
    goto: fc.array(target, { maxLength: 2 }),
    edges: fc.array(index, { maxLength: 2 }),
    routes: fc.option(fc.array(fc.array(target, { maxLength: 3 }), { minLength: 1, maxLength: 3 }), { freq: 2 }),
    defer: fc.nat(4).map((n) => n === 0),
    ticks: fc.nat(3),
    questions: pausing ? fc.constantFrom(0, 0, 1, 2) : fc.constant(0),
    handsOff: fc.nat(7).map((n) => n === 0),
    child,
  });

const graphOf = (child, size: number, pausing: boolean) =>
  fc.record({
    nodes: fc.array(nodeOf(child, pausing), { minLength: 2, maxLength: size }),
    start: fc.array(index, { minLength: 1, maxLength: 2 }),
    joins: fc.array(fc.record({ from: fc.tuple(index, index), to: index, defer: fc.boolean() }), { maxLength: 2 }),
    fuel: fc.integer({ min: 2, max: 7 }),
  });

/** Branches, loops, joins, deferred nodes, Sends, Commands and subgraphs; with `pausing`, questions too. */
export const randomGraph = (pausing = false) => graphOf(graphOf(fc.constant(undefined), 3, pausing), 6, pausing);

// Not in alphabetical order, so that order by name and order of declaration differ.
const NAMES = ["m", "B", "z", "a", "k10", "k2"];

export const nodeNames = (spec) => NAMES.slice(0, spec.nodes.length);

function keysOf({ Annotation }) {
  return {
    log: Annotation({ reducer: (log, more) => [...log, ...more].slice(-12), default: () => [] }),
    clock: Annotation({ reducer: (a, b) => Math.max(a, b), default: () => 0 }),
    trail: Annotation({ reducer: (a, b) => `${a}${b}`.slice(-8) }),
    sum: Annotation({ reducer: (a, b) => a + b, default: () => 0 }),
    owner: Annotation(),
    report: Annotation({ reducer: (a, b) => [...a, ...b].slice(-12) }),
  };
}

/**
 * LangGraph.js hands a parent's own values back to its reducers, and Pawl does not. So a subgraph returns only a key
 * without a reducer, and a key with one that it was not given.
 */
function schemasOf(lib, isChild: boolean) {
  const keys = keysOf(lib);
  const { report, ...taken } = keys;
  const { Root } = lib.Annotation;
  return isChild ? { state: Root(keys), input: Root(taken), output: Root({ owner: keys.owner, report }) } : Root(keys);
}

export function build(lib, spec, options = {}, parent = undefined) {
  const { StateGraph, Send, Command, Overwrite, START, END, interrupt } = lib;
  const names = nodeNames(spec);
  const at = (i) => names[i % names.length];
  const live = (state) => state.clock < spec.fuel;
  const resolve = (targets, state) =>
    targets.map(({ to, send }, i) => (send ? new Send(at(to), { log: [`sent${i}`], clock: state.clock + 1 }) : at(to)));
  const graph = new StateGraph(schemasOf(lib, parent !== undefined));

  spec.nodes.forEach((node, i) => {
    const name = names[i];
    const child = node.child && ["child", "caller"].includes(node.kind) && build(lib, node.child, {}, names);
    const run = async (state, config) => {
      for (let tick = 0; tick < node.ticks * 40; tick++) await null;
      const answers = Array.from({ length: node.kind === "silent" ? 0 : node.questions }, (_, n) =>
        interrupt(`${name}${n}@${state.log.join()}`),
      );
      const update = { log: [`${name}:${state.log.length}${answers.join("")}`], clock: state.clock + 1, trail: name };
      if (parent) update.report = [`${name}:${state.sum}:${state.trail}:${state.log.length}${answers.join("")}`];
      const goto = live(state) ? resolve(node.goto, state) : [];
      config.writer(name);
      if (child) return { ...update, sum: (await child.invoke({ clock: state.clock }))?.report?.length ?? 0 };
      if (parent && node.handsOff && i === 0) return new Command({ graph: Command.PARENT, update });
      if (node.kind === "silent") return undefined;
      if (node.kind === "command") return new Command({ update, goto });
      if (node.kind === "commands") return [new Command({ update, goto }), new Command({ update: { log: ["+"] } })];
      if (node.kind === "owner") return { ...update, owner: name };
      return { ...update, sum: node.kind === "overwrite" ? new Overwrite(i) : 1 };
    };
    const code = child && node.kind === "child" ? child : run;
    const policies = spec.policiesFor?.(lib, i, code, at) ?? {};
    graph.addNode(name, policies.code ?? code, { defer: node.defer, ...policies.options });
    // Static edges lead forwards only. Routers and Commands make the loops, while there is fuel.
    for (const to of node.edges) graph.addEdge(name, to % names.length > i ? at(to) : END);
    if (node.routes && node.kind !== "silent") {
      const router = (state) =>
        live(state) ? resolve(node.routes[state.log.length % node.routes.length], state) : END;
      graph.addConditionalEdges(name, router);
    }
  });

  // Each join has a target of its own: LangGraph.js jams a join whose target is also reached another way in that step.
  spec.joins.forEach(({ from, to, defer }, i) => {
    const name = `join${i}`;
    if (at(from[0]) === at(from[1])) return;
    graph.addNode(name, (state) => ({ log: [name], clock: state.clock + 1 }), { defer });
    graph.addEdge(from.map(at), name);
    graph.addConditionalEdges(name, (state) => (live(state) ? at(to) : END));
  });
  graph.addConditionalEdges(START, () => spec.start.map(at));
  return graph.compile(options);
}
