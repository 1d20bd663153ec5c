import type { Loose, PricedUsage } from "@pawl/base";
import type { CheckpointConfig, StateSnapshot } from "../checkpoint/snapshot.ts";
import type { INTERRUPT, WAITING } from "../constants.ts";
import { type DrawableGraph, drawGraph } from "../drawing/drawable-graph.ts";
import { type SteerResult, steer } from "../durable/steering.ts";
import type { GraphRunStream, StreamEvent, StreamEventFilters } from "../events/protocol/stream-events-types.ts";
import type { StreamChunk, StreamMode } from "../events/stream-modes.ts";
import type { Command } from "../node/command.ts";
import type { Interrupt } from "../node/interrupt.ts";
import type { TransformerFactory } from "../node/stream-transformer.ts";
import type { Waiting } from "../node/waiting.ts";
import { type BatchOptions, runBatch } from "../operations/batch.ts";
import { getState, getStateHistory, type HistoryOptions } from "../operations/read-state.ts";
import { getUsage, type UsageOptions } from "../operations/read-usage.ts";
import { receiverOf, type SendOptions, sendSignal } from "../operations/send-signal.ts";
import { type ExtensionsOf, type StreamEventsOptions, streamEvents } from "../operations/stream-events.ts";
import { type Superstep, updateState } from "../operations/update-state.ts";
import { nodeNamespace } from "../runtime/cached-results.ts";
import { type ConfiguredGraph, mergeConfigs, type RunConfig, type StreamOptions } from "../runtime/config.ts";
import { invokeGraph } from "../runtime/invoke.ts";
import { type RunStream, streamGraph, streamOrEncode } from "../runtime/stream.ts";
import type { NodeSelection } from "../table/graph-table.ts";
import type { CompileOptions } from "./compile.ts";
import { type CompiledNode, nodesOf } from "./graph-nodes.ts";
import { checkGraphOptions } from "./graph-options.ts";
import { type GraphSchemas, jsonSchemasOf } from "./json-schemas.ts";

/** What a run returns: its output, and if it paused the open interrupts and what else it waits for. */
export type RunResult<Output> = Output & { [INTERRUPT]?: Interrupt<Loose[string]>[]; [WAITING]?: Waiting };

/** What starts a run: input, a Command, or null to continue a thread. */
export type RunInput<Input, Update> = Input | Command<unknown, Update> | null;

type Modes = StreamMode | readonly StreamMode[];

type Encoded = { encoding: "text/event-stream" };

let internals: (graph: CompiledStateGraph) => ConfiguredGraph;

/** A compiled graph's tables and default config. */
export const internalsOf = (graph: CompiledStateGraph): ConfiguredGraph => internals(graph);

/** A graph that can run. Made by `StateGraph.compile()`. */
export class CompiledStateGraph<
  State = Loose,
  Update = Partial<State>,
  Node extends string = string,
  Input = Update,
  Output = State,
  Context = Loose,
