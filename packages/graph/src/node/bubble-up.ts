import { PawlError } from "@pawl/base";
import type { Command } from "./command.ts";
import type { Interrupt } from "./interrupt.ts";

/** Control flow from a node to the engine, not a failure. Code that catches errors must rethrow these. */
export class GraphBubbleUp extends PawlError {
  override name = "GraphBubbleUp";

  /** How LangChain's middleware tells control flow from a failure. */
  get is_bubble_up(): true {
    return true;
  }
}

/** Pauses the task that throws it. */
export class GraphInterrupt extends GraphBubbleUp {
  override name = "GraphInterrupt";
  readonly interrupts: Interrupt[];

  constructor(interrupts: Interrupt[] = []) {
    super("GRAPH_INTERRUPT", "The run is being suspended. If you caught this, throw it again: see isGraphBubbleUp().");
    this.interrupts = interrupts;
  }
}

/** Carries a child graph's `Command.PARENT` commands to the task that called the child. */
export class ParentCommand extends GraphBubbleUp {
  override name = "ParentCommand";
  /** Already addressed to the graph of the calling task. */
  readonly commands: Command[];

  constructor(commands: Command[]) {
    super("PARENT_COMMAND", "A subgraph is handing over to its parent. If you caught this, throw it again.");
    this.commands = commands;
  }
}

/** The run stopped between two steps, as its `RunControl` asked. */
export class GraphDrained extends GraphBubbleUp {
  override name = "GraphDrained";
  readonly reason: string;

  constructor(reason: string) {
    super("GRAPH_DRAINED", `The run stopped between steps (${reason}). Continue its thread with null as input.`);
    this.reason = reason;
  }
}

/** Whether a caught value is control flow that must be rethrown. */
export const isGraphBubbleUp = (error: unknown): error is GraphBubbleUp => error instanceof GraphBubbleUp;

/** Whether a caught value is a pause. */
export const isGraphInterrupt = (error: unknown): error is GraphInterrupt => error instanceof GraphInterrupt;

/** Whether a caught value is a child graph's Commands for its parent. */
export const isParentCommand = (error: unknown): error is ParentCommand => error instanceof ParentCommand;

/** Whether a caught value says that a run stopped as its `RunControl` asked. */
export const isGraphDrained = (error: unknown): error is GraphDrained => error instanceof GraphDrained;

/** What a `Promise.any` threw, or the interrupt inside it: an entrant that is suspended has not failed. */
export const unwrapInterrupt = (error: unknown): unknown =>
  error instanceof AggregateError ? (error.errors.find(isGraphInterrupt) ?? error) : error;
