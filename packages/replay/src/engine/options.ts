import { type Awaitable, GraphValueError, isPlainObject, type Loose } from "@pawl/base";
import type { BaseStore } from "@pawl/graph";
import type { AIMessage } from "@pawl/messages";
import type { ChatModelLike } from "@pawl/models";

/** Which run's context is wanted. */
export interface ContextQuery {
  readonly threadId: string;
  readonly runId: string;
  /** The `metadata` of the run's config. */
  readonly metadata: Readonly<Record<string, unknown>>;
}

/** How today's code is run. */
export interface CodeOptions {
  /** The context that the thread's runs had, or a function that gives that of each run. Needed if replayed code reads it. */
  context?: Loose | ((run: ContextQuery) => Awaitable<Loose | undefined>) | undefined;
  /** The values of your own that the runs had in `configurable`. */
  configurable?: Loose | undefined;
  /** The names of your own nodes, tools and tasks whose code is to run, or "*" for every node. */
  run?: "*" | readonly string[] | undefined;
  /** Answers the reads of a store that the thread has not saved. It is never written. */
  store?: BaseStore | undefined;
  /** Your own error classes, so that a saved error is an instance of its class again. */
  errors?: readonly (abstract new (...args: never[]) => Error)[] | undefined;
  /** A live model that answers in place of the saved replies, or `true` for the models that the code names. */
  model?: ChatModelLike | true | undefined;
  /** Whether a live reply means the same as the saved one. By default, if it makes the same tool calls. */
  sameReply?: ((saved: AIMessage, live: AIMessage) => Awaitable<boolean>) | undefined;
}

/** The keys of `CodeOptions`. */
export const CODE_OPTIONS = ["context", "configurable", "run", "store", "errors", "model", "sameReply"];

const isListOf = (type: string, value: unknown): boolean =>
  Array.isArray(value) && value.every((item) => typeof item === type);

/** Refuses options that cannot work. */
export function checkCodeOptions({ run = "*", errors = [], configurable = {}, model, sameReply }: CodeOptions): void {
  let problem: string | undefined;
  if (run !== "*" && !isListOf("string", run)) problem = 'run is a list of names, or "*"';
  else if (!isListOf("function", errors)) problem = "errors is a list of classes";
  else if (!isPlainObject(configurable)) problem = "configurable is an object";
  else if (sameReply !== undefined && (model === undefined || typeof sameReply !== "function")) {
    problem = "sameReply is a function, and needs a live model";
  }
  if (problem !== undefined) throw new GraphValueError("INVALID_OPTION", `In a replay, ${problem}.`);
}
