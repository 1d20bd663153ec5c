import { EventSourceParserStream } from "eventsource-parser/stream";
import { describeRefusal } from "../forms/refusals.ts";

/** A request that the server refused. */
export class RefusedError extends Error {
  readonly status: number;
  readonly code: string | undefined;

  constructor(status: number, message: string, code?: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** Whether an error is a refusal with some HTTP status. */
export const isRefusal = (error: unknown, status: number): boolean =>
  error instanceof RefusedError && error.status === status;

/** Asks the person for another API key. Gives undefined if they decline. */
export type AskForKey = () => Promise<string | undefined>;

function unreachable(cause: unknown): never {
  throw new Error("The server cannot be reached. Check that it is running.", { cause });
}

/** Talks to the server that served the page, wherever it is mounted. */
export class Client {
  readonly #base = location.pathname.replace(/\/?$/, "/");
  readonly #askForKey: AskForKey | undefined;
  #key: string | undefined;
  #asking: Promise<void> | undefined;

  /** With `askForKey`, a request that is refused for its key waits for another, and is then sent again. */
  constructor(key: string | undefined, askForKey?: AskForKey) {
    this.#key = key;
    this.#askForKey = askForKey;
  }

  async #renewKey(): Promise<void> {
    this.#asking ??= this.#askForKey?.().then((key) => {
      this.#key = key ?? this.#key;
      this.#asking = undefined;
    });
    await this.#asking;
  }

  async #fetch(path: string, init: RequestInit & { headers?: Record<string, string> }): Promise<Response> {
    const key = this.#key;
    const headers = new Headers({ ...init.headers, ...(key && { "x-api-key": key }) });
    const response = await fetch(location.origin + this.#base + path, { ...init, headers }).catch(unreachable);
    if (response.ok) return response;
    const { message = `The server answered ${response.status}.`, code } = await response.json().catch(() => ({}));
    if (response.status !== 401) throw new RefusedError(response.status, describeRefusal(String(message)), code);
    if (key === this.#key) await this.#renewKey();
    if (key !== this.#key) return this.#fetch(path, init);
    throw new RefusedError(401, "The server did not accept the API key.", code);
  }

  /** Sends JSON, and parses the reply if there is one. */
  async send<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
    const json = body !== undefined && { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
    const text = await (await this.#fetch(path, { method, ...json })).text().catch(unreachable);
    return text === "" ? (undefined as Reply) : JSON.parse(text);
  }

  /** A reply as it is, to be saved. */
  async file(path: string): Promise<Blob> {
    return (await this.#fetch(path, {})).blob();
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
