import type { Loose } from "@pawl/base";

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
