import type { Loose, SchemaInput, Schema as StandardSchema } from "@pawl/base";
import type { StateOf, UpdateOf } from "@pawl/graph";
import type { MessagesAnnotation } from "@pawl/messages";
import type { AnswerOf } from "../structured/strategy.ts";

type Base = typeof MessagesAnnotation;
type Flat<Type> = { [Key in keyof Type]: Type[Key] };
type WithBase<Own, Extra> = Flat<Own & Omit<Extra, keyof Own>>;
type Public<Keys> = { [Key in keyof Keys as Key extends `_${string}` ? never : Key]: Keys[Key] };
type AllOf<Union> = (Union extends unknown ? (part: Union) => void : never) extends (part: infer All) => void
  ? All
  : never;

/** The schemas that a list of middleware has under `Field`, as a union. */
type SchemasOf<Middleware, Field extends string> = Middleware extends readonly (infer Item)[]
  ? Item extends { [Key in Field]?: infer Schema }
    ? unknown extends Schema
      ? never
      : Exclude<Schema, undefined>
    : never
  : never;

type AddedState<Schemas> = AllOf<Schemas extends unknown ? Public<StateOf<Schemas>> : never>;
type AddedUpdate<Schemas> = AllOf<Schemas extends unknown ? Public<UpdateOf<Schemas>> : never>;
type Answered<Format> = [Format] extends [undefined] ? unknown : { structuredResponse: AnswerOf<Format> };

/** An agent's state: its messages, the keys of its `stateSchema` and its middleware, and its structured answer. */
export type AgentState<Schema = Base, Middleware = [], Format = undefined> = WithBase<
  StateOf<Base>,
  StateOf<Schema> & AddedState<SchemasOf<Middleware, "stateSchema">> & Answered<Format>
>;

/** An update to an agent's state. */
export type AgentUpdate<Schema = Base, Middleware = []> = WithBase<
  UpdateOf<Base>,
  UpdateOf<Schema> & AddedUpdate<SchemasOf<Middleware, "stateSchema">>
>;

/** The context that a `contextSchema` declares. */
export type ContextOf<ContextSchema> = [ContextSchema] extends [undefined] ? Loose : StateOf<ContextSchema>;

type Given<Schemas> = [Schemas] extends [never]
  ? Loose
  : Flat<AllOf<Schemas extends StandardSchema<unknown, unknown> ? SchemaInput<Schemas> : StateOf<Schemas>>>;

/** The context that a run must bring, for the agent and its middleware. Fields with defaults are optional. */
export type AgentContext<ContextSchema, Middleware> = Given<
  Exclude<ContextSchema, undefined> | SchemasOf<Middleware, "contextSchema">
>;
