import { type BaseMessage, coerceMessages } from "@pawl/messages";

/** On a summary: the messages that it replaces and of which the model had been shown only a part. */
export const SET_ASIDE = "set_aside";

/** The messages that a summary has set aside. None for any other message. */
export function setAsideIn({ additional_kwargs }: BaseMessage): BaseMessage[] {
  const kept: unknown = additional_kwargs?.[SET_ASIDE];
  return Array.isArray(kept) ? coerceMessages(kept) : [];
}
