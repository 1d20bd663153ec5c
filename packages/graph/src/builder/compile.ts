import { GraphValueError, isSchema, quote } from "@pawl/base";
import type { Checkpointer } from "../checkpoint/checkpointer.ts";
import { END, START } from "../constants.ts";
import { drawGraph } from "../drawing/drawable-graph.ts";
import { UnknownNodeError, UnreachableNodeError } from "../errors.ts";
import { checksOf, fieldsOf, requiredKeysOf, type StateDefinition } from "../state/definition.ts";
import type { Field } from "../state/field.ts";
import type { GraphJson } from "../table/graph-json.ts";
import type { GraphOptions, GraphTable, NodeEntry, NodeSpec, Router } from "../table/graph-table.ts";
import { joinId, targetNames } from "../table/names.ts";
import { checkGraphOptions } from "./graph-options.ts";

/** How a graph is compiled. */
export type CompileOptions<Node extends string = string> = GraphOptions<Checkpointer, Node>;

/** The nodes, edges and schemas that a builder has collected. */
export interface Blueprint {
  readonly state: StateDefinition;
  readonly input: StateDefinition | undefined;
  readonly output: StateDefinition | undefined;
  readonly context: unknown;
  readonly nodes: Map<string, NodeSpec>;
  readonly edges: { sources: readonly string[]; target: string }[];
  readonly routers: { source: string; router: Router }[];
  defaults: Pick<NodeSpec, "retryPolicy" | "timeout" | "cachePolicy" | "errorHandler">;
}

type Fields = ReadonlyMap<string, Field>;

function mergeFields(all: Fields[]): Map<string, Field> {
  const merged = new Map<string, Field>();
  for (const [key, field] of all.flatMap((fields) => [...fields])) {
    const first = merged.get(key);
    if (first === undefined) merged.set(key, field);
    else if (field.reducer !== undefined && field.reducer !== first.reducer) {
      throw new GraphValueError(
        "INVALID_STATE",
        `Key ${quote(key)} has different reducers in two of the graph's schemas. Declare it once and share it.`,
      );
    }
  }
  return merged;
}

function connect(nodes: Map<string, NodeEntry>, { edges, routers }: Blueprint): void {
  const entry = (name: string, where: string): NodeEntry => {
    const found = nodes.get(name);
    if (found !== undefined) return found;
    // For the text "START" or "END", suggest the constant. A spelling suggestion would name some short node instead.
    const constant = name === "START" ? START : name === "END" ? END : undefined;
    throw new UnknownNodeError(name, where, constant === undefined ? targetNames(nodes) : [constant]);
  };
  const checkTargets = (targets: Iterable<string>, where: string): void => {
    for (const target of targets) if (target !== END) entry(target, where);
  };
  for (const { sources, target } of edges) {
    const from = sources.map((source) => entry(source, `The edge to ${quote(target)}`));
    checkTargets([target], `The edge from ${sources.map(quote).join(" and ")}`);
    const join = from.length > 1 && target !== END ? { id: joinId(sources, target), sources, target } : undefined;
    for (const source of from) {
      if (join === undefined) source.edges.push(Object.freeze({ node: target, trigger: "edge" }));
      else if (!source.joins.some(({ id }) => id === join.id)) source.joins.push(join);
    }
  }
  for (const { source, router } of routers) {
    entry(source, "A conditional edge").routers.push(router);
    checkTargets(router.paths?.values() ?? [], `The conditional edge from ${quote(source)}`);
  }
  for (const node of nodes.values()) checkTargets(node.ends, `The ends option of ${quote(node.name)}`);
}

function checkReachable(nodes: Map<string, NodeEntry>): void {
  // A Set visits what is added while it is being iterated, so this is a breadth-first search.
  const reached = new Set([START]);
  for (const name of reached) {
    const node = nodes.get(name);
    if (node === undefined) continue;
    // An error handler's Command may lead anywhere.
    if (node.errorHandler !== undefined) return;
    for (const { paths } of node.routers) {
      // A router that lists no paths may lead anywhere.
      if (paths === undefined) return;
      for (const target of paths.values()) reached.add(target);
    }
    for (const edge of node.edges) reached.add(edge.node);
    for (const join of node.joins) reached.add(join.target);
    for (const target of node.ends) reached.add(target);
  }
  const unreachable = [...nodes.keys()].filter((name) => !reached.has(name));
  if (unreachable.length > 0) throw new UnreachableNodeError(unreachable);
}

/** Cached drawings, by options object. Copies of a graph share that object until one of them assigns an option. */
const drawings = new WeakMap<GraphOptions, GraphJson>();

function drawing(this: GraphTable): GraphJson {
  const { name } = this.options;
  const drawn = drawings.get(this.options) ?? {
    ...(name !== undefined && { name }),
    ...drawGraph(this, true).toJSON(),
  };
  drawings.set(this.options, drawn);
  return drawn;
}

/** Checks a blueprint and turns it into tables. Later changes to the builder do not reach them. */
export function compile(blueprint: Blueprint, options: CompileOptions): GraphTable {
  const { state, input, output, context, defaults } = blueprint;
  const stateFields = fieldsOf(state);
  const declaredInput = input === undefined ? stateFields : fieldsOf(input);
  const outputFields = output === undefined ? stateFields : fieldsOf(output);
  const specs = [{ name: START, action: () => undefined, ends: [], subgraphs: [] }, ...blueprint.nodes.values()];
  const nodeFields = [...blueprint.nodes.values()].flatMap((spec) => spec.input ?? []);
  const fields = mergeFields([stateFields, declaredInput, outputFields, ...nodeFields]);
  const keysOf = (part: Fields): string[] | undefined => (part.size === fields.size ? undefined : [...part.keys()]);
  const stateKeys = keysOf(stateFields);

  const nodes = new Map<string, NodeEntry>();
  for (const spec of specs as NodeSpec[]) {
    nodes.set(spec.name, {
      ...spec,
      retryPolicy: spec.retryPolicy ?? defaults.retryPolicy,
      timeout: spec.timeout ?? defaults.timeout,
      cachePolicy: spec.name === START ? undefined : (spec.cachePolicy ?? defaults.cachePolicy),
      errorHandler: spec.name === START ? undefined : (spec.errorHandler ?? defaults.errorHandler),
      inputKeys: spec.input === undefined ? stateKeys : keysOf(spec.input),
      edges: [],
      joins: [],
      routers: [],
    });
  }
  connect(nodes, blueprint);
  checkReachable(nodes);
  checkGraphOptions(nodes, options);

  // Input is checked by the input schema, and written through the state's own reducers.
  const inputFields = new Map<string, Field>();
  for (const [key, declared] of declaredInput) {
    const field = fields.get(key) as Field;
    inputFields.set(key, { ...field, writeSchema: declared.writeSchema ?? field.writeSchema });
  }
  return {
    options,
    nodes,
    fields,
    inputFields,
    requiredInput: requiredKeysOf(input),
    stateChecks: checksOf(state),
    inputChecks: input === state ? undefined : checksOf(input),
    outputChecks: output === state ? undefined : checksOf(output),
    outputKeys: keysOf(outputFields),
    untrackedKeys: [...fields].filter(([, field]) => field.untracked).map(([key]) => key),
    contextSchema: isSchema(context) ? context : undefined,
    drawing,
  };
}
