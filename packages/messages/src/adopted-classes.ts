import { STATE_DATA } from "@pawl/graph";
import { kindOf, LANGCHAIN_MESSAGE } from "./brands.ts";

type Fields = Record<string, unknown>;
type MessageConstructor = { new (fields: never): object; readonly prototype: object };

/** The classes of `@langchain/core/messages`. */
export type LangChainMessageClasses = Record<
  "HumanMessage" | "AIMessage" | "SystemMessage" | "ToolMessage" | "RemoveMessage" | "AIMessageChunk",
  MessageConstructor
>;

interface Adopted {
  /** An empty message of each type. Copying one avoids LangChain's constructors, which change their arguments. */
  readonly blanks: Readonly<Record<string, object>>;
  readonly Chunk: MessageConstructor;
}

let adopted: Adopted | undefined;

const adoptedPrototypes = new Set<object>();

/**
 * Makes Pawl create its messages as instances of LangChain's classes from now on, and keep the ones that it is given.
 * `marks` are added to their prototypes. If a process loads LangChain twice, as ESM and CommonJS, new messages use the
 * first copy.
 */
export function useLangChainClasses(classes: LangChainMessageClasses, marks: PropertyDescriptorMap): void {
  const blank = (type: MessageConstructor, fields?: Fields): object => new type({ content: "", ...fields } as never);
  const blanks = {
    human: blank(classes.HumanMessage),
    ai: blank(classes.AIMessage),
    system: blank(classes.SystemMessage),
    tool: blank(classes.ToolMessage, { tool_call_id: "" }),
    remove: blank(classes.RemoveMessage, { id: "" }),
  };
  for (const [type, message] of Object.entries(blanks)) {
    const prototype: object = Object.getPrototypeOf(message);
    if (adoptedPrototypes.has(prototype)) continue;
    adoptedPrototypes.add(prototype);
    Object.defineProperties(prototype, {
      ...marks,
      [STATE_DATA]: { value: true },
      // LangChain sets this on each instance, where an edit's copy would lose it, so put it on the prototype.
      [LANGCHAIN_MESSAGE]: { value: true, writable: true },
      // LangChain's messages had no `type` before version 1.
      type: { value: type, writable: true },
    });
  }
  adopted ??= { blanks, Chunk: classes.AIMessageChunk };
}

/** Whether a value is a whole message that needs no conversion: Pawl's, or under `pawl adopt` LangChain's. */
export const isReadyMessage = (value: unknown): boolean =>
  adopted === undefined
    ? kindOf(value) === "message"
    : typeof value === "object" && value !== null && adoptedPrototypes.has(Object.getPrototypeOf(value));

/** Under `pawl adopt`, the same message or chunk in LangChain's class. Otherwise the message itself. */
export function inAdoptedClass<M extends { readonly type: string }>(message: M): M {
  if (adopted === undefined) return message;
  const { type, ...fields } = message;
  if (kindOf(message) === "chunk") return new adopted.Chunk(fields as never) as M;
  const blank = adopted.blanks[type] as object;
  return Object.assign(Object.create(Object.getPrototypeOf(blank)), blank, fields, { lc_kwargs: fields });
}

/** Runs code that creates messages in Pawl's own classes even under `pawl adopt`, as storage and the server need. */
export function withOwnClasses<Result>(make: () => Result): Result {
  const before = adopted;
  adopted = undefined;
  try {
    return make();
  } finally {
    adopted = before;
  }
}
