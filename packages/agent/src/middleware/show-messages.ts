import { type BaseMessage, isBaseMessage } from "@pawl/messages";
import { AgentOptionError } from "../errors.ts";
import type { AnyMiddleware } from "./types.ts";

/** Gives a history as the model sees it. It has the same length, and the same objects where nothing differs. */
export type ShowMessages = (history: BaseMessage[]) => BaseMessage[];

/** Every `showMessage` of an agent, in order. Undefined if it has none. */
export function messageShower(middleware: readonly AnyMiddleware[]): ShowMessages | undefined {
  const hooks = middleware.filter(({ showMessage }) => showMessage !== undefined);
  if (hooks.length === 0) return undefined;
  const known = new WeakMap<BaseMessage, BaseMessage>();

  function show(message: BaseMessage): BaseMessage {
    let shown = message;
    for (const { name, showMessage } of hooks) {
      shown = showMessage?.(shown) as BaseMessage;
      if (!isBaseMessage(shown))
        throw new AgentOptionError("showMessage", `The showMessage of "${name}" must return a message.`);
    }
    known.set(message, shown);
    return shown;
  }

  return (history) => history.map((message) => known.get(message) ?? show(message));
}
