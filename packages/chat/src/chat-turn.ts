import { isAnswersById } from "@pawl/base";
import { Command, type StateSnapshot } from "@pawl/graph";
import { type BaseMessage, isHumanMessage, REMOVE_ALL_MESSAGES, RemoveMessage } from "@pawl/messages";
import { answerApprovals } from "./approvals.ts";
import { ChatRequestError, toHistory, toHumanMessage, type UiMessage } from "./ui-messages.ts";

/** What one request asks of the graph. */
export interface ChatTurn {
  input: unknown;
  /** The assistant message that the client will add the stream to, if it is not starting a new one. */
  continues?: UiMessage;
  /** The ids of the tool calls that the request rejects. */
  denied?: readonly string[];
}

/** A message that the thread has already is being edited or regenerated, so it replaces all from there on. */
function newMessageInput(sent: UiMessage, history: readonly BaseMessage[]): unknown {
  const message = toHumanMessage(sent);
  const position = history.findIndex(({ id }) => id === sent.id);
  if (position === -1) return { messages: [message] };
  if (!isHumanMessage(history[position])) throw new ChatRequestError(409, "That message id is taken.");
  return { messages: [new RemoveMessage({ id: REMOVE_ALL_MESSAGES }), ...history.slice(0, position), message] };
}

/** Gives an answer without an id the id of the interrupt that is open now, so that it cannot reach a later one. */
function bindResume(resume: unknown, thread: StateSnapshot | undefined): unknown {
  if (thread === undefined || isAnswersById(resume)) return resume;
  const [open, ...others] = thread.interrupts;
  if (others.length > 0) throw new ChatRequestError(409, "Several interrupts are open, so answer by id.");
  if (open?.afterExpiry) throw new ChatRequestError(409, "The previous interrupt expired, so answer this one by id.");
  if (open !== undefined) return { [open.id]: resume };
  // An answer that made its node throw may be replaced, though no snapshot lists its interrupt.
  if (thread.tasks.some(({ error }) => error !== undefined)) return resume;
  throw new ChatRequestError(409, "No interrupt is open. It may have been answered already.");
}

/** Reads a request. With a thread, the history is the thread's, and only the client's last message counts. */
export function readChatTurn(
  messages: readonly UiMessage[],
  thread: StateSnapshot | undefined,
  resume: unknown,
): ChatTurn {
  const last = messages.at(-1) as UiMessage;
  const continues = last.role === "assistant" ? last : undefined;
  if (resume !== undefined) return { input: new Command({ resume: bindResume(resume, thread) }), continues };
  if (last.role === "user") {
    return { input: thread ? newMessageInput(last, thread.values.messages ?? []) : { messages: toHistory(messages) } };
  }
  if (!thread || !continues) throw new ChatRequestError(400, "The last message must be the user's.");
  const answers = answerApprovals(thread.interrupts, continues);
  return { input: new Command({ resume: answers.resume }), continues, denied: answers.denied };
}
