import { hasAsyncContext, type Loose, linkSignal } from "@pawl/base";
import {
  type BaseStore,
  currentTask,
  interrupt,
  interruptWith,
  linkRuntime,
  type RunConfig,
  type Runtime,
  type StateOf,
  type TaskScope,
} from "@pawl/graph";
import type { ToolCall } from "@pawl/messages";

/** A tool's second argument. `State` and `Context` are types, or the schemas that declare them. */
export interface ToolRuntime<State = Loose, Context = Loose>
  extends Pick<Runtime, "configurable" | "store" | "writer" | "tags" | "metadata" | "callbacks" | "interrupt"> {
  /** The state that the ToolNode was given. Frozen: return a Command to change it. */
  readonly state: StateOf<State>;
  /** The run's read-only context. */
  readonly context: StateOf<Context>;
  /** The id of the call being answered. Empty when the tool was invoked with bare arguments. */
  readonly toolCallId: string;
  readonly toolCall: ToolCall | undefined;
  /** The config that the tool was run with. */
  readonly config: RunConfig;
  /** Aborts when the run stops or the call times out. */
  readonly signal: AbortSignal;
  /** Undefined outside a run. */
  readonly executionInfo: Runtime["executionInfo"] | undefined;
  readonly serverInfo: Runtime["serverInfo"];
  /** Distinct for each call, and the same on every retry and resume of it. Undefined outside a run. */
  readonly idempotencyKey: string | undefined;
  /** Tells the node's `idleTimeout` that the tool is making progress. */
  heartbeat(): void;
}

/** Where calls are made from: a ToolNode, or a caller of `invoke`. */
export interface CallSite {
  readonly state: unknown;
  readonly config: (RunConfig & Partial<Pick<Runtime, "writer">>) | undefined;
  readonly signal: AbortSignal | undefined;
  readonly tags?: string[];
}

function discard(): void {}

/** A tool's runtime: the call site's config on top of the running task's. Costly fields are getters. */
export class CallRuntime implements ToolRuntime {
  readonly #task: TaskScope | undefined = currentTask();
  readonly state: Loose;
  readonly context: Loose;
  readonly toolCallId: string;
  readonly toolCall: ToolCall | undefined;
  readonly config: RunConfig;
  declare configurable: Loose;
  #configurable: Loose | undefined;
  readonly store: BaseStore | undefined;
  readonly writer: (chunk: unknown) => void;
  readonly signal: AbortSignal;
  readonly tags: string[] | undefined;
  readonly callbacks: unknown;

  /** An own property, so that a copy of the runtime has it. */
  static readonly #lazyConfigurable: PropertyDescriptor & ThisType<CallRuntime> = {
    enumerable: true,
    configurable: true,
    get() {
      this.#configurable ??= this.config.configurable ?? this.#task?.runtime.configurable ?? {};
      return this.#configurable;
    },
    set(value: Loose) {
      this.#configurable = value;
    },
  };

  constructor(call: ToolCall | undefined, { state, config, signal, tags }: CallSite) {
    const node = this.#task?.runtime;
    const inherited = config?.tags ?? node?.tags;
    this.state = state as Loose;
    this.context = (config?.context ?? node?.context) as Loose;
    this.toolCallId = call?.id ?? "";
    this.toolCall = call;
    this.config = config ?? node ?? {};
    Object.defineProperty(this, "configurable", CallRuntime.#lazyConfigurable);
    this.store = config?.store ?? node?.store;
    this.writer = config?.writer ?? node?.writer ?? discard;
    this.signal = signal ?? this.#task?.signal ?? linkSignal().controller.signal;
    this.tags = tags ? [...(inherited ?? []), ...tags] : inherited;
    this.callbacks = this.#task ? this.#task.callbacksWith(config?.callbacks) : config?.callbacks;
    linkRuntime(this, this.#task);
  }

  get metadata(): Record<string, unknown> {
    return this.config.metadata ?? this.#task?.runtime.metadata ?? {};
  }

  get executionInfo(): ToolRuntime["executionInfo"] {
    return this.#task?.runtime.executionInfo;
  }

  get serverInfo(): ToolRuntime["serverInfo"] {
    return this.config.serverInfo ?? this.#task?.runtime.serverInfo;
  }

  get idempotencyKey(): string | undefined {
    return this.#task?.idempotencyKey;
  }

  get interrupt(): Runtime["interrupt"] {
    return hasAsyncContext ? interrupt : (value, options) => interruptWith(this, () => interrupt(value, options));
  }

  get heartbeat(): () => void {
    return this.#task?.runtime.heartbeat ?? discard;
  }
}

/** Whether a config is the runtime that a ToolNode made for this very call. */
export const isRuntimeOf = (call: ToolCall | undefined, config: RunConfig | undefined): boolean =>
  call !== undefined && config instanceof CallRuntime && config.toolCall === call;

/** The runtime for one `invoke`. A ToolNode passes it ready-made; LangGraph.js's, and another tool, pass their own. */
export function runtimeFor(call: ToolCall | undefined, config: RunConfig | undefined): ToolRuntime {
  if (config instanceof CallRuntime && (call === undefined || config.toolCall === call)) return config;
  const state = config && "state" in config ? config.state : currentTask()?.input;
  return new CallRuntime(call, { state, config, signal: config?.signal });
}
