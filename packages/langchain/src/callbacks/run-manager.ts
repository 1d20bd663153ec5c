import type { Fields } from "@pawl/base";
import type { Delivery, Handler } from "./delivery.ts";

/** What a manager holds. Only the inheritable part reaches the runs within a run. */
export interface ManagerFields {
  handlers: Handler[];
  inheritableHandlers: Handler[];
  tags: string[];
  inheritableTags: string[];
  metadata: Fields;
  inheritableMetadata: Fields;
  _parentRunId: string | undefined;
}

/** What a caller must wait for. Undefined if every handler that is to be awaited has finished. */
export type Sent = Promise<unknown> | undefined;

/** The flag with which a handler opts out of a kind of run. */
export type Ignore = "ignoreChain" | "ignoreLLM" | "ignoreAgent" | "ignoreRetriever" | "ignoreCustomEvent";

/** Calls `send` for each handler that has not opted out. */
export function sendToAll(handlers: readonly Handler[], ignore: Ignore, send: (handler: Handler) => Sent): Sent {
  const waits = handlers.filter((handler) => !handler[ignore]).flatMap((handler) => send(handler) ?? []);
  return waits.length === 0 ? undefined : Promise.all(waits);
}

/**
 * Reports one run's progress to handlers. It has the methods of all of LangChain's run managers, since LangChain calls
 * them.
 */
export class RunManager<Child> {
  readonly runId: string;
  readonly parentRunId: string | undefined;
  readonly handlers: Handler[];
  readonly inheritableHandlers: Handler[];
  readonly tags: string[];
  readonly metadata: Fields;
  /** The callbacks for the runs within this one. */
  readonly getChild: (tag?: string) => Child;
  readonly #delivery: Delivery;

  constructor(runId: string, fields: ManagerFields, delivery: Delivery, getChild: (tag?: string) => Child) {
    this.runId = runId;
    this.parentRunId = fields._parentRunId;
    this.handlers = fields.handlers;
    this.inheritableHandlers = fields.inheritableHandlers;
    this.tags = fields.tags;
    this.metadata = fields.metadata;
    this.getChild = getChild;
    this.#delivery = delivery;
  }

  #send(ignore: Ignore, method: string, first: unknown[], last?: unknown): Sent {
    const args = [...first, this.runId, this.parentRunId, this.tags, last];
    return sendToAll(this.handlers, ignore, (handler) => this.#delivery.send(handler, method, args));
  }

  handleChainEnd(output: unknown, ...rest: unknown[]): Sent {
    return this.#send("ignoreChain", "handleChainEnd", [output], rest[3]);
  }

  handleChainError(error: unknown, ...rest: unknown[]): Sent {
    return this.#send("ignoreChain", "handleChainError", [error], rest[3]);
  }

  handleLLMNewToken(token: string, index?: unknown, ...rest: unknown[]): Sent {
    return this.#send("ignoreLLM", "handleLLMNewToken", [token, index ?? { prompt: 0, completion: 0 }], rest[3]);
  }

  handleChatModelStreamEvent(event: unknown): Sent {
    return this.#send("ignoreLLM", "handleChatModelStreamEvent", [event]);
  }

  handleLLMEnd(output: unknown, ...rest: unknown[]): Sent {
    return this.#send("ignoreLLM", "handleLLMEnd", [output], rest[3]);
  }

  handleLLMError(error: unknown, ...rest: unknown[]): Sent {
    return this.#send("ignoreLLM", "handleLLMError", [error], rest[3]);
  }

  handleToolEvent(chunk: unknown): Sent {
    return this.#send("ignoreAgent", "handleToolEvent", [chunk]);
  }

  handleToolEnd(output: unknown): Sent {
    return this.#send("ignoreAgent", "handleToolEnd", [output]);
  }

  handleToolError(error: unknown): Sent {
    return this.#send("ignoreAgent", "handleToolError", [error]);
  }

  handleRetrieverEnd(documents: unknown): Sent {
    return this.#send("ignoreRetriever", "handleRetrieverEnd", [documents]);
  }

  handleRetrieverError(error: unknown): Sent {
    return this.#send("ignoreRetriever", "handleRetrieverError", [error]);
  }

  handleAgentAction(action: unknown): Sent {
    return this.#send("ignoreAgent", "handleAgentAction", [action]);
  }

  handleAgentEnd(action: unknown): Sent {
    return this.#send("ignoreAgent", "handleAgentEnd", [action]);
  }

  handleText(text: string): Sent {
    return this.#send("ignoreChain", "handleText", [text]);
  }

  handleCustomEvent(name: string, data: unknown): Sent {
    const args = [name, data, this.runId, this.tags, this.metadata];
    return sendToAll(this.handlers, "ignoreCustomEvent", (one) => this.#delivery.send(one, "handleCustomEvent", args));
  }
}
