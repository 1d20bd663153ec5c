import { McpAuthorizationError, McpConnectionError } from "../errors.ts";
import type { Sdk } from "../sdk.ts";
import { failureOf } from "./failure.ts";
import type { McpServer } from "./server-options.ts";
import { type Handshake, Session, SessionRetired } from "./session.ts";

/** Something to ask of a server. */
export interface ServerRequest<Result> {
  /** Names it in an error, as in "a call to echo". */
  what: string;
  /** Whether it may change something on the server. */
  hasEffects?: boolean;
  signal?: AbortSignal | undefined;
  send(session: Session): Promise<Result>;
  /** Makes the error for a request that failed on a sound connection. */
  failed(message: string, cause: unknown): Error;
}

/**
 * The handshake to try first, and its fallback. The SDK probes a stdio server's versions by starting a second copy of
 * it, so the probe comes first only for HTTP servers and those with elicitation.
 */
const handshakesFor = (server: McpServer): [Handshake, Handshake] =>
  "url" in server || server.elicitation ? ["auto", "legacy"] : ["legacy", "auto"];

/** The connection to one server. After a session is lost, the next request opens another. */
export class ServerLink {
  readonly name: string;
  readonly server: McpServer;
  readonly sdk: Sdk;
  /** All sessions, including retired ones that still have requests under way. */
  readonly #sessions = new Set<Session>();
  #current: Session | undefined;
  #opening: Promise<Session> | undefined;
  #closing: Promise<unknown> | undefined;

  constructor(sdk: Sdk, name: string, server: McpServer) {
    this.sdk = sdk;
    this.name = name;
    this.server = server;
  }

  #checkOpen(): void {
    if (this.#closing) throw new McpConnectionError(this.name, "has been closed. Call close() only after the last run");
  }

  async #shakeHands(handshake: Handshake): Promise<Session> {
    this.#checkOpen();
    const session: Session = new Session(this.sdk, this.server, handshake, () => this.#sessions.delete(session));
    this.#sessions.add(session);
    try {
      await session.ready;
      return session;
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  #mayBeOtherVersion(error: unknown): boolean {
    const { ProtocolError, SdkError, SdkErrorCode } = this.sdk;
    if (error instanceof SdkError) return error.code === SdkErrorCode.EraNegotiationFailed;
    return error instanceof ProtocolError && !("url" in this.server);
  }

  async #open(): Promise<Session> {
    const [first, second] = handshakesFor(this.server);
    try {
      const session = await this.#shakeHands(first).catch(
        (error: unknown): Promise<Session> =>
          this.#mayBeOtherVersion(error) ? this.#shakeHands(second) : Promise.reject(error),
      );
      this.#current = session;
      return session;
    } catch (cause) {
      this.#checkOpen();
      if (failureOf(this.sdk, cause) === "unauthorized") throw new McpAuthorizationError(this.name, cause);
      const check = "url" in this.server ? "url and headers" : "command and its log";
      throw new McpConnectionError(this.name, `could not be reached. Check its ${check}`, cause);
    } finally {
      this.#opening = undefined;
    }
  }

  async #connected(): Promise<Session> {
    this.#checkOpen();
    if (this.#current?.usable) return this.#current;
    this.#current?.retire();
    this.#opening ??= this.#open();
    return await this.#opening;
  }

  /** Sends a request. It is sent a second time only if the server no longer knew the session, and so never ran it. */
  async request<Result>(request: ServerRequest<Result>, mayRenew = true): Promise<Result> {
    const { what, hasEffects, signal, failed } = request;
    const session = await this.#connected();
    const { hasId } = session;
    try {
      return await session.use(() => request.send(session));
    } catch (cause) {
      signal?.throwIfAborted();
      if (cause instanceof SessionRetired) return await this.request(request, mayRenew);
      const failure = failureOf(this.sdk, cause);
      if (failure === "failed") throw failed((cause as Error).message, cause);
      if (failure === "unauthorized") throw new McpAuthorizationError(this.name, cause);
      if (failure === "rate limited") {
        throw failed(`The server has had too many requests (HTTP 429), so ${what} did not run. Try later.`, cause);
      }
      if (failure === "unknown session") {
        session.retire();
        if (hasId && mayRenew) return await this.request(request, false);
        throw new McpConnectionError(this.name, `refused ${what}, which did not run`, cause);
      }
      if (session.usable) await session.check();
      const effect = hasEffects ? ", which may have had an effect" : "";
      throw new McpConnectionError(this.name, `went away during ${what}${effect}`, cause);
    }
  }

  async close(): Promise<void> {
    this.#closing ??= Promise.all([...this.#sessions].map((session) => session.close()));
    await this.#closing;
  }
}
