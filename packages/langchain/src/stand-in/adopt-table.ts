import { andThen, fieldsOf, isPlainObject } from "@pawl/base";
import {
  type Action,
  currentTask,
  type Field,
  type GraphTable,
  getContextVariable,
  type NodeEntry,
  type Reducer,
  type Values,
} from "@pawl/graph";
import { type Entry, privateKeys } from "../task/private-keys.ts";
import { restorer, workingCopy } from "../task/working-copy.ts";
import { withInPlaceChanges } from "./in-place-changes.ts";
import { withNodeConfig } from "./node-config.ts";
import { NotInPawlError } from "./refusals.ts";
import { adoptRouters } from "./router-changes.ts";

type Fields = ReadonlyMap<string, Field>;

const reducers = new WeakMap<Reducer, Reducer>();

/**
 * Wraps a user's reducer so that it may mutate its arguments. Pawl's own reducers, which have extra methods, need no
 * wrapper.
 */
function adoptReducer(reducer: Reducer): Reducer {
  if (reducer.prepare !== undefined || reducer.reduceAll !== undefined) return reducer;
  const adopted: Reducer =
    reducers.get(reducer) ?? ((current, update) => restorer()(reducer(workingCopy(current), update)));
  // A parent and a subgraph that share a reducer must still have the same one.
  reducers.set(reducer, adopted);
  return adopted;
}

const adoptFields = (fields: Fields): Fields =>
  new Map(
    [...fields].map(([key, field]) => [key, { ...field, reducer: field.reducer && adoptReducer(field.reducer) }]),
  );

const currentState = (): Values => getContextVariable<Values>("currentState") ?? {};

function adoptNode(action: Action, fields: Fields, runsToolCalls = false): Action {
  return (given, runtime) => {
    const state = currentState();
    // A finished tool call is not run again, so its in-place changes would be lost on resume. Tools therefore get
    // frozen state.
    const input = runsToolCalls ? given : workingCopy(given);
    const copies = Object.entries(isPlainObject(input) ? input : {}).filter(
      ([key, copy]) => copy !== state[key] && fieldsOf(given)[key] === state[key],
    );
    const sent: Entry[] = [];
    const keys = privateKeys(state, input, sent);
    const own = currentTask();
    const __pregel_send = (entries: readonly Entry[]): void => {
      if (currentTask() === own) keys.__pregel_send(entries);
      else throw new NotInPawlError("Writing state from inside a task() or a ToolNode", "Return a Command instead.");
    };
    const output = withNodeConfig(runtime, { ...keys, __pregel_send }, (config) =>
      // A node may return a runnable, which then runs in its place.
      andThen(action(input, config), (returned) =>
        fieldsOf(returned).lc_runnable ? (returned as { invoke: Action }).invoke(input, config) : returned,
      ),
    );
    return andThen(output, (returned) => withInPlaceChanges(fields, state, copies, sent, returned));
  };
}

/**
 * Wraps a compiled graph so that its code is called as LangGraph.js calls it: with mutable state, a plain config, and
 * unknown keys ignored. `pawlNodes` names the nodes that contain no user code.
 */
export function adoptTable(table: GraphTable, pawlNodes: readonly string[] = []): GraphTable {
  const fields = adoptFields(table.fields);
  const adopt = (node: NodeEntry): NodeEntry => {
    if (pawlNodes.includes(node.name)) return node;
    const askRouters = adoptRouters(node, fields);
    const isGraph = node.output !== undefined;
    const { action, errorHandler: handle, runsToolCalls } = node;
    const errorHandler: NodeEntry["errorHandler"] =
      handle &&
      ((given, failure, runtime) =>
        adoptNode((input, config) => handle(input, failure, config), fields)(given, runtime) as never);
    return { ...node, askRouters, errorHandler, action: isGraph ? action : adoptNode(action, fields, runsToolCalls) };
  };
  return {
    ...table,
    fields,
    inputFields: adoptFields(table.inputFields),
    nodes: new Map([...table.nodes].map(([name, node]) => [name, adopt(node)])),
    options: { ...table.options, unknownKeys: table.options.unknownKeys ?? "ignore" },
  };
}
