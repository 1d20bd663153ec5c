import { isSchema } from "@pawl/base";
import { Annotation, type AnnotationRoot, extendState, type StateDefinition } from "@pawl/graph";
import { MessagesAnnotation } from "@pawl/messages";
import * as z from "zod";
import type { Installed } from "./middleware/create-middleware.ts";

const Structured = Annotation.Root({ structuredResponse: Annotation<unknown>() });

/** The keys that a definition declares. */
export const keysOf = (state: StateDefinition): AnnotationRoot["spec"] =>
  (extendState(state, state) as AnnotationRoot).spec;

/** An agent's whole state, and the part that callers give and get, which lacks the private keys of middleware. */
export function stateOf(
  own: StateDefinition | undefined,
  middleware: readonly Installed[],
  structured: boolean,
): { state: StateDefinition; open: StateDefinition } {
  const added = middleware.flatMap(({ stateSchema }) => (stateSchema as StateDefinition | undefined) ?? []);
  const parts = [...(structured ? [Structured] : []), ...added, ...(own ? [own] : [])];
  const state = parts.reduce<StateDefinition>((all, part) => extendState(all, part), MessagesAnnotation);
  const hidden = added.flatMap((part) => Object.keys(keysOf(part))).filter((key) => key.startsWith("_"));
  if (hidden.length === 0) return { state, open: state };
  return {
    state,
    open: Annotation.Root(Object.fromEntries(Object.entries(keysOf(state)).filter(([key]) => !hidden.includes(key)))),
  };
}

/** One schema for the context that the agent and each middleware ask for. */
export function contextOf(own: unknown, middleware: readonly Installed[]): unknown {
  const [first = own, ...others] = [own, ...middleware.map(({ contextSchema }) => contextSchema)].filter(isSchema);
  return others.reduce((all, next) => z.intersection(all as z.ZodType, next as z.ZodType), first);
}
