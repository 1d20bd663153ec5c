import * as base from "@pawl/base";
import * as graph from "@pawl/graph";
import {
  EmbeddingError,
  EmbeddingMismatchError,
  InvalidNamespaceError,
  InvalidStoreArgumentError,
  StoreConflictError,
} from "@pawl/memory";
import * as messages from "@pawl/messages";
import * as models from "@pawl/models";
import * as tools from "@pawl/tools";
import type { CodeOptions } from "./options.ts";

type ErrorClass = NonNullable<CodeOptions["errors"]>[number];

const isErrorClass = (value: unknown): value is ErrorClass =>
  typeof value === "function" && value.prototype instanceof Error;

const BUILT_IN = [TypeError, RangeError, SyntaxError, ReferenceError, URIError];

// By name: importing the whole package would put the SQL stores, which need Node, into the web build's main entry.
const memory = {
  EmbeddingError,
  EmbeddingMismatchError,
  InvalidNamespaceError,
  InvalidStoreArgumentError,
  StoreConflictError,
};

/**
 * Rebuilds a saved error as an instance of its nearest known class. Also returns the name of its own class if that is
 * unknown.
 */
export function reviveError(json: string, own: readonly ErrorClass[] = []): { error: Error; unknownClass?: string } {
  const { classes, message, ...fields } = graph.fromExchangeText(json) as { classes: string[]; message: string };
  const pawls = [base, graph, memory, messages, models, tools].flatMap((exported) => Object.values<unknown>(exported));
  const known = [...own, ...BUILT_IN, ...pawls.filter(isErrorClass)];
  const [type = Error] = classes.flatMap((name) => known.find((each) => each.name === name) ?? []);
  const error: Error = Object.setPrototypeOf(new Error(message), type.prototype);
  for (const [key, value] of Object.entries(fields)) {
    Object.defineProperty(error, key, { value, writable: true, configurable: true, enumerable: key !== "name" });
  }
  return classes[0] === undefined || classes[0] === type.name ? { error } : { error, unknownClass: classes[0] };
}
