import type { Loose } from "@pawl/base";
import type { END, START } from "../constants.ts";
import type { Command, Send } from "../node/command.ts";
import type { Later, NodeFunction, NodeResult, ParentCommandOf } from "../node/node-result.ts";
import type { Runtime } from "../node/runtime.ts";
import type { StateOf, UpdateOf } from "../state/definition.ts";

/** Whether a type argument is `{ InputSchema, OutputSchema, ContextSchema, Nodes }`, or some of those. */
type IsBag<Types> = 0 extends 1 & Types
  ? false
  : string extends keyof Types
    ? false
    : [keyof Types & ("InputSchema" | "OutputSchema" | "ContextSchema" | "Nodes")] extends [never]
      ? false
      : true;

type Part<Bag, Key, Otherwise> = Key extends keyof Bag ? Bag[Key] : Otherwise;

type NodesOf<Bag> = Extract<Part<Bag, "Nodes", string>, string>;

type BagFunction<Bag, Result> = (
  state: StateOf<Part<Bag, "InputSchema", Loose>>,
  runtime: Runtime<StateOf<Part<Bag, "ContextSchema", Loose>>>,
) => Result;

/**
 * A node function, for declaring one apart from its graph. The first argument is a state definition, or
 * `{ InputSchema, OutputSchema, ContextSchema, Nodes }`.
 */
export type GraphNode<Definition, Context = Loose, Node extends string = string> =
  IsBag<Definition> extends true
    ? BagFunction<Definition, Later<NodeResult<UpdateOf<Part<Definition, "OutputSchema", Loose>>, NodesOf<Definition>>>>
    : NodeFunction<StateOf<Definition>, UpdateOf<Definition>, Context, Node>;

/** What a router may return. */
export type Route<Name, Node extends string = string> = Later<Name | Send<Node> | readonly (Name | Send<Node>)[]>;

/** A router, for declaring one apart from its graph. It takes the same type arguments as `GraphNode`. */
export type ConditionalEdgeRouter<Definition, Context = Loose, Node extends string = string> =
  IsBag<Definition> extends true
    ? BagFunction<Definition, Route<NodesOf<Definition> | typeof END, NodesOf<Definition>>>
    : (state: StateOf<Definition>, runtime: Runtime<Context>) => Route<Node | typeof END, Node>;

/** What `addNode` lets a function return, before its keys are checked. */
export type LooseResult<Update> = Later<NodeResult<Update>>;

type Items<Result> = Result extends readonly (infer Item)[] ? Item : Result;

type KeysOf<Item> = Item extends ParentCommandOf | Send
  ? never
  : Item extends Command<unknown, infer Update>
    ? Update extends readonly unknown[]
      ? never
      : KeysOf<Update>
    : Item extends object
      ? string extends keyof Item
        ? never
        : keyof Item
      : never;

type UnknownKeys<Result, Update> = 0 extends 1 & Result ? never : Exclude<KeysOf<Items<Awaited<Result>>>, keyof Update>;

/** TypeScript lets a callback return extra keys. This turns them into an error that names them. */
export type KnownKeys<Result, Update> = [Exclude<UnknownKeys<Result, Update>, "__interrupt__">] extends [never]
  ? unknown
  : { "is not a state key": UnknownKeys<Result, Update> };

type Literal<Name> = string extends Name ? never : Name;

type TargetsOf<Item> = Item extends ParentCommandOf
  ? never
  : Item extends Command<unknown, unknown, infer Node> | Send<infer Node>
    ? Literal<Node>
    : never;

/** The nodes that a function's Commands and Sends name. */
export type Targets<Result> = 0 extends 1 & Result ? never : Extract<TargetsOf<Items<Awaited<Result>>>, string>;

/** The builder's node names. A builder that is not built in one chain has none in its type, so any name is accepted. */
export type Named<Node extends string> = [Node] extends [never] ? string : Node;

/** Where an edge may start. */
export type Source<Node extends string> = Named<Node> | typeof START;

/** Where an edge may lead. */
export type Target<Node extends string> = Named<Node> | typeof END;

/** Makes `compile()` a type error when a Command names a node that was never added. */
export type KnownTargets<Goto extends string, Node extends string> = [Exclude<Goto, Target<Node>>] extends [never]
  ? unknown
  : { "is not a node": Exclude<Goto, Target<Node>> };

type WrongRoutes<Item, Label, Node extends string, All = Item> =
  Item extends Send<infer Name>
    ? Exclude<Literal<Name>, Named<Node>>
    : Item extends (string extends All ? never : string | boolean)
      ? Exclude<Literal<`${Item}`>, Label>
      : never;

/** Makes a router a type error when it can return a name that leads nowhere. A plain `string` is checked at run time. */
export type KnownRoutes<Result, Label, Node extends string> = 0 extends 1 & Result
  ? unknown
  : [WrongRoutes<Items<Awaited<Result>>, Label, Node>] extends [never]
    ? unknown
    : { "is not a route": WrongRoutes<Items<Awaited<Result>>, Label, Node> };
