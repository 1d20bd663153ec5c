import { fieldsOf, stringOf } from "@pawl/base";
import { INTERRUPT, type Interrupt, readState, type StateSnapshot, WAITING } from "@pawl/graph";
import { type BaseMessage, isBaseMessage } from "@pawl/messages";
import type { Backend } from "../backend/backend.ts";
import { findThread } from "../backend/program-threads.ts";
import { addressOf, currentState } from "../backend/thread-state.ts";
import { RequestError } from "../protocol/errors.ts";
import { outputOf } from "../runs/follow.ts";
import { assistantOf } from "../runs/start.ts";
import type { RunRecord } from "../tables/runs.ts";

/** What a chat front end is shown of a thread. */
export interface Conversation {
  messages: BaseMessage[];
  /** The graph's other output keys. */
  state: Record<string, unknown>;
  interrupts: Interrupt[];
  /** Whether it waits for a time or a signal. */
  isWaiting?: boolean;
}

/** Reads a graph's output as a conversation. */
export function toConversation(output: unknown): Conversation {
  const { messages, [INTERRUPT]: interrupts = [], [WAITING]: waiting, ...state } = fieldsOf(output);
  return {
    messages: Array.isArray(messages) ? messages.filter(isBaseMessage) : [],
    state,
    interrupts: interrupts as Interrupt[],
    isWaiting: waiting !== undefined,
  };
}

/**
 * A subgraph's messages if they extend its caller's, which gets them only when the subgraph ends. Otherwise the
 * caller's.
 */
export function continuedBy(messages: BaseMessage[], subgraphState: unknown): BaseMessage[] {
  const inner = toConversation(subgraphState).messages;
  const place = inner.findLastIndex(({ id }) => id !== undefined && id === messages.at(-1)?.id);
  return place === -1 ? messages : [...messages, ...inner.slice(place + 1)];
}

function withSubgraphs(messages: BaseMessage[], { tasks }: StateSnapshot): BaseMessage[] {
  return tasks.reduce(
    (all, { state }) => (state && "values" in state ? withSubgraphs(continuedBy(all, state.values), state) : all),
    messages,
  );
}

/** The conversation at a checkpoint, by default the latest, with what paused subgraphs have added. */
export async function conversationAt(
  backend: Backend,
  thread: Pick<RunRecord, "threadId" | "graphId">,
  checkpointId?: string,
): Promise<Conversation> {
  const conversation = toConversation(await outputOf(backend, thread, checkpointId));
  if (conversation.interrupts.length === 0 && !conversation.isWaiting) return conversation;
  const address = addressOf(backend, thread.threadId, thread.graphId, { checkpoint_id: checkpointId });
  return { ...conversation, messages: withSubgraphs(conversation.messages, await readState(address, true)) };
}

/** A thread, with the graph that a front end talks to. */
export interface ChatThread extends Pick<RunRecord, "threadId" | "graphId"> {
  snapshot: StateSnapshot;
}

/** Undefined for a thread that does not exist yet, and for one that belongs to someone else. */
export async function findChatThread(
  backend: Backend,
  assistantId: string,
  threadId: string,
  owner: string | undefined,
): Promise<ChatThread | undefined> {
  const { graphId } = await assistantOf(backend, assistantId, owner);
  const { root } = addressOf(backend, threadId, graphId);
  if (root !== undefined && root.entrypoint === undefined && !root.inputFields.has("messages")) {
    const message = `The graph ${JSON.stringify(graphId)} takes no messages as input, so a chat front end cannot talk to it.`;
    throw new RequestError(422, "INVALID_REQUEST", message);
  }
  if ((await findThread(backend, threadId, owner)) === undefined) return undefined;
  return { threadId, graphId, snapshot: await currentState(backend, threadId, graphId) };
}

/** The id of the last message in a run's input. */
export function inputMessageId({ request }: RunRecord): string | undefined {
  return stringOf(fieldsOf([fieldsOf(request.input).messages].flat().at(-1)).id);
}
