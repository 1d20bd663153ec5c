import type { Loose } from "@pawl/base";
import type { END } from "../constants.ts";
import type { Command, Send } from "./command.ts";
import type { Runtime } from "./runtime.ts";

/** A value, or a promise of it. */
export type Later<T> = T | Promise<T>;

/** A Command for the parent, whose keys and nodes this graph does not know. */
export type ParentCommandOf = { readonly graph: typeof Command.PARENT; readonly goto: unknown };

type ResultItem<Update, Node extends string> =
  | Update
  | Command<unknown, Update, Node | typeof END>
  | ParentCommandOf
  | Send<Node>;

/** What a node may return: an update, a Command, a Send, a list of those, or nothing. */
export type NodeResult<Update, Node extends string = string> =
  | ResultItem<Update, Node>
  | readonly ResultItem<Update, Node>[]
  | undefined
  | null
  // biome-ignore lint/suspicious/noConfusingVoidType: a function without a return statement must fit
  | void;

/** A node function for a state and its updates. */
export type NodeFunction<State, Update, Context = Loose, Node extends string = string> = (
  state: State,
  runtime: Runtime<Context>,
) => Later<NodeResult<Update, Node>>;
