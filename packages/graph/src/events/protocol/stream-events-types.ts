import type { Loose } from "@pawl/base";
import type { ProtocolEvent } from "../../node/stream-transformer.ts";

/** Pieces that can be read as they come, or awaited for the whole. */
export type Streamed<Piece, Whole> = AsyncIterable<Piece> & PromiseLike<Whole>;

/** `Streamed`, with `full` for all that has come so far after each piece. */
export type Growing<Piece, Whole> = Streamed<Piece, Whole> & { readonly full: AsyncIterable<Whole> };

type ToolCall = { type: "tool_call"; id?: string; name: string; args: Loose };
type Usage = { input_tokens: number; output_tokens: number; total_tokens: number } & Loose;

/** One message as it is written. Iterating gives its raw events, and awaiting gives the message. */
export interface ChatModelStream<Message = Loose> extends Streamed<Loose, Message> {
  readonly namespace: string[];
  readonly node: string | undefined;
  readonly text: Growing<string, string>;
  readonly reasoning: Growing<string, string>;
  readonly toolCalls: Growing<ToolCall, ToolCall[]>;
  readonly usage: Streamed<Usage, Usage | undefined>;
  readonly output: Promise<Message>;
}

/** The start or end of the run, of a child graph, or of a node that has messages or tool calls. */
export interface LifecycleEntry {
  readonly namespace: string[];
  readonly timestamp: number;
  readonly event: "running" | "started" | "completed" | "failed" | "interrupted";
  readonly graph_name: string;
  readonly cause?: { type: "toolCall"; tool_call_id: string };
  readonly error?: string;
}

/** An interrupt at which a run has paused. */
export interface InterruptPayload<Payload = unknown> {
  readonly interruptId: string;
  readonly payload: Payload;
}

type MessageOf<State> = State extends { messages: (infer Message)[] } ? Message : Loose;

/** A run of `streamEvents` version 3. It and each of its views can be read any number of times, from the start. */
export interface GraphRunStream<State = Loose, Extensions = Loose> extends AsyncIterable<ProtocolEvent> {
  /** The namespace whose events these are. Empty for the run itself. */
  readonly path: string[];
  /** The state after each step. Awaiting it gives `output`. */
  readonly values: Streamed<State, State>;
  /** The last state, with `__interrupt__` if the run has paused. Rejects if it fails. */
  readonly output: Promise<State>;
  /** The messages of this graph's own nodes. */
  readonly messages: AsyncIterable<ChatModelStream<MessageOf<State>>>;
  messagesFrom(node: string): AsyncIterable<ChatModelStream<MessageOf<State>>>;
  /** The namespaces directly within this one, as they start. */
  readonly subgraphs: AsyncIterable<SubgraphRunStream>;
  readonly lifecycle: AsyncIterable<LifecycleEntry>;
  /** What the transformers' `init` gave. */
  readonly extensions: Extensions;
  readonly interrupted: boolean;
  readonly interrupts: readonly InterruptPayload[];
  /** Stops the whole run. */
  abort(reason?: unknown): void;
  readonly signal: AbortSignal;
}

/** The part of a run that lies within one namespace. */
export interface SubgraphRunStream<State = Loose> extends GraphRunStream<State> {
  /** The node that it belongs to. */
  readonly name: string;
}

/** An event of `streamEvents` version 2. */
export interface StreamEvent {
  /** `on_TYPE_start`, `on_TYPE_stream` or `on_TYPE_end`, `on_tool_error`, or `on_custom_event`. */
  event: string;
  name: string;
  run_id: string;
  tags?: string[];
  metadata: Loose;
  /** `input`, `chunk`, `output` or `error`. A custom event has its own data here. */
  data: Loose[string];
}

/** Which events `streamEvents` version 2 yields. A type is `chain`, `chat_model`, `llm`, `tool`, `retriever` or the like. */
export interface StreamEventFilters {
  includeNames?: readonly string[] | undefined;
  includeTypes?: readonly string[] | undefined;
  includeTags?: readonly string[] | undefined;
  excludeNames?: readonly string[] | undefined;
  excludeTypes?: readonly string[] | undefined;
  excludeTags?: readonly string[] | undefined;
}
