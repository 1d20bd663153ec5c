import { type Fields, fieldsOf, isPlainObject, type Loose } from "@pawl/base";
import {
  Annotation,
  interrupt,
  isStateDefinition,
  StateGraph as PawlStateGraph,
  stateFieldsOf,
  writer,
} from "@pawl/graph";
import { adoptGraph, type CompiledStateGraph } from "./graph.ts";
import { NotInPawlError, refuseMembers } from "./refusals.ts";
import { runnables } from "./runnables.ts";

const SCHEMAS = ["state", "stateSchema", "input", "output"];

/** A key of `{ channels }`: null, `{ reducer, default }` or an Annotation. */
function toAnnotation(channel: unknown): unknown {
  if (channel !== null && !isPlainObject(channel)) return channel;
  const { reducer, value, default: initial } = fieldsOf(channel) as Loose;
  return Annotation({ reducer: reducer ?? value ?? undefined, default: initial });
}

/** A state in one of Pawl's three forms. LangGraph.js also takes the keys of an `Annotation.Root` by themselves. */
function toDefinition(given: unknown): unknown {
  if (!isPlainObject(given) || isStateDefinition(given)) return given;
  if ("__root__" in given) throw new NotInPawlError("A __root__ channel", "Keep the value under a key of the state.");
  const spec = Object.entries(given).map(([key, channel]) => [key, toAnnotation(channel)]);
  return Annotation.Root(Object.fromEntries(spec));
}

/** The constructor's two arguments, in any of their forms, as one of Pawl's. */
function toInit(first: unknown, second: unknown): Fields {
  const own = fieldsOf(first);
  const isInit = !isStateDefinition(first) && SCHEMAS.some((key) => isStateDefinition(own[key]));
  const { channels, ...rest } = own;
  const isLegacy = !isStateDefinition(first) && isPlainObject(channels);
  const given: Fields = {
    ...(isStateDefinition(second) ? { context: second } : fieldsOf(second)),
    ...(isLegacy ? { ...rest, state: channels } : isInit ? own : { state: first }),
  };
  // These declare types, and the library's own functions are what nodes get anyway.
  const { nodes: _names, interrupt: ownInterrupt, writer: ownWriter, ...init } = given;
  if ((ownInterrupt !== undefined && ownInterrupt !== interrupt) || (ownWriter !== undefined && ownWriter !== writer)) {
    throw new NotInPawlError("A StateGraph's own interrupt or writer function", "Call it from the nodes themselves.");
  }
  for (const key of SCHEMAS) init[key] = toDefinition(init[key]);
  return init;
}

/** LangGraph.js's builder: Pawl's, with the older spellings of a state, and whose graphs are adopted. */
export class StateGraph extends PawlStateGraph<Loose[string]> {
  readonly #code = new Map<string, unknown>();
  /** The keys of all the graph's schemas, which `langchain` lists. */
  readonly channels: Fields = {};

  constructor(state: unknown, contextOrOptions?: unknown) {
    const init = toInit(state, contextOrOptions);
    super(init);
    for (const key of SCHEMAS) this.#addKeys(init[key]);
  }

  #addKeys(definition: unknown): void {
    if (definition === undefined) return;
    for (const [key, field] of stateFieldsOf(definition)) this.channels[key] ??= field;
  }

  override addNode(name: Loose[string], node?: unknown, options?: Loose): Loose[string] {
    if (typeof name === "object") {
      for (const tuple of Array.isArray(name) ? name : Object.entries(name)) this.addNode(...(tuple as [string]));
      return this;
    }
    const input = toDefinition(options?.input);
    const code = isPlainObject(node) && !("invoke" in node) ? runnables().RunnableMap.from(node) : node;
    super.addNode(name, code as never, options && ({ ...options, input } as Loose));
    this.#addKeys(input);
    this.#code.set(name, node);
    return this;
  }

  override compile(options?: Loose): CompiledStateGraph {
    return adoptGraph(super.compile.call(this as never, options), new Map(this.#code));
  }

  /** Throws what `compile` would. */
  validate(interrupts?: string[]): void {
    this.compile({ interruptBefore: interrupts });
  }
}

refuseMembers(
  StateGraph.prototype,
  "A StateGraph",
  "nodes edges allEdges waitingEdges branches entryPoint compiled warnIfCompiled",
  "Compile it, and read the graph's nodes or getGraph().",
);
