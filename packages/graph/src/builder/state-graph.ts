import type { Loose, SchemaInput } from "@pawl/base";
import { checkOptions, GraphValueError, quote } from "@pawl/base";
import { END, START } from "../constants.ts";
import type { Runtime } from "../node/runtime.ts";
import { fieldsOf, isStateDefinition, type StateDefinition, type StateOf, type UpdateOf } from "../state/definition.ts";
import type { ObjectSchema } from "../state/zod-state.ts";
import { type Blueprint, type CompileOptions, compile } from "./compile.ts";
import { CompiledStateGraph } from "./compiled-graph.ts";
import {
  type AddNodeOptions,
  type Invokable,
  type NodePolicies,
  POLICIES,
  toAction,
  toNodeSpec,
  toPolicies,
} from "./node-spec.ts";
import type {
  KnownKeys,
  KnownRoutes,
  KnownTargets,
  LooseResult,
  Named,
  Route,
  Source,
  Target,
  Targets,
} from "./node-types.ts";

/** The schemas of a graph besides its state. */
export interface StateGraphOptions<Input, Output, Context> {
  /** What a run may be given. The state by default. */
  input?: Input;
  /** What a run returns. The state by default. */
  output?: Output;
  /** What `runtime.context` holds. */
  context?: Context;
}

/** All the schemas of a graph. */
export interface StateGraphInit<State, Input, Output, Context> extends StateGraphOptions<Input, Output, Context> {
  state?: State;
  /** Another name for `state`. */
  stateSchema?: State;
}

/**
 * The state type, which defaults to the input's. With no state given, TypeScript infers `never` or the whole
 * constraint.
 */
type OwnState<Definition, Input> = [Definition] extends [never]
  ? Input
  : StateDefinition extends Definition
    ? Input
    : Definition;

/** The types that a builder's methods check against, worked out once from its schemas. */
export interface GraphTypes<Definition, Input, Output, Context> {
  state: StateOf<OwnState<Definition, Input>>;
  update: Joined<Joined<UpdateOf<OwnState<Definition, Input>>, UpdateOf<Input>>, UpdateOf<Output>>;
  context: [Context] extends [never] ? Loose : StateOf<Context>;
}

/** The context type that callers pass. A key of a zod schema is required unless it is optional or has a default. */
type GivenContext<Context> = [Context] extends [never]
  ? Loose
  : Context extends ObjectSchema
    ? SchemaInput<Context>
    : Partial<StateOf<Context>>;

type Joined<First, Second> = [Second] extends [never]
  ? First
  : keyof Second extends keyof First
    ? First
    : First & Omit<Second, keyof First>;

type AnyTypes = { state: unknown; update: unknown; context: unknown };

type NodeCode<Types extends AnyTypes> =
  | ((state: Types["state"], runtime: Runtime<Types["context"]>) => LooseResult<Types["update"]>)
  | Invokable;

type NodeList<Name extends string, Types extends AnyTypes> =
  | Record<Name, NodeCode<Types>>
  | readonly (readonly [name: Name, node: NodeCode<Types>, options?: AddNodeOptions])[];

type RouterCode<Types extends AnyTypes, Result, Label, Node extends string> =
  | (((state: Types["state"], runtime: Runtime<Types["context"]>) => Result) & KnownRoutes<Result, Label, Node>)
  | Invokable;

type Paths<Name> = readonly Name[] | Record<string, Name>;

type ConditionalEdges = { source: string; path: unknown; pathMap?: Paths<string> };

type NodeTuple = readonly [string, unknown, AddNodeOptions?];

const tuplesOf = (nodes: object): readonly NodeTuple[] => (Array.isArray(nodes) ? nodes : Object.entries(nodes));

/** Builds a graph of nodes that share a state. Finish with `compile()`. */
export class StateGraph<
  Definition extends StateDefinition = never,
  Input extends StateDefinition = Definition,
  Output extends StateDefinition = Definition,
  Context extends StateDefinition = never,
  Node extends string = never,
  Goto extends string = never,
  Types extends AnyTypes = GraphTypes<Definition, Input, Output, Context>,
