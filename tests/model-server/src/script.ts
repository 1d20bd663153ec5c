/** The wire formats that the server speaks. */
export type Api = "chat" | "responses" | "anthropic";

/** A request body. Tests read into it freely. */
// biome-ignore lint/suspicious/noExplicitAny: the shape differs by wire format, and tests assert on it
export type Json = any;

/** A request as the server received it. */
export interface RecordedRequest {
  api: Api;
  body: Json;
  headers: Record<string, string | string[] | undefined>;
  /** Why the server answered 400, when it did. */
  refusal?: string;
  /** Settles when the connection is done with, answered or dropped. */
  closed: Promise<void>;
}

/** What the server answers to one request, in whichever format was asked for. */
export interface ScriptedResponse {
  text?: string;
  /** Sent with the signature or encrypted content `REASONING_SEAL`. The chat format has no reasoning. */
  reasoning?: string;
  /** A string `args` goes on the wire as it is, so it may be malformed. */
  toolCalls?: { name: string; args: object | string; id?: string }[];
  /** The query of a search that the provider ran itself. The chat format has none. */
  webSearch?: string;
  /** The reply stopped at the token limit. */
  cutOff?: boolean;
  /** The reason with which the reply stops, in the provider's own word. For the Responses API, why it is incomplete. */
  finish?: string;
  /** Answer with this HTTP error instead. */
  status?: number;
  headers?: Record<string, string>;
  /** What a stream does in place of its closing events: report an error, end, or stay open. */
  breakStream?: "error" | "end" | "hang";
}

/** Responses in order, or a function that is asked for each. A string is a text reply. */
export type Script =
  | readonly (ScriptedResponse | string)[]
  | ((request: RecordedRequest) => ScriptedResponse | string | Promise<ScriptedResponse | string>);

/** A response with every id given and every argument list as text. */
export interface Turn extends Omit<ScriptedResponse, "toolCalls"> {
  serial: number;
  model: string;
  toolCalls: { id: string; name: string; args: string }[];
}

/** One wire format. */
export interface WireFormat {
  /** Why the provider would refuse this body, if it would. */
  refusal(body: Json): string | undefined;
  whole(turn: Turn): Json;
  events(turn: Turn): { content: Json[]; closing: Json[]; error: Json };
}

export const REASONING_SEAL = "sealed-reasoning";
export const USAGE = { input: 11, output: 7 };

/** Cuts text into the pieces that a stream sends. */
export function pieces(text = ""): string[] {
  return text.match(/.{1,5}/gsu) ?? [];
}

/** Names the first call without a result, or result without a call. */
export function unpaired(calls: string[], results: string[]): string | undefined {
  const unanswered = calls.find((id) => !results.includes(id));
  if (unanswered !== undefined) return `tool call ${unanswered} has no result`;
  const orphan = results.find((id) => !calls.includes(id));
  if (orphan !== undefined) return `tool result ${orphan} has no call`;
  return calls.length === results.length ? undefined : "a tool call has several results";
}

/** Names the first content block whose type is not allowed. */
export function unknownBlock(content: Json, allowed: string[]): string | undefined {
  const block = Array.isArray(content) ? content.find((each) => !allowed.includes(each.type)) : undefined;
  return block && `unknown content block ${block.type}`;
}
