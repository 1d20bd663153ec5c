import { requireTask } from "@pawl/graph";
import { coerceMessage } from "./coerce.ts";
import { InvalidMessageError } from "./errors.ts";
import type { BaseMessage } from "./message.ts";

/**
 * Streams a message at once, and adds it to the state when the running node ends. It must have an id. `stateKey` is
 * "messages" by default, and with null the message is only streamed.
 */
export function pushMessage(
  given: Parameters<typeof coerceMessage>[0],
  options?: { stateKey?: string | null } | (object & { stateKey?: undefined }),
): BaseMessage {
  const task = requireTask("pushMessage", options);
  const message = coerceMessage(given);
  if (!message.id) throw new InvalidMessageError("pushMessage needs a message with an id.", given);
  const { stateKey = "messages" } = options ?? {};
  if (stateKey !== null) task.pushUpdate({ [stateKey]: message });
  task.emitMessage(message);
  return message;
}