> {
  readonly #blueprint: Blueprint;

  constructor(
    state: Definition | StateGraphInit<Definition, Input, Output, Context>,
    contextOrOptions?: Context | StateGraphOptions<Input, Output, Context>,
  ) {
    const init = {
      ...(isStateDefinition(contextOrOptions) ? { context: contextOrOptions } : contextOrOptions),
      ...(isStateDefinition(state) ? { state } : state),
    } as StateGraphInit<StateDefinition, StateDefinition, StateDefinition, unknown>;
    const { input, output, context } = init;
    const definition = (init.state ?? init.stateSchema ?? input) as StateDefinition;
    // Refuses a bad declaration here, where the stack trace points at it.
    fieldsOf(definition);
    checkOptions(init, ["state", "stateSchema", "input", "output", "context"], "StateGraph");
    this.#blueprint = {
      state: definition,
      input,
      output,
      context,
      nodes: new Map(),
      edges: [],
      routers: [],
      defaults: {},
    };
  }

  /** Adds a node: a function of the state that returns an update, a compiled graph, or an object with `invoke`. */
  addNode<
    Name extends string,
    Result extends LooseResult<Types["update"]> = undefined,
    Reads extends StateDefinition = never,
    State = [Reads] extends [never] ? Types["state"] : StateOf<Reads>,
    Ends extends string = never,
  >(
    name: Name,
    node:
      | (((state: State, runtime: Runtime<Types["context"]>) => Result) &
          KnownKeys<Result, Joined<Types["update"], UpdateOf<Reads>>>)
      | Invokable,
    options?: AddNodeOptions<Reads, Ends, NoInfer<State>, Types["update"]>,
  ): StateGraph<Definition, Input, Output, Context, Node | Name, Goto | Targets<Result>, Types>;
  /** Adds several nodes. */
  addNode<Name extends string>(
    nodes: NodeList<Name, Types>,
  ): StateGraph<Definition, Input, Output, Context, Node | Name, Goto, Types>;
  addNode(name: string | object, node?: unknown, options?: AddNodeOptions): unknown {
    for (const tuple of typeof name === "object" ? tuplesOf(name) : [[name, node, options] as const]) {
      const spec = toNodeSpec(...tuple);
      if (this.#blueprint.nodes.has(spec.name)) {
        throw new GraphValueError("INVALID_NODE", `There is already a node named ${quote(spec.name)}.`);
      }
      this.#blueprint.nodes.set(spec.name, spec);
    }
    return this;
  }

  /** Adds nodes, with an edge from each to the next. */
  addSequence<Name extends string>(
    nodes: NodeList<Name, Types>,
  ): StateGraph<Definition, Input, Output, Context, Node | Name, Goto, Types> {
    const names = tuplesOf(nodes).map(([name]) => name);
    if (names.length === 0) throw new GraphValueError("INVALID_NODE", "A sequence needs at least one node.");
    const graph = this.addNode(nodes);
    for (const [index, target] of names.slice(1).entries()) this.#addEdge([names[index] as string], target);
    return graph;
  }

  /** Runs `target` after `source`. With several sources it waits until all have run, in whichever steps. */
  addEdge(source: Source<Node> | readonly Source<Node>[], target: Target<Node>): this {
    return this.#addEdge(Array.isArray(source) ? source : [source as string], target);
  }

  #addEdge(sources: readonly string[], target: string): this {
    if ([...sources, target].some((name) => typeof name !== "string")) {
      throw new GraphValueError(
        "INVALID_EDGE",
        "An edge joins nodes by their names, and has one target. For several targets add an edge to each, " +
          "and to choose with a function use addConditionalEdges.",
      );
    }
    if (sources.length === 0 || sources.includes(END) || target === START) {
      throw new GraphValueError("INVALID_EDGE", "An edge needs a source, and cannot leave END or lead to START.");
    }
    this.#blueprint.edges.push({ sources: [...new Set(sources)], target });
    return this;
  }

  /** The same as `addConditionalEdges(source, path, pathMap)`. */
  addConditionalEdges(edges: {
    source: Source<Node>;
    path: ((state: Types["state"], runtime: Runtime<Types["context"]>) => Route<string>) | Invokable;
    pathMap?: Paths<Target<Node>>;
  }): this;
  /** After `source`, runs the nodes or Sends that `router` returns. `paths` lists where it may lead. */
  addConditionalEdges<Result extends Route<string>>(
    source: Source<Node>,
    router: RouterCode<Types, Result, Target<Node>, Node>,
    paths?: readonly Target<Node>[],
  ): this;
  /** After `source`, runs the nodes that `paths` gives for what `router` returns. */
  addConditionalEdges<Label extends string, Result extends Route<string | number | boolean>>(
    source: Source<Node>,
    router: RouterCode<Types, Result, NoInfer<Label>, Node>,
    paths: Record<Label, Target<Node>>,
  ): this;
  addConditionalEdges(from: string | ConditionalEdges, router?: unknown, pathMap?: Paths<string>): this {
    const edges = typeof from === "object" ? from : { source: from, path: router, pathMap };
    const { source, pathMap: paths } = edges;
    const entries = Array.isArray(paths) ? paths.map((name) => [name, name] as const) : paths && Object.entries(paths);
    const route = toAction(edges.path, `The router of ${quote(source)}`);
    this.#blueprint.routers.push({ source, router: { route, paths: entries && new Map(entries) } });
    return this;
  }

  /** The same as `addEdge(START, node)`. */
  setEntryPoint(node: Named<Node>): this {
    return this.#addEdge([START], node);
  }

  /** The same as `addEdge(node, END)`. */
  setFinishPoint(node: Named<Node>): this {
    return this.#addEdge([node], END);
  }

  /** Sets the policies of every node that has none of its own. */
  setNodeDefaults(defaults: NodePolicies<Loose[string], Types["update"]>): this {
    checkOptions(defaults, POLICIES, "setNodeDefaults");
    this.#blueprint.defaults = toPolicies({ ...this.#blueprint.defaults, ...defaults } as NodePolicies);
    return this;
  }

  /** Checks the graph, and returns one that can run. */
  compile(
    this: this & KnownTargets<Goto, Node>,
    options: CompileOptions<Named<Node>> = {},
  ): CompiledStateGraph<
    Types["state"],
    Types["update"],
    Named<Node>,
    UpdateOf<Input>,
    [Output] extends [never] ? Types["state"] : StateOf<Output>,
    GivenContext<Context>
  > {
    return new CompiledStateGraph({
      table: compile(this.#blueprint, { ...options }),
      defaults: undefined,
      builder: this,
    });
  }
}