> {
  #graph: ConfiguredGraph;
  readonly description: string | undefined;

  static {
    internals = (graph) => graph.#graph;
  }

  constructor(graph: ConfiguredGraph) {
    this.#graph = graph;
    this.description = graph.table.options.description;
  }

  /** The name of the graph's runs in events and traces. It starts as the one that `compile()` was given. */
  get name(): string | undefined {
    return this.#graph.name ?? this.#graph.table.options.name;
  }

  set name(name: string | undefined) {
    this.#graph = { ...this.#graph, name };
  }

  /**
   * The checkpointer given to `compile()`. Assigning it, or any of the next five properties, does not affect copies of
   * the graph.
   */
  get checkpointer(): CompileOptions["checkpointer"] {
    return (this.#graph.defaults?.checkpointer ??
      this.#graph.table.options.checkpointer) as CompileOptions["checkpointer"];
  }

  set checkpointer(value: CompileOptions["checkpointer"]) {
    this.#assign("checkpointer", value);
  }

  get store(): CompileOptions["store"] {
    return this.#graph.defaults?.store ?? this.#graph.table.options.store;
  }

  set store(value: CompileOptions["store"]) {
    this.#assign("store", value);
  }

  get cache(): CompileOptions["cache"] {
    return this.#graph.defaults?.cache ?? this.#graph.table.options.cache;
  }

  set cache(value: CompileOptions["cache"]) {
    this.#assign("cache", value);
  }

  get interruptBefore(): NodeSelection | undefined {
    return this.#graph.defaults?.interruptBefore ?? this.#graph.table.options.interruptBefore;
  }

  set interruptBefore(value: NodeSelection | undefined) {
    this.#assign("interruptBefore", value);
  }

  get interruptAfter(): NodeSelection | undefined {
    return this.#graph.defaults?.interruptAfter ?? this.#graph.table.options.interruptAfter;
  }

  set interruptAfter(value: NodeSelection | undefined) {
    this.#assign("interruptAfter", value);
  }

  get stepTimeout(): number | undefined {
    return this.#graph.table.options.stepTimeout;
  }

  set stepTimeout(value: number | undefined) {
    this.#assign("stepTimeout", value);
  }

  #assign(option: keyof CompileOptions, value: unknown): void {
    const { table, defaults } = this.#graph;
    const options = { ...table.options, [option]: value };
    checkGraphOptions(table.nodes, options);
    // Change the table in place, so that parent graphs that use this one as a node see the change.
    table.options = options;
    this.#graph = { ...this.#graph, defaults: defaults && { ...defaults, [option]: undefined } };
  }

  /** The StateGraph that it was compiled from, to compile with other options. An entrypoint has none. */
  get builder(): Loose[string] {
    return this.#graph.builder;
  }

  /** The nodes by name. */
  get nodes(): Record<Node | "__start__", CompiledNode<State>> {
    return nodesOf(this.#graph.table) as Record<string, CompiledNode<State>>;
  }

  /** Runs the graph, and returns the value of one key. */
  invoke<Key extends keyof State & string>(
    input: RunInput<Input, Update>,
    config: RunConfig<Context> & { streamMode?: "values"; outputKeys: Key },
  ): Promise<State[Key]>;
  /** Runs the graph, and returns some of its keys. */
  invoke<Key extends keyof State & string>(
    input: RunInput<Input, Update>,
    config: RunConfig<Context> & { streamMode?: "values"; outputKeys: readonly Key[] },
  ): Promise<RunResult<Pick<State, Key>>>;
  /** Runs the graph until it ends or pauses, and returns its output. */
  invoke(
    input: RunInput<Input, Update>,
    config?: RunConfig<Context> & { streamMode?: "values" },
  ): Promise<RunResult<Output>>;
  /** Runs the graph, and returns what `stream` would have yielded. */
  invoke<const Mode extends Modes, Nested extends boolean = false>(
    input: RunInput<Input, Update>,
    config: StreamOptions<Context, Mode, Nested> & { streamMode: Mode },
  ): Promise<StreamChunk<Mode, Nested, State, Update, Node>[]>;
  async invoke(input: unknown, given?: object): Promise<unknown> {
    const config = given as StreamOptions | undefined;
    if (config?.streamMode === undefined || config.streamMode === "values") {
      return await invokeGraph(this.#graph, input, config);
    }
    const chunks: unknown[] = [];
    for await (const chunk of streamGraph(this.#graph, input, config)) chunks.push(chunk);
    return chunks;
  }

  /** Runs the graph and yields its progress as the body of a `text/event-stream` response. */
  stream(
    input: RunInput<Input, Update>,
    options: StreamOptions<Context> & Encoded,
  ): Promise<ReadableStream<Uint8Array>>;
  /** Runs the graph and yields its progress. Leaving the stream stops the run. */
  stream<const Mode extends Modes = "updates", Nested extends boolean = false>(
    input: RunInput<Input, Update>,
    options?: StreamOptions<Context, Mode, Nested>,
  ): Promise<RunStream<StreamChunk<Mode, Nested, State, Update, Node>>>;
  async stream(input: unknown, options?: object): Promise<unknown> {
    return streamOrEncode(this.#graph, input, options);
  }

  /** Runs the graph and yields the events of version 2 or 3 as the body of a `text/event-stream` response. */
  streamEvents<Version extends "v2" | "v3">(
    input: RunInput<Input, Update>,
    options: StreamEventsOptions<Context> & Encoded & { version: Version },
    filters?: StreamEventFilters,
  ): Version extends "v2" ? ReadableStream<Uint8Array> : Promise<ReadableStream<Uint8Array>>;
  /** Starts a run, and gives views of its state, messages and child graphs that can be read side by side. */
  streamEvents<const Factories extends readonly TransformerFactory[] = []>(
    input: RunInput<Input, Update>,
    options: StreamEventsOptions<Context> & { version: "v3"; transformers?: Factories },
  ): Promise<GraphRunStream<RunResult<State>, ExtensionsOf<Factories>>>;
  /** Runs the graph and yields the start, chunks and end of each node, model, tool and LangChain runnable in it. */
  streamEvents(
    input: RunInput<Input, Update>,
    options: StreamEventsOptions<Context> & { version: "v2" },
    filters?: StreamEventFilters,
  ): RunStream<StreamEvent>;
  streamEvents(input: unknown, options?: object, filters?: StreamEventFilters): unknown {
    const stream = (all: StreamOptions): Promise<RunStream<unknown>> =>
      this.stream(input as never, all as never) as never;
    return streamEvents(this.#graph, stream, options as StreamEventsOptions, filters);
  }

  /** Runs the graph once for each input, concurrently, and returns the outputs in order. */
  batch<Keep extends boolean = false>(
    inputs: readonly RunInput<Input, Update>[],
    config?: RunConfig<Context> | readonly RunConfig<Context>[],
    options?: BatchOptions<Keep>,
  ): Promise<(RunResult<Output> | (Keep extends true ? Error : never))[]> {
    return runBatch(this.#graph, inputs, config as RunConfig, options) as Promise<never>;
  }

  /** The same graph, with defaults for the config of its runs. */
  withConfig(config: StreamOptions<Context>): CompiledStateGraph<State, Update, Node, Input, Output, Context> {
    return new (this.constructor as typeof CompiledStateGraph)({
      ...this.#graph,
      table: { ...this.#graph.table },
      defaults: mergeConfigs(this.#graph.defaults, config as StreamOptions),
    });
  }

  /** The state of a thread, or of the checkpoint that `config` names. */
  getState(config: RunConfig<Context>, options?: { subgraphs?: boolean }): Promise<StateSnapshot<State>> {
    return getState(this.#graph, config as RunConfig, options?.subgraphs ?? false) as Promise<StateSnapshot<State>>;
  }

  /** The checkpoints of a thread, newest first. */
  getStateHistory(config: RunConfig<Context>, options?: HistoryOptions): AsyncIterableIterator<StateSnapshot<State>> {
    return getStateHistory(this.#graph, config as RunConfig, options) as AsyncIterableIterator<StateSnapshot<State>>;
  }

  /** The tokens that a thread, or one of its runs, has used, and their cost. */
  getUsage(config: RunConfig<Context>, options: UsageOptions = {}): Promise<PricedUsage> {
    return getUsage(this.#graph, config as RunConfig, options);
  }

  /** Saves an update as if node `asNode` had returned it. On an older checkpoint this forks the thread. */
  updateState(
    config: RunConfig<Context>,
    update: Update | Command<unknown, Update> | null | undefined,
    asNode?: Node | "__start__" | "__end__" | "__copy__",
  ): Promise<CheckpointConfig> {
    return updateState(this.#graph, config as RunConfig, [{ updates: [{ values: update, asNode }] }]);
  }

  /** Saves several steps of updates, all or none. The updates of one step apply as if their nodes had run side by side. */
  bulkUpdateState(
    config: RunConfig<Context>,
    supersteps: readonly Superstep<
      Update | Command<unknown, Update> | null,
      Node | "__start__" | "__end__" | "__copy__"
    >[],
  ): Promise<CheckpointConfig> {
    return updateState(this.#graph, config as RunConfig, supersteps);
  }

  /** Sends a signal to a thread's `waitFor`, without waiting for the thread. One that comes early is kept. */
  async sendSignal(
    config: RunConfig<Context>,
    name: string,
    payload?: unknown,
    options?: SendOptions,
  ): Promise<{ duplicate: boolean }> {
    return await sendSignal(receiverOf(this.#graph, config as RunConfig), name, payload, options);
  }

  /**
   * Adds a message to a thread. A running agent reads it before its next model call, and a paused one when it resumes.
   * On an idle thread it starts a new run, and this call waits for that run.
   */
  steer(
    config: RunConfig<Context>,
    message: string | object,
    options?: SendOptions,
  ): Promise<SteerResult<RunResult<Output>>> {
    return steer(this.#graph, config as RunConfig, message, options) as Promise<never>;
  }

  /** Forgets the cached results of this graph's nodes. */
  async clearCache(): Promise<void> {
    const { table } = this.#graph;
    await this.cache?.clear([...table.nodes.keys()].map((node) => nodeNamespace(table, node)));
  }

  /**
   * The subgraphs, by node name: nodes that are graphs, and graphs that nodes declare. `recurse` adds nested ones, as
   * "outer|inner".
   */
  *getSubgraphs(namespace?: string, recurse = false): Generator<[string, CompiledStateGraph]> {
    for (const { name, subgraph } of this.#graph.table.nodes.values()) {
      if (!(subgraph instanceof CompiledStateGraph)) continue;
      const inner = recurse ? [...subgraph.getSubgraphs(undefined, true)] : [];
      const found: [string, CompiledStateGraph][] = [[name, subgraph]];
      for (const [path, graph] of inner) found.push([`${name}|${path}`, graph]);
      yield* found.filter(([path]) => namespace === undefined || path === namespace);
    }
  }

  /** The same as `getSubgraphs`. */
  async *getSubgraphsAsync(namespace?: string, recurse = false): AsyncGenerator<[string, CompiledStateGraph]> {
    yield* this.getSubgraphs(namespace, recurse);
  }

  /** The graph's nodes and edges. `xray` expands subgraphs: all of them, or the given number of levels. */
  getGraph(options?: { xray?: boolean | number }): DrawableGraph {
    return drawGraph(this.#graph.table, options?.xray ?? false);
  }

  /** The same as `getGraph`. */
  async getGraphAsync(options?: { xray?: boolean | number }): Promise<DrawableGraph> {
    return this.getGraph(options);
  }

  /** JSON Schemas of the graph's input, output, state and context. */
  getJsonSchemas(): GraphSchemas {
    return jsonSchemasOf(this.#graph.table);
  }
}
