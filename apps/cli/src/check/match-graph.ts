import { END, type GraphJson, type GraphTable, nodeOfSegment, START } from "@pawl/graph";

/** The graphs of a project, by their names in its config. */
export type Graphs = ReadonlyMap<string, GraphTable>;

/** The share of nodes that a graph and a saved drawing have in common, out of all that either has. */
function overlap({ nodes, options }: GraphTable, drawing: GraphJson): number {
  const drawn = [...drawing.nodes.map(({ parent, data }) => ({ parent, ...data })), ...drawing.subgraphs];
  const names = drawn.filter(({ parent, name }) => !parent && name !== START && name !== END).map(({ name }) => name);
  const shared = names.filter((name) => nodes.has(name) || nodes.has(nodeOfSegment(options, name))).length;
  return shared / (names.length + nodes.size - 1 - shared);
}

/** The graphs that are most like the one which saved a thread: by its `name`, or else by its nodes. */
export function graphsLike(graphs: Graphs, drawing: GraphJson | undefined): string[] {
  if (drawing === undefined) return [...graphs.keys()];
  const named = [...graphs].filter(([, { options }]) => options.name !== undefined && options.name === drawing.name);
  const scores = (named.length > 0 ? named : [...graphs]).map(([name, graph]) => ({
    name,
    score: overlap(graph, drawing),
  }));
  const best = Math.max(...scores.map(({ score }) => score));
  return best > 0 || named.length > 0 ? scores.filter(({ score }) => score === best).map(({ name }) => name) : [];
}
