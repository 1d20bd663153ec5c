import type { Loose } from "@pawl/base";
import type { Later, NodeResult } from "./node-result.ts";
import type { Runtime } from "./runtime.ts";

/** The failure that an error handler receives. After a restart, `error` has only the original's name and message. */
export class NodeError {
  readonly node: string;
  readonly error: Error;

  constructor(node: string, error: Error) {
    this.node = node;
    this.error = error;
  }
}

/** Whether a value is a NodeError. */
export const isNodeError = (value: unknown): value is NodeError => value instanceof NodeError;

/** Runs in place of a node that has failed its last attempt. It gets the node's input, and returns what a node does. */
export type NodeErrorHandler<State = Loose[string], Update = Loose, Context = Loose[string]> = (
  state: State,
  failure: NodeError,
  runtime: Runtime<Context>,
) => Later<NodeResult<Update>>;

/** The name under which streams show what the handler of a node wrote. */
export const handlerName = (node: string): string => `__error_handler__${node}`;
