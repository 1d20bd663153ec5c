/** On the prototype of Pawl's messages: `"message"`, or `"chunk"` for a streamed piece of one. */
export const MESSAGE_KIND: unique symbol = Symbol.for("pawl.message");

/** LangChain's mark for a message. Pawl's messages carry it too, so that LangChain uses them without rebuilding them. */
export const LANGCHAIN_MESSAGE: unique symbol = Symbol.for("langchain.message");

type Branded = { [MESSAGE_KIND]?: "message" | "chunk"; _getType?: unknown } | null | undefined;

/** What kind of Pawl message a value is, if it is one. */
export function kindOf(value: unknown): "message" | "chunk" | undefined {
  return (value as Branded)?.[MESSAGE_KIND];
}

/** Whether a value is a message made by LangChain, and not by Pawl. */
export function isLangChainMessage(value: unknown): boolean {
  return kindOf(value) === undefined && typeof (value as Branded)?._getType === "function";
}
