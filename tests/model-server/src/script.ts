/** The wire formats that the server speaks. */
export type Api = "chat" | "responses" | "anthropic" | "gemini" | "bedrock" | "ollama";

/** A request body. Tests read into it freely. */
// biome-ignore lint/suspicious/noExplicitAny: the shape differs by wire format, and tests assert on it
export type Json = any;

/** A request as the server received it. */
export interface RecordedRequest {
  api: Api;
  model: string;
  streamed: boolean;
  body: Json;
  headers: Record<string, string | string[] | undefined>;
  /** The names of the tools on offer. */
  tools: string[];
  /** Whether the reply's text has to be JSON. */
  hasFormat: boolean;
  /** Why the server answered 400, when it did. It starts with the name of the rule. */
  refusal?: string;
  /** The id of the reply that the server gave, where the format has one. */
  replyId?: string;
  /** Settles when the connection is done with, answered or dropped. */
  closed: Promise<void>;
}

/** What the server answers to one request, in whichever format was asked for. */
export interface ScriptedResponse {
  text?: string;
  /** Its signature or encrypted content starts with `REASONING_SEAL`. OpenAI's chat completions have no reasoning. */
  reasoning?: string;
  /** A string `args` goes on the wire as it is, so it may be malformed. */
  toolCalls?: { name: string; args: object | string; id?: string }[];
  /** The query of a search that the provider ran itself. Only the Responses and Anthropic formats have one. */
  webSearch?: string;
  /** The reply stopped at the token limit. */
  cutOff?: boolean;
  /** How the reply stops, in the provider's own word: see `endings` in `ENDPOINTS`. */
  finish?: string;
  /** Answer with this HTTP error instead. */
  status?: number;
  headers?: Record<string, string>;
  /** The message of the error that `status` or `streamError` asks for. */
  errorMessage?: string;
  /** Answer 200 and report this status inside the stream, before any token. Without a stream it is an HTTP error. */
  streamError?: number;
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
  /** The body of the request that it answers. */
  request: Json;
  toolCalls: { id: string; name: string; args: string }[];
}

export const REASONING_SEAL = "sealed-reasoning";
export const USAGE = { input: 11, output: 7 };
