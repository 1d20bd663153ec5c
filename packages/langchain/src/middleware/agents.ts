import {
  type AnyMiddleware,
  type CreateReactAgentParams,
  createReactAgent as createOwnAgent,
  type ReactAgent,
  type ResponseFormat,
} from "@pawl/agent";
import type { Loose } from "@pawl/base";
import type { StateDefinition } from "@pawl/graph";
import type { MessagesAnnotation } from "@pawl/messages";
import { fromLangChain } from "./from-langchain.ts";

/** Middleware that `langchain` or `deepagents` made, whose hooks have LangChain's types. */
export interface LangChainMiddleware {
  name: string;
  readonly "~middlewareTypes"?: unknown;
}

/** Builds an agent that calls a model, runs the tools that it asks for, and repeats until it answers. */
export function createReactAgent<
  Schema extends StateDefinition = typeof MessagesAnnotation,
  ContextSchema extends StateDefinition | undefined = undefined,
  const Middleware extends readonly (AnyMiddleware | LangChainMiddleware)[] = [],
  const Format extends ResponseFormat | undefined = undefined,
>(
  options: CreateReactAgentParams<Schema, ContextSchema, Middleware, Format>,
): ReactAgent<Schema, ContextSchema, Middleware, Format>;
export function createReactAgent(options: Loose): unknown {
  const middleware = Array.isArray(options?.middleware) ? options.middleware.map(fromLangChain) : options?.middleware;
  return createOwnAgent({ ...options, middleware } as never);
}

/** `createReactAgent`, under LangChain's name. */
export const createAgent: typeof createReactAgent = createReactAgent;
