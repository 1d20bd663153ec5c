/** A chunk of the AI SDK's UI message stream. */
export type UiChunk = { type: string; [field: string]: unknown };
