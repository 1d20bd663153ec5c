import { type Fields, GraphValueError, inspect, type Loose, newId, toJsonText } from "@pawl/base";
import { type BaseMessage, getBufferString } from "@pawl/messages";
import { Delivery, type Handler } from "./delivery.ts";
import { type Ignore, type ManagerFields, RunManager, type Sent, sendToAll } from "./run-manager.ts";

/** A run of which handlers have been told. */
export type CallbackRun = RunManager<CallbackManager>;

/** A run that has just started, and the handlers to wait for before its code runs. */
export interface Started {
  readonly run: CallbackRun;
  readonly sent: Sent;
}

/** What all kinds of run are started with. `serialized` describes the code that runs. */
export interface RunStart {
  readonly serialized: unknown;
  readonly runId?: string | undefined;
  readonly name: string | undefined;
}

/** LangChain copies a tracer to give it metadata, and the copies share their runs. */
const identityOf = (handler: Handler): unknown => handler._getRunStoreKey?.() ?? handler;

const withHandler = (handlers: Handler[], handler: Handler): Handler[] =>
  handlers.some((other) => identityOf(other) === identityOf(handler)) ? handlers : [...handlers, handler];

const union = (first: readonly string[], second: readonly string[]): string[] => [...new Set([...first, ...second])];

async function whenSent({ run, sent }: Started): Promise<CallbackRun> {
  await sent;
  return run;
}

/**
 * A set of handlers, with the parent run of whatever is reported to them. It has the fields and methods of LangChain's
 * callback manager, so LangChain accepts it as `callbacks`. Unlike that one, it can start a run synchronously.
 */
export class CallbackManager implements ManagerFields {
  readonly name = "callback_manager";
  handlers: Handler[] = [];
  inheritableHandlers: Handler[] = [];
  tags: string[] = [];
  inheritableTags: string[] = [];
  metadata: Fields = {};
  inheritableMetadata: Fields = {};
  _parentRunId: string | undefined;
  #delivery: Delivery | undefined;

  /** Merges several `callbacks` values into one manager. The parent run comes from the last value that has one. */
  static of(...sources: unknown[]): CallbackManager {
    const manager = new CallbackManager();
    for (const source of sources.flat() as Loose[]) {
      if (source === undefined || source === null) continue;
      if (typeof source !== "object") {
        throw new GraphValueError("INVALID_OPTION", `callbacks is a list of handlers, and has ${inspect(source)}.`);
      }
      if (Array.isArray(source.inheritableHandlers)) manager.#absorb(source as ManagerFields);
      else manager.addHandler(source);
    }
    return manager;
  }

  get delivery(): Delivery {
    this.#delivery ??= new Delivery();
    return this.#delivery;
  }

