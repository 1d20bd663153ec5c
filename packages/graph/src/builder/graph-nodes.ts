import type { Loose } from "@pawl/base";
import { START } from "../constants.ts";
import type { RunConfig } from "../runtime/config.ts";
import { invokeGraph } from "../runtime/invoke.ts";
import { freezeValue } from "../state/freeze.ts";
import type { GraphTable, NodeEntry, NodeSpec } from "../table/graph-table.ts";
import { entrypointTable } from "./entrypoint-table.ts";

/** One node of a compiled graph. */
export interface CompiledNode<State = Loose>
  extends Pick<NodeSpec, "name" | "metadata" | "retryPolicy" | "timeout" | "cachePolicy" | "ends"> {
  /**
   * Runs only this node's function, for tests, and returns its result. There is no thread, and no retry, timeout or
   * cache.
   */
  invoke(state: Partial<State>, config?: RunConfig): Promise<Loose[string]>;
}

function compiledNode({ options }: GraphTable, node: NodeEntry): CompiledNode {
  const { name, metadata, retryPolicy, timeout, cachePolicy, ends, action } = node;
  async function invoke(state: Loose, config?: RunConfig): Promise<unknown> {
    let returned: unknown;
    const table = entrypointTable(
      async (_input, runtime) => {
        returned = await action(freezeValue(state), runtime);
      },
      { name: name === START ? "start" : name, store: options.store, cache: options.cache, checkpointer: false },
    );
    await invokeGraph({ table, defaults: undefined }, state, config);
    return returned;
  }
  return { name, metadata, retryPolicy, timeout, cachePolicy, ends, invoke };
}

/** A graph's nodes by name, START among them. */
export function nodesOf(table: GraphTable): Record<string, CompiledNode> {
  return Object.freeze(Object.fromEntries([...table.nodes].map(([name, node]) => [name, compiledNode(table, node)])));
}
