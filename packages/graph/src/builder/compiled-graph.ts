import type { Loose } from "@pawl/base";
import type { CheckpointConfig, StateSnapshot } from "../checkpoint/snapshot.ts";
import type { INTERRUPT } from "../constants.ts";
import { type DrawableGraph, drawGraph } from "../drawing/drawable-graph.ts";
import type { StreamChunk, StreamMode } from "../events/stream-modes.ts";
import type { Command } from "../node/command.ts";
import type { Interrupt } from "../node/interrupt.ts";
import { type BatchOptions, runBatch } from "../runtime/batch.ts";
import { type ConfiguredGraph, mergeConfigs, type RunConfig, type StreamOptions } from "../runtime/config.ts";
import { invokeGraph } from "../runtime/invoke.ts";
import { getState, getStateHistory, type HistoryOptions } from "../runtime/read-state.ts";
import { type RunStream, streamGraph } from "../runtime/stream.ts";
import { updateState } from "../runtime/update-state.ts";
import { type GraphSchemas, jsonSchemasOf } from "./json-schemas.ts";

/** What a run returns: its output, and the open interrupts if it paused. */
export type RunResult<Output> = Output & { [INTERRUPT]?: Interrupt<Loose[string]>[] };

/** What starts a run: input, a Command, or null to continue a thread. */
export type RunInput<Input, Update> = Input | Command<unknown, Update> | null;

type Modes = StreamMode | readonly StreamMode[];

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

  /** Runs the graph and yields its progress. Leaving the stream stops the run. */
  async stream<const Mode extends Modes = "updates", Nested extends boolean = false>(
    input: RunInput<Input, Update>,
    options?: StreamOptions<Context, Mode, Nested>,
  ): Promise<RunStream<StreamChunk<Mode, Nested, State, Update, Node>>> {
    return streamGraph(this.#graph, input, options as StreamOptions) as RunStream<never>;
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
    return new CompiledStateGraph({
      ...this.#graph,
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

  /** Saves an update as if node `asNode` had returned it. On an older checkpoint this forks the thread. */
  updateState(
    config: RunConfig<Context>,
    update: Update | Command<unknown, Update> | null | undefined,
    asNode?: Node | "__start__" | "__end__",
  ): Promise<CheckpointConfig> {
    return updateState(this.#graph, config as RunConfig, update, asNode);
  }

  /** The graph's nodes and edges. `xray` opens subgraphs: all of them, or so many levels. */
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