  #absorb(source: ManagerFields): void {
    for (const handler of source.handlers) this.addHandler(handler, source.inheritableHandlers.includes(handler));
    this.addTags(source.tags, false);
    this.addTags(source.inheritableTags);
    this.addMetadata(source.inheritableMetadata);
    this.addMetadata(source.metadata, false);
    this._parentRunId = source._parentRunId ?? this._parentRunId;
    if (source instanceof CallbackManager) this.#delivery ??= source.delivery;
    else this.#followQueueOf(source);
  }

  /** LangChain calls handlers from a queue of its own, where the start of the parent run may still be waiting. */
  #followQueueOf(source: ManagerFields): void {
    const queued = source.handlers.filter((handler) => !handler.awaitHandlers);
    if (queued.length === 0 || source._parentRunId === undefined) return;
    const reached = new Promise((handleCustomEvent) => {
      const marker = (source as Loose).copy();
      marker.setHandlers([{ name: "pawl", handleCustomEvent }]);
      marker.handleCustomEvent("", undefined, source._parentRunId);
    });
    for (const handler of queued) this.delivery.holdUntil(handler, reached);
  }

  getParentRunId(): string | undefined {
    return this._parentRunId;
  }

  addHandler(handler: Handler, inherit = true): void {
    this.handlers = withHandler(this.handlers, handler);
    if (inherit) this.inheritableHandlers = withHandler(this.inheritableHandlers, handler);
  }

  removeHandler(handler: Handler): void {
    this.handlers = this.handlers.filter((other) => other !== handler);
    this.inheritableHandlers = this.inheritableHandlers.filter((other) => other !== handler);
  }

  setHandlers(handlers: Handler[], inherit = true): void {
    this.handlers = [...handlers];
    this.inheritableHandlers = inherit ? [...handlers] : [];
  }

  addTags(tags: readonly string[] = [], inherit = true): void {
    this.tags = union(this.tags, tags);
    if (inherit) this.inheritableTags = union(this.inheritableTags, tags);
  }

  addMetadata(metadata: Fields | undefined, inherit = true): void {
    this.metadata = { ...this.metadata, ...metadata };
    if (inherit) this.inheritableMetadata = { ...this.inheritableMetadata, ...metadata };
  }

  copy(handlers: Handler[] = [], inherit = true): CallbackManager {
    const copy = CallbackManager.of(this);
    for (const handler of handlers) copy.addHandler(handler, inherit);
    return copy;
  }

  #childOf(runId: string, tag: string | undefined): CallbackManager {
    const child = new CallbackManager();
    child.#delivery = this.delivery;
    child._parentRunId = runId;
    child.setHandlers(this.inheritableHandlers);
    child.addTags(tag === undefined ? [] : [tag], false);
    child.addTags(this.inheritableTags);
    child.addMetadata(this.inheritableMetadata);
    return child;
  }

  /** A tracer must know a run before its children start, so it has a method that is called at once for each `kind`. */
  #start(
    ignore: Ignore,
    { serialized, runId = newId() }: RunStart,
    [kind, input, ...rest]: [kind: string, input: unknown, ...rest: unknown[]],
    forHandler?: (handler: Handler) => [kind: string, input: unknown],
  ): Started {
    const sent = sendToAll(this.handlers, ignore, (handler) => {
      handler[`_createRunFor${kind}Start`]?.(serialized, input, runId, this._parentRunId, ...rest);
      const [told, shown] = forHandler?.(handler) ?? [kind, input];
      return this.delivery.send(handler, `handle${told}Start`, [serialized, shown, runId, this._parentRunId, ...rest]);
    });
    return { run: new RunManager(runId, this, this.delivery, (tag) => this.#childOf(runId, tag)), sent };
  }

  startChain(start: RunStart, inputs: unknown, runType?: string, extra?: unknown): Started {
    return this.#start("ignoreChain", start, ["Chain", inputs, this.tags, this.metadata, runType, start.name, extra]);
  }

  startChatModel(start: RunStart, messages: BaseMessage[], extra: unknown): Started {
    return this.#start(
      "ignoreLLM",
      start,
      ["ChatModel", [messages], extra, this.tags, this.metadata, start.name],
      (to) =>
        to.handleChatModelStart || !to.handleLLMStart
          ? ["ChatModel", [messages]]
          : ["LLM", [getBufferString(messages)]],
    );
  }

  startTool(start: RunStart, input: unknown, toolCallId: unknown): Started {
    const text = typeof input === "string" ? input : toJsonText(input);
    return this.#start(
      "ignoreAgent",
      start,
      ["Tool", input, this.tags, this.metadata, start.name, toolCallId],
      (to) => ["Tool", to.takesToolInput ? input : text],
    );
  }

  // The rest is what LangChain calls. It passes a parent, tags and metadata too, which its own manager also ignores.

  handleChainStart(serialized: unknown, inputs: unknown, ...rest: Loose[string][]): Promise<CallbackRun> {
    const [runId, runType, , , name, , extra] = rest;
    return whenSent(this.startChain({ serialized, runId, name }, inputs, runType, extra));
  }

  handleChatModelStart(
    serialized: unknown,
    prompts: BaseMessage[][],
    ...rest: Loose[string][]
  ): Promise<CallbackRun[]> {
    const [runId, , extra, , , name] = rest;
    const start = (messages: BaseMessage[], index: number): Started =>
      this.startChatModel({ serialized, runId: index === 0 ? runId : undefined, name }, messages, extra);
    return Promise.all(prompts.map(start).map(whenSent));
  }

  handleLLMStart(serialized: unknown, prompts: string[], ...rest: Loose[string][]): Promise<CallbackRun[]> {
    const [runId, , extra, , , name] = rest;
    const start = (prompt: string, index: number): Started => {
      const own = { serialized, runId: index === 0 ? runId : undefined, name };
      return this.#start("ignoreLLM", own, ["LLM", [prompt], extra, this.tags, this.metadata, name]);
    };
    return Promise.all(prompts.map(start).map(whenSent));
  }

  handleToolStart(serialized: unknown, input: unknown, ...rest: Loose[string][]): Promise<CallbackRun> {
    const [runId, , , , name, toolCallId] = rest;
    return whenSent(this.startTool({ serialized, runId, name }, input, toolCallId));
  }

  handleRetrieverStart(serialized: unknown, query: string, ...rest: Loose[string][]): Promise<CallbackRun> {
    const [runId, , , , name] = rest;
    const start = { serialized, runId, name };
    return whenSent(this.#start("ignoreRetriever", start, ["Retriever", query, this.tags, this.metadata, name]));
  }

  async handleCustomEvent(name: string, data: unknown, runId: string): Promise<void> {
    await new RunManager(runId, this, this.delivery, () => this).handleCustomEvent(name, data);
  }
}
