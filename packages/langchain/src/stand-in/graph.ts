import { fieldsOf, isPlainObject, type Loose } from "@pawl/base";
import {
  type CheckpointConfig,
  currentTask,
  type DrawableGraph,
  type HistoryOptions,
  internalsOf,
  isInterrupted,
  CompiledStateGraph as PawlGraph,
  type RunConfig,
  type StateSnapshot,
  type StreamOptions,
  sharedNamespace,
} from "@pawl/graph";
import { restorer, workingResult } from "../task/working-copy.ts";
import { adoptTable } from "./adopt-table.ts";
import { NO_CHANNELS, refuseMembers } from "./refusals.ts";
import { runConfig } from "./run-config.ts";

/** What each node was made from, by the nodes of a graph's table, which its copies share. */
const codeOfNodes = new WeakMap<object, ReadonlyMap<string, unknown>>();

const withOwnValues = (snapshot: StateSnapshot): StateSnapshot => ({
  ...snapshot,
  values: workingResult(snapshot.values),
});

/** A compiled graph whose results may be changed, as LangGraph.js's may. */
export class CompiledStateGraph extends PawlGraph {
  /** The defaults that `withConfig` gave. */
  get config(): StreamOptions | undefined {
    return internalsOf(this).defaults;
  }

  isInterrupted(result: unknown): boolean {
    return isInterrupted(result);
  }

  override async invoke(input: unknown, config?: Loose): Promise<Loose[string]> {
    const result = await super.invoke(restorer()(input) as Loose, runConfig(config));
    return isPlainObject(result) ? workingResult(result) : result;
  }

  override async stream(input: unknown, options?: Loose): Promise<Loose[string]> {
    return super.stream(restorer()(input) as Loose, runConfig(options));
  }

  /** What LangChain's sequences call in place of `stream`. */
  async *_streamIterator(input: unknown, options?: Loose): AsyncGenerator<unknown> {
    yield* await this.stream(input, options);
  }

  override async batch(inputs: readonly unknown[], config?: Loose, options?: Loose): Promise<Loose[string]> {
    const configs = Array.isArray(config) ? config.map(runConfig) : runConfig(config);
    return (await super.batch(restorer()(inputs) as Loose[], configs as Loose, options)).map(workingResult);
  }

  override async getState(config: RunConfig, options?: { subgraphs?: boolean }): Promise<StateSnapshot> {
    const { thread_id, checkpoint_ns: ns, __pregel_task_id: taskId } = config.configurable ?? {};
    const running = currentTask()?.runtime.configurable;
    if (taskId === undefined || thread_id !== running?.thread_id || ns !== running?.checkpoint_ns) {
      return withOwnValues(await super.getState(config, options));
    }
    // `langchain` adds this to a sub-agent's input. It must not be the parent's state, and must be the same on a restart.
    const own = { configurable: { thread_id, checkpoint_ns: sharedNamespace(ns) } };
    if (this.checkpointer === true) return withOwnValues(await super.getState(own, options));
    return {
      values: {},
      next: [],
      tasks: [],
      interrupts: [],
      config: { configurable: { thread_id, checkpoint_ns: ns } },
    };
  }

  override async *getStateHistory(config: RunConfig, options?: HistoryOptions): AsyncIterableIterator<StateSnapshot> {
    for await (const snapshot of super.getStateHistory(config, options)) yield withOwnValues(snapshot);
  }

  override updateState(config: RunConfig, update: unknown, asNode?: string): Promise<CheckpointConfig> {
    return super.updateState(config, restorer()(update) as Loose, asNode);
  }

  override getGraph(options?: { xray?: boolean | number }): DrawableGraph {
    const drawing = super.getGraph(options);
    for (const [name, data] of codeOfNodes.get(internalsOf(this).table.nodes) ?? []) {
      // The swarm package finds an agent's handoff tools here.
      Object.defineProperty(fieldsOf(drawing.nodes[name]), "data", { value: data });
    }
    refuseMembers(drawing, "A drawing", "drawMermaidPng", "It sends the graph to a web service. Render drawMermaid().");
    const editing = "addNode removeNode addEdge firstNode lastNode extend trimFirstNode trimLastNode reid";
    refuseMembers(drawing, "A drawing", editing, "Read its nodes and edges.");
    return drawing;
  }
}

for (const [names, instead] of Object.entries({
  "channels inputChannels outputChannels streamChannels streamChannelsList streamChannelsAsIs": `Read the keys with getJsonSchemas(). ${NO_CHANNELS}`,
  "attachNode attachEdge attachBranch triggerToNodes autoValidate validate":
    "Change the builder, and compile it again.",
  "streamMode debug": "Give the run, or withConfig(), a streamMode.",
  retryPolicy: "Use the builder's setNodeDefaults({ retryPolicy }).",
  streamTransformers: "Give compile() or streamEvents() the transformers.",
  userInterrupt: "Call interrupt().",
})) {
  refuseMembers(CompiledStateGraph.prototype, "A compiled graph", names, instead);
}

/** One of Pawl's graphs as LangGraph.js's programs expect it. `code` has what its nodes were made from. */
export function adoptGraph(
  graph: PawlGraph,
  code: ReadonlyMap<string, unknown>,
  pawlNodes?: readonly string[],
): CompiledStateGraph {
  const configured = internalsOf(graph);
  const table = adoptTable(configured.table, pawlNodes);
  codeOfNodes.set(table.nodes, code);
  return new CompiledStateGraph({ ...configured, table });
}
