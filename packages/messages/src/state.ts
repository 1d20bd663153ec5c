import { Annotation, ReducedValue, withLangGraph } from "@pawl/graph";
import { z } from "zod";
import type { Messages } from "./coerce.ts";
import type { BaseMessage } from "./message.ts";
import { messagesStateReducer } from "./reducer.ts";

const empty = (): BaseMessage[] => [];

/** A state with one key, `messages`, in the `Annotation` form. */
export const MessagesAnnotation = Annotation.Root({
  messages: Annotation<BaseMessage[], Messages>({ reducer: messagesStateReducer, default: empty }),
});

/** Makes a zod field a list of messages: `withLangGraph(z.custom<BaseMessage[]>(), MessagesZodMeta)`. */
export const MessagesZodMeta = {
  reducer: { fn: messagesStateReducer, schema: z.custom<Messages>() },
  default: empty,
};

/** A state with one key, `messages`, as a zod object. Add keys with `.extend`. */
export const MessagesZodState = z.object({ messages: withLangGraph(z.custom<BaseMessage[]>(), MessagesZodMeta) });

/** A list of messages, as a field of a `StateSchema`. */
export const MessagesValue = new ReducedValue(z.custom<BaseMessage[]>().default(empty), {
  inputSchema: z.custom<Messages>(),
  reducer: messagesStateReducer,
});
