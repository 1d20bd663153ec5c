import { AgentOptionError } from "@pawl/agent";
import { fieldsOf, isPlainObject, isSchema, keySchemas, type Loose } from "@pawl/base";
import { Command, isStateDefinition, Overwrite, ReducedValue, Send, StateSchema, UntrackedValue } from "@pawl/graph";

// Without `pawl adopt`, LangChain's middleware is made with LangGraph.js's own classes.

const kindOf = (value: unknown): unknown => (isPlainObject(value) ? undefined : fieldsOf(value).lg_name);

const toWrite = (value: Loose): unknown => (kindOf(value) === "Overwrite" ? new Overwrite(value.value) : value);

/** The entries of an update in either form, with Pawl's Overwrites. */
export const entriesOf = (update: unknown): [string, unknown][] =>
  (Array.isArray(update) ? update : Object.entries(fieldsOf(update))).map(([key, value]) => [key, toWrite(value)]);

/** A Command of LangGraph.js's as one of Pawl's. Anything else stays as it is. */
export function toOwnCommand<Value>(value: Value): Value | Command {
  if (value instanceof Command || kindOf(value) !== "Command") return value;
  const { update, goto = [], graph } = value as Loose;
  const targets = [goto]
    .flat()
    .map((target) => (typeof target === "string" ? target : new Send(target.node, target.args)));
  return new Command({ update: entriesOf(update), goto: targets, graph });
}

function toField(field: Loose): unknown {
  if (isSchema(field)) return field;
  if (typeof field.reducer !== "function") return new UntrackedValue(field.schema, { guard: field.guard });
  const { valueSchema, inputSchema } = field;
  const takesLists = Symbol.for("langgraph.state.delta_value") in field;
  const reducer = takesLists ? (value: unknown, write: unknown) => field.reducer(value, [write]) : field.reducer;
  return new ReducedValue(valueSchema, { inputSchema, reducer });
}

/** A middleware's `stateSchema` in one of Pawl's forms. */
export function toOwnState(owner: string, schema: unknown): unknown {
  if (schema === undefined) return undefined;
  if (!isStateDefinition(schema)) {
    const fields = Object.entries(fieldsOf(fieldsOf(schema).fields)).map(([key, field]) => [
      key,
      toField(field as Loose),
    ]);
    return new StateSchema(Object.fromEntries(fields));
  }
  const [hidden] =
    Object.entries((isSchema(schema) && keySchemas(schema)) || {}).find(([, key]) => "lg_reducer_schema" in key) ?? [];
  if (hidden === undefined) return schema;
  throw new AgentOptionError(
    "middleware",
    `The reducer of "${hidden}" in middleware "${owner}" is in LangGraph.js's registry, which Pawl cannot read. ` +
      "Declare it in a StateSchema, or run `pawl adopt`.",
  );
}
