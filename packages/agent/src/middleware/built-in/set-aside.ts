import { type BaseMessage, coerceMessages } from "@pawl/messages";

/** On a summary: the replaced messages that the model had seen only in part, kept so that it can still read them. */
export const SET_ASIDE = "set_aside";

/** The messages that a summary has set aside. None for any other message. */
export function setAsideIn({ additional_kwargs }: BaseMessage): BaseMessage[] {
  const kept: unknown = additional_kwargs?.[SET_ASIDE];
  return Array.isArray(kept) ? coerceMessages(kept) : [];
}
