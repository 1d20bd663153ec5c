/** The name of the node at which a graph starts. */
export const START = "__start__";

/** The name of the node at which a graph ends. */
export const END = "__end__";

/** The id of the subgraph that holds a node, or undefined at the top. */
export const parentOf = (id: string): string | undefined =>
  id.includes(":") ? id.slice(0, id.lastIndexOf(":")) : undefined;

/** The id that a drawing gives to a node of a subgraph, or of the outermost graph. */
export const idOf = (name: string, parent?: string): string =>
  (parent === undefined ? "" : `${parent}:`) + name.replace(/[%:|]/g, encodeURIComponent);

/** The name of the node with an id. */
export const nameOf = (id: string): string =>
  id.slice(id.lastIndexOf(":") + 1).replace(/%(25|3A|7C)/g, decodeURIComponent);
