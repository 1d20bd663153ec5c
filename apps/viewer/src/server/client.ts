import { EventSourceParserStream } from "eventsource-parser/stream";

/** A request that the server refused. */
export class RefusedError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Whether an error is a refusal with some HTTP status. */
export const isRefusal = (error: unknown, status: number): boolean =>
  error instanceof RefusedError && error.status === status;

/** Talks to the server that served the page, wherever it is mounted. */
export class Client {
  readonly #base = location.pathname.replace(/\/?$/, "/");
  readonly #key: string | undefined;

  constructor(key: string | undefined) {
    this.#key = key;
  }

  async #fetch(path: string, init: RequestInit & { headers?: Record<string, string> }): Promise<Response> {
    const headers = new Headers({ ...init.headers, ...(this.#key && { "x-api-key": this.#key }) });
    const response = await fetch(location.origin + this.#base + path, { ...init, headers }).catch((cause: unknown) => {
      throw new Error("The server cannot be reached. Check that it is running.", { cause });
    });
    if (response.ok) return response;
    const body = await response.json().catch(() => ({}));
    throw new RefusedError(response.status, body.message ?? `The server answered ${response.status}.`);
  }

  /** Sends JSON, and parses the reply if there is one. */
  async send<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
    const json = body !== undefined && { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
    const text = await (await this.#fetch(path, { method, ...json })).text();
    return text === "" ? (undefined as Reply) : JSON.parse(text);
  }

  /** A stream's server-sent events, from its first. */
  async *events(path: string, signal: AbortSignal): AsyncGenerator<{ event?: string; data: string }> {
    const { body } = await this.#fetch(path, { signal, headers: { "last-event-id": "-1" } });
    const reader = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
    // Safari's streams are not async iterable.
    for (let next = await reader?.read(); next?.done === false; next = await reader?.read()) yield next.value;
  }
}

/** The path of a thread's routes. */
export const threadPath = (threadId: string): string => `threads/${encodeURIComponent(threadId)}`;
