import type { Api, Json, Turn } from "../script.ts";

/** How a stream's events become bytes. */
export interface Framing {
  contentType: string;
  encode(event: Json): string | Uint8Array;
}

/** One wire format: how to read a request, and how to write a reply. */
export interface WireFormat {
  api: Api;
  framing: Framing;
  toolNames(body: Json): string[];
  hasFormat(body: Json): boolean;
  /** The id that the provider gives a reply, if it gives one. */
  replyId(serial: number): string | undefined;
  whole(turn: Turn): Json;
  /** The events before the first token, those that carry tokens, and those after the last. */
  events(turn: Turn): { opening: Json[]; content: Json[]; closing: Json[] };
  /** The event that reports a failure with this status inside a stream. */
  errorEvent(status: number, message: string): Json;
  /** The body of an HTTP error. */
  errorBody(status: number, message: string): Json;
  /** The headers of a response with this status. */
  headers?(status: number, serial: number): Record<string, string>;
}

export const serverSentEvents: Framing = {
  contentType: "text/event-stream",
  encode(event) {
    const name = event.type ? `event: ${event.type}\n` : "";
    return `${name}data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`;
  },
};

/** Cuts text into the pieces that a stream sends. */
export function pieces(text = ""): string[] {
  return text.match(/.{1,5}/gsu) ?? [];
}

/** A format that sends arguments as an object cannot hold malformed JSON, so arguments that were cut off arrive empty. */
export function argsObject(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}
