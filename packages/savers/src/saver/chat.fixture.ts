import { type Checkpointer, START, StateGraph } from "@pawl/graph";
import { AIMessage, HumanMessage, MessagesAnnotation } from "@pawl/messages";
import { digest } from "../sql-saver/tables.ts";

/** The characters in each message of a chat. */
export const MESSAGE_LENGTH = 1000;

/** Text that neither repeats nor compresses well. */
export const textOf = (seed: string): string =>
  Array.from({ length: 46 }, (_, part) => digest(`${seed} ${part}`))
    .join("")
    .slice(0, MESSAGE_LENGTH);

/** The config of a thread. */
export const on = (threadId: string): { configurable: { thread_id: string } } => ({
  configurable: { thread_id: threadId },
});

type Chat = typeof MessagesAnnotation.State;

const reply = ({ messages }: Chat): AIMessage => new AIMessage(textOf(`reply ${messages.length}`));

const appending = (state: Chat): Partial<Chat> => ({ messages: [reply(state)] });

const graphOf = (node: (state: Chat) => Partial<Chat> | Promise<Partial<Chat>>, checkpointer?: Checkpointer) =>
  new StateGraph(MessagesAnnotation).addNode("reply", node).addEdge(START, "reply").compile({ checkpointer });

const child = graphOf(appending);

/** Ways in which a node adds a reply. */
export const REPLIES = {
  appending,
  "returning the whole list": (state: Chat) => ({ messages: [...state.messages, reply(state)] }),
  "calling a subgraph": (state: Chat) => child.invoke(state),
};

/** Takes turns in a chat, and gives the last state. */
export async function chat(
  saver: Checkpointer,
  threadId: string,
  turns: number,
  style: keyof typeof REPLIES = "appending",
): Promise<Chat> {
  const graph = graphOf(REPLIES[style], saver);
  let state: Chat = { messages: [] };
  for (let turn = 0; turn < turns; turn++) {
    state = await graph.invoke({ messages: [new HumanMessage(textOf(`question ${turn}`))] }, on(threadId));
  }
  return state;
}
