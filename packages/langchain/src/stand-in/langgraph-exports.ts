import { describeSchema, type Fields, isSchema, type Loose, type Schema } from "@pawl/base";
import {
  currentTask,
  END,
  GraphInterrupt,
  internalsOf,
  interrupt,
  isGraphInterrupt,
  metaOf,
  getCurrentTaskInput as ownTaskInput,
  StateSchema as PawlStateSchema,
  entrypoint as pawlEntrypoint,
  type ReducedSchema,
  ReducedValue,
  type Reducer,
  type RunConfig,
  type SchemaMeta,
  START,
  StateGraph,
  stateFieldsOf,
  withLangGraph,
} from "@pawl/graph";
import { type BaseMessage, type Messages, messagesStateReducer } from "@pawl/messages";
import { ambientConfig } from "../config/ambient-config.ts";
import { CompiledStateGraph } from "./graph.ts";
import { NO_CHANNELS, refuseMembers, refuseMethods } from "./refusals.ts";

/** The config of the LangChain code that is running; undefined outside any. */
export const getConfig = (): Loose | undefined => ambientConfig() ?? currentTask()?.runtime;

/** The running node's input. For a tool of `langchain`'s agent, that is the state. */
export const getCurrentTaskInput = (config: RunConfig | undefined = getConfig()): unknown =>
  config?.configurable?.__pregel_scratchpad?.currentTaskInput ?? ownTaskInput();

/** The store of the given config, or else of the running graph. */
export const getStore = (config: RunConfig | undefined = getConfig()): unknown => config?.store;

/** The function that feeds the `custom` stream mode; undefined outside a run. */
export const getWriter = (config: Loose | undefined = getConfig()): unknown => config?.writer;

/** Thrown by a node to pause its run, which `invoke(null)` continues. It takes no answer. */
export class NodeInterrupt extends GraphInterrupt {
  override name = "NodeInterrupt";

  constructor(value: unknown) {
    super(currentTask() === undefined ? [{ id: "", value }] : raise(value));
  }
}

function raise(value: unknown): GraphInterrupt["interrupts"] {
  try {
    // LangGraph.js gives this interrupt no answer, so any answer raises it again.
    for (;;) interrupt(value);
  } catch (error) {
    if (isGraphInterrupt(error)) return error.interrupts;
    throw error;
  }
}

/** The reducer of messages, for a list of writes. */
export const messagesDeltaReducer = (current: Messages, writes: readonly Messages[]): BaseMessage[] =>
  messagesStateReducer(current, writes.flat() as Messages);

interface DeltaValueInit {
  reducer(current: Loose[string], writes: Loose[string][]): unknown;
  inputSchema?: Schema;
  jsonSchemaExtra?: Fields;
}

/** A ReducedValue whose reducer takes a list of writes. Every key is saved as deltas, so `snapshotFrequency` is moot. */
export class DeltaValue extends ReducedValue {
  static override isInstance = (value: unknown): value is DeltaValue => value instanceof DeltaValue;

  constructor(schema: Schema, { reducer, inputSchema = schema, jsonSchemaExtra }: DeltaValueInit) {
    const one =
      reducer === messagesDeltaReducer ? messagesStateReducer : (now: unknown, write: unknown) => reducer(now, [write]);
    super(schema, { reducer: one as Reducer, inputSchema, jsonSchemaExtra });
    // Without a default the first write would be taken as it is, where this reducer expects a list to add it to.
    Object.assign(this.field, { initial: this.field.initial ?? (() => []) });
  }
}

/** Pawl's StateSchema, which also describes itself. */
export class StateSchema extends PawlStateSchema {
  #describe(): { state: Fields; input: Fields } {
    return new StateGraph(this as PawlStateSchema).addEdge(START, END).compile().getJsonSchemas();
  }

  getJsonSchema(): Fields {
    return this.#describe().state;
  }

  getInputJsonSchema(): Fields {
    return this.#describe().input;
  }

  getAllKeys(): string[] {
    return Object.keys(this.fields);
  }

  getChannelKeys(): string[] {
    return this.getAllKeys();
  }
}

refuseMethods(StateSchema, "getChannels", NO_CHANNELS);
refuseMethods(StateSchema, "validateInput", "A run validates its input.");

/** Pawl's `entrypoint`, whose function already gets a copy of its input. */
export const entrypoint = Object.assign(
  (...args: Parameters<typeof pawlEntrypoint>) => new CompiledStateGraph(internalsOf(pawlEntrypoint(...args) as never)),
  { final: pawlEntrypoint.final },
);

/**
 * The base class for caches written for LangGraph.js. They work unchanged, but may be given values that JSON cannot
 * hold.
 */
export abstract class BaseCache {}

refuseMembers(BaseCache.prototype, "BaseCache", "serde", "Turn values into text with Pawl's Codec.");

/** How `langchain` finds the reducer of a key of a zod object. */
export const schemaMetaRegistry = {
  get: (schema: Schema): unknown => metaOf(schema),
  has: (schema: Schema): boolean => metaOf(schema) !== undefined,
};

/** The function that gives a schema's default; undefined if it has none. */
export const getSchemaDefaultGetter = (schema: unknown): (() => unknown) | undefined =>
  isSchema(schema) ? stateFieldsOf(new PawlStateSchema({ value: schema })).get("value")?.initial : undefined;

/** A schema as JSON Schema; undefined if it cannot describe itself. */
export const getJsonSchemaFromSchema = (schema: unknown): unknown =>
  isSchema(schema) ? describeSchema(schema) : undefined;

/** Adds `.langgraph.reducer()` and `.langgraph.metadata()` to the schemas of zod 3, as importing `/zod` does. */
export function extendZod3(prototype: object): void {
  Object.defineProperty(prototype, "langgraph", {
    configurable: true,
    get(this: Schema) {
      const add = (meta: SchemaMeta): ReducedSchema<Schema, unknown> =>
        withLangGraph(this, { ...(metaOf(this) as SchemaMeta | undefined), ...meta });
      return {
        reducer: (fn: Reducer, schema?: Schema) => add({ reducer: { fn, schema } }),
        metadata: (jsonSchemaExtra: Fields) => add({ jsonSchemaExtra }),
      };
    },
  });
}
