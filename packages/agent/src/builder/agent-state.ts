import { combineSchemas, type Schema } from "@pawl/base";
import { Annotation, type AnnotationRoot, extendState, type StateDefinition } from "@pawl/graph";
import { MessagesAnnotation } from "@pawl/messages";
import type { AnyMiddleware } from "../middleware/types.ts";

const Structured = Annotation.Root({ structuredResponse: Annotation<unknown>() });

/** The keys that a definition declares. */
export const keysOf = (state: StateDefinition): AnnotationRoot["spec"] =>
  (extendState(state, state) as AnnotationRoot).spec;

/** A definition of plain keys. */
export const plainKeys = (keys: readonly string[]): StateDefinition =>
  Annotation.Root(Object.fromEntries(keys.map((key) => [key, Annotation<unknown>()])));

/** `state` without some keys, as the input and output of a graph that keeps those to itself. */
export function withoutKeys(state: StateDefinition, hidden: readonly string[]): StateDefinition {
  if (hidden.length === 0) return state;
  return Annotation.Root(Object.fromEntries(Object.entries(keysOf(state)).filter(([key]) => !hidden.includes(key))));
}

/** An agent's whole state, and the keys in it that are private to middleware. */
export function stateOf(
  own: StateDefinition | undefined,
  middleware: readonly AnyMiddleware[],
  structured: boolean,
): { state: StateDefinition; privateKeys: string[] } {
  const added = middleware.flatMap(({ stateSchema }) => (stateSchema as StateDefinition | undefined) ?? []);
  const parts = [...(structured ? [Structured] : []), ...added, ...(own ? [own] : [])];
  return {
    state: parts.reduce<StateDefinition>((all, part) => extendState(all, part), MessagesAnnotation),
    privateKeys: added.flatMap((part) => Object.keys(keysOf(part))).filter((key) => key.startsWith("_")),
  };
}

/** One schema for the context that the agent and each middleware ask for. */
export function contextOf(own: unknown, middleware: readonly AnyMiddleware[]): unknown {
  const given = [own, ...middleware.map(({ contextSchema }) => contextSchema)];
  const schemas = given.filter((schema): schema is Schema => "~standard" in Object(schema));
  return schemas.length > 1 ? combineSchemas(schemas) : (schemas[0] ?? own);
}
