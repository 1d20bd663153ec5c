import type { Schema } from "@pawl/base";
import { Annotation, type ReducedSchema, ReducedValue, withLangGraph } from "@pawl/graph";
// Not "zod/v4": users extend these schemas, so they must be of the version that the user has.
import * as z from "zod";
import type { Messages } from "./coerce.ts";
import type { BaseMessage } from "./message.ts";
import { messagesStateReducer } from "./reducer.ts";

const empty = (): BaseMessage[] => [];

/** A state with one key, `messages`, in the `Annotation` form. */
export const MessagesAnnotation = Annotation.Root({
  messages: Annotation<BaseMessage[], Messages>({ reducer: messagesStateReducer, default: empty }),
});

/** Makes a zod field a list of messages: `withLangGraph(z.custom<BaseMessage[]>(), MessagesZodMeta)`. */
export const MessagesZodMeta: {
  reducer: { fn: typeof messagesStateReducer; schema: Schema<Messages> };
  default: () => BaseMessage[];
} = {
  reducer: { fn: messagesStateReducer, schema: z.custom<Messages>() },
  default: empty,
};

// Written with `typeof`, so that the declarations mean the same beside zod 3 and zod 4.
type MessagesShape = { messages: ReducedSchema<ReturnType<typeof z.custom<BaseMessage[]>>, Messages> };

/** A state with one key, `messages`, as a zod object. Add keys with `.extend`. */
export const MessagesZodState: ReturnType<typeof z.object<MessagesShape>> = z.object({
  messages: withLangGraph(z.custom<BaseMessage[]>(), MessagesZodMeta),
});

/** A list of messages, as a field of a `StateSchema`. */
export const MessagesValue = new ReducedValue(z.custom<BaseMessage[]>().default(empty), {
  inputSchema: z.custom<Messages>(),
  reducer: messagesStateReducer,
});
