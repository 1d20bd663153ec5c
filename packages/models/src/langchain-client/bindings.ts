import { defined, type Fields, fieldsOf } from "@pawl/base";

/** A LangChain chat model, with or without tools, retries or fallbacks around it. */
export interface LangChainModel {
  readonly lc_serializable: boolean;
  invoke(input: never, options?: never): Promise<unknown>;
  stream(input: never, options?: never): Promise<AsyncIterable<unknown>>;
}

/** The chat model and call options inside LangChain's wrappers. */
export interface Bindings {
  /** The innermost chat model. */
  client: Fields;
  /** The call options bound on the way there; the outermost win. */
  options: Fields;
}

/** Looks through bindings, fallbacks and sequences, each of which keeps its model and its options under other names. */
export function readBindings(model: unknown): Bindings {
  const layer = fieldsOf(model);
  const inner = layer.bound ?? layer.runnable ?? layer.first;
  const { client, options } = inner ? readBindings(inner) : { client: layer, options: {} };
  const own = { ...fieldsOf(layer.defaultOptions), ...fieldsOf(layer.config), ...fieldsOf(layer.kwargs) };
  return { client, options: { ...options, ...defined(own) } };
}

/** The bound tools, with Google's tool groups flattened. */
export function toolsOf({ options }: Bindings): object[] | undefined {
  return (options.tools as Fields[] | undefined)?.flatMap((tool) => (tool.functionDeclarations as object[]) ?? tool);
}
