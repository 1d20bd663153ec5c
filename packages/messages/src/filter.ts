import type { BaseMessage, MessageType } from "./message.ts";

/** A type of message, by its name or its class. */
export type TypeOrClass = MessageType | { isInstance(value: unknown): boolean };

/** Whether a message is of this type. */
export const hasType = (message: BaseMessage | undefined, type: TypeOrClass): boolean =>
  typeof type === "string" ? message?.type === type : type.isInstance(message);

/** Options of `filterMessages`. */
export interface FilterMessagesOptions {
  includeTypes?: readonly TypeOrClass[];
  includeNames?: readonly string[];
  includeIds?: readonly string[];
  excludeTypes?: readonly TypeOrClass[];
  excludeNames?: readonly string[];
  excludeIds?: readonly string[];
}

function matcher(
  types: readonly TypeOrClass[] = [],
  names?: readonly string[],
  ids?: readonly string[],
): (message: BaseMessage) => boolean {
  const nameSet = new Set<unknown>(names);
  const idSet = new Set<unknown>(ids);
  return (message) =>
    nameSet.has(message.name) || idSet.has(message.id) || types.some((type) => hasType(message, type));
}

/** Keeps the messages that match no `exclude` list and, if there are `include` lists, any one of those. */
export function filterMessages(messages: readonly BaseMessage[], options: FilterMessagesOptions = {}): BaseMessage[] {
  const { includeTypes, includeNames, includeIds } = options;
  const includesAll = !includeTypes && !includeNames && !includeIds;
  const included = matcher(includeTypes, includeNames, includeIds);
  const excluded = matcher(options.excludeTypes, options.excludeNames, options.excludeIds);
  return messages.filter((message) => !excluded(message) && (includesAll || included(message)));
}
