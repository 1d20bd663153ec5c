import type { Loose } from "@pawl/base";
import { type ChatModelStream, type Growing, StreamChannel, type StreamTransformer } from "@pawl/graph";
import { AIMessage, type ContentBlock } from "@pawl/messages";

type Events = StreamChannel<Loose>;

/** What `pick` finds in a message's events, piece by piece, or joined by `add`. */
function growing<Piece, Whole>(
  events: Events,
  pick: (event: Loose) => Piece | undefined,
  empty: Whole,
  add: (whole: Whole, piece: Piece) => Whole,
): Growing<Piece, Whole> {
  async function* pieces(): AsyncGenerator<Piece> {
    for await (const event of events) {
      const piece = pick(event);
      if (piece !== undefined) yield piece;
    }
  }
  async function* wholes(): AsyncGenerator<Whole> {
    let whole = empty;
    for await (const piece of pieces()) {
      whole = add(whole, piece);
      yield whole;
    }
  }
  async function last(): Promise<Whole> {
    let latest = empty;
    for await (const whole of wholes()) latest = whole;
    return latest;
  }
  return {
    [Symbol.asyncIterator]: pieces,
    full: { [Symbol.asyncIterator]: wholes },
    // biome-ignore lint/suspicious/noThenProperty: awaiting gives the whole.
    then: (resolve, reject) => last().then(resolve, reject),
  };
}

const prose = (events: Events, kind: "text" | "reasoning"): Growing<string, string> =>
  growing(
    events,
    ({ delta }) => (delta?.type === `${kind}-delta` ? (delta[kind] as string) : undefined),
    "",
    (whole, piece) => whole + piece,
  );

const finishedBlock = ({ event, content }: Loose): Loose | undefined =>
  event === "content-block-finish" ? content : undefined;

async function assemble(events: Events): Promise<AIMessage> {
  const blocks: Loose[] = [];
  let finish: Loose = {};
  for await (const event of events) {
    if (finishedBlock(event)) blocks[event.index] = event.content;
    if (event.event === "message-finish") finish = event;
  }
  return new AIMessage({
    id: events.get(0).id,
    contentBlocks: blocks.filter(({ type }) => type !== "invalid_tool_call") as ContentBlock[],
    invalid_tool_calls: blocks.filter(({ type }) => type === "invalid_tool_call"),
    usage_metadata: finish.usage,
    response_metadata: { ...finish.responseMetadata, output_version: "v1" },
  });
}

function messageStream(events: Events, namespace: string[], node: string | undefined): ChatModelStream<AIMessage> {
  const callIn = (event: Loose): never =>
    (finishedBlock(event)?.type === "tool_call" ? event.content : undefined) as never;
  return {
    namespace,
    node,
    text: prose(events, "text"),
    reasoning: prose(events, "reasoning"),
    toolCalls: growing(events, callIn, [] as never[], (calls, call) => [...calls, call]),
    usage: growing(
      events,
      ({ usage }) => usage,
      undefined,
      (_earlier, usage) => usage,
    ),
    get output() {
      return assemble(events);
    },
    [Symbol.asyncIterator]: () => events.iterate(),
    // biome-ignore lint/suspicious/noThenProperty: awaiting gives the message.
    then: (resolve, reject) => assemble(events).then(resolve, reject),
  };
}

/** Whether a namespace is `path`, or lies within it. */
export const isWithin = (namespace: readonly string[], path: readonly string[]): boolean =>
  path.every((segment, index) => namespace[index] === segment);

/** A transformer that gives a stream for each message of the graph at `path`, or of its node `onlyNode`. */
export function createMessagesTransformer(
  path: readonly string[],
  onlyNode?: string,
): StreamTransformer<{ messages: AsyncIterable<ChatModelStream<AIMessage>> }> {
  const messages = StreamChannel.local<ChatModelStream<AIMessage>>();
  const open = new Map<unknown, Events>();
  return {
    init: () => ({ messages: messages.toAsyncIterable() }),
    process({ method, params: { namespace, node, data } }) {
      if (method !== "messages" || namespace.length !== path.length + 1 || !isWithin(namespace, path)) return true;
      if (onlyNode !== undefined && node !== onlyNode) return true;
      if (data.event === "message-start" && data.role !== "tool") {
        const events: Events = StreamChannel.local();
        open.set(data.run_id, events);
        messages.push(messageStream(events, namespace, node));
      }
      const events = open.get(data.run_id);
      events?.push(data);
      // A partial reply must not be treated as complete.
      if (data.event === "error") events?.fail(new Error(data.message));
      if (data.event === "message-finish") events?.close();
      if (events?.done) open.delete(data.run_id);
      return true;
    },
    finalize() {
      for (const events of open.values()) events.close();
      messages.close();
    },
    fail(error) {
      for (const events of open.values()) events.fail(error);
      messages.fail(error);
    },
  };
}
