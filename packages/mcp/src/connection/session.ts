import type { Client, Tool as ToolDefinition } from "@modelcontextprotocol/client";
import { now, waitAtMost } from "@pawl/base";
import type { Sdk } from "../sdk.ts";
import { withResolvers } from "../with-resolvers.ts";
import { failureOf } from "./failure.ts";
import { QuestionRouter } from "./question-router.ts";
import type { McpServer } from "./server-options.ts";
import { transportTo } from "./transport.ts";

const MAX_LIST_PAGES = 1000;
/** The SDK gives a child 2 s after closing its input, and 2 s more after SIGTERM, before it kills it. */
const EXIT_WAIT_MS = 5000;
/** How long a server gets to answer a ping, a subscription or a request to end the session. */
const CONTROL_TIMEOUT_MS = 2000;

/** `legacy` opens with the 2025 handshake. `auto` first asks which versions the server speaks. */
export type Handshake = "legacy" | "auto";

/** Thrown in place of sending a request whose session was retired while it waited, so that the next session gets it. */
export class SessionRetired extends Error {}

/** One child process or HTTP session, from its start until it ends or is lost. */
export class Session {
  readonly client: Client;
  /** Settles with the handshake. */
  readonly ready: Promise<void>;
  /** Only where a server may send questions of its own accord, which is before 2026-07-28. */
  router: QuestionRouter | undefined;
  readonly #sdk: Sdk;
  readonly #timeout: number | undefined;
  readonly #transport: ReturnType<typeof transportTo>;
  readonly #ended = withResolvers<void>();
  readonly #onClosed: () => void;
  #listing: { at: number; tools: Promise<ToolDefinition[]> } | undefined;
  #subscribed = false;
  #requests = 0;
  #retired = false;
  #alive = true;
  #closing: Promise<void> | undefined;

  constructor(sdk: Sdk, server: McpServer, mode: Handshake, onClosed: () => void) {
    this.#sdk = sdk;
    this.#timeout = server.timeout;
    this.#onClosed = onClosed;
    this.#transport = transportTo(sdk, server);
    const capabilities = server.elicitation ? { elicitation: { form: {}, url: {} } } : {};
    const options = { capabilities, listMaxPages: MAX_LIST_PAGES, versionNegotiation: { mode } };
    const client = new sdk.Client({ name: "pawl", version: "1" }, options);
    this.client = client;
    client.onclose = () => {
      this.#alive = false;
      this.#ended.resolve();
    };
    client.setNotificationHandler("notifications/tools/list_changed", () => {
      this.#listing = undefined;
    });
    const router = server.elicitation ? new QuestionRouter() : undefined;
    if (router) {
      client.setRequestHandler("elicitation/create", ({ params }, { mcpReq }) => router.route(params, mcpReq.signal));
    }
    this.ready = client.connect(this.#transport, { timeout: server.timeout }).then(() => {
      if (!this.#isModern) this.router = router;
    });
  }

  get #isModern(): boolean {
    return this.client.getProtocolEra() === "modern";
  }

  /** Whether new requests may use it. */
  get usable(): boolean {
    return this.#alive && !this.#retired;
  }

  /** Whether the server has given it an id, which the server may forget. */
  get hasId(): boolean {
    return this.#transport.sessionId !== undefined;
  }

  /** Runs a request, and keeps the session open for it. */
  async use<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#requests++;
    try {
      return await work();
    } finally {
      this.#requests--;
      if (this.#retired) this.retire();
    }
  }

  /** Takes no new requests, and closes once those under way have ended. */
  retire(): void {
    this.#retired = true;
    if (this.#requests === 0) void this.close();
  }

  /** Pings the server, which also ensures that its earlier messages have arrived. Retires a broken session. */
  async check(): Promise<void> {
    const options = { timeout: CONTROL_TIMEOUT_MS };
    try {
      await (this.#isModern ? this.client.discover(options) : this.client.ping(options));
    } catch (error) {
      const failure = failureOf(this.#sdk, error);
      if (failure === "lost" || failure === "unknown session") this.retire();
    }
  }

  /** The server's tools. They are listed again once it announces a change, or the list is older than `maxAgeMs`. */
  tools(maxAgeMs: number): Promise<ToolDefinition[]> {
    if (this.#listing !== undefined && now() - this.#listing.at < maxAgeMs) return this.#listing.tools;
    const listing = { at: now(), tools: this.#listTools() };
    this.#listing = listing;
    listing.tools.catch(() => {
      if (this.#listing === listing) this.#listing = undefined;
    });
    return listing.tools;
  }

  async #listTools(): Promise<ToolDefinition[]> {
    const offered = this.client.getServerCapabilities()?.tools;
    if (!offered) return [];
    if (offered.listChanged && this.#isModern && !this.#subscribed) await this.#subscribe();
    const { tools } = await this.client.listTools(undefined, { timeout: this.#timeout, cacheMode: "bypass" });
    // A list that changes between pages can name a tool twice.
    return [...new Map(tools.map((definition) => [definition.name, definition])).values()];
  }

  /** From 2026-07-28 a server announces changes only to subscribers. */
  async #subscribe(): Promise<void> {
    this.#subscribed = true;
    try {
      const { closed } = await this.client.listen({ toolsListChanged: true }, { timeout: CONTROL_TIMEOUT_MS });
      void closed.then(() => {
        this.#subscribed = false;
        this.#listing = undefined;
      });
    } catch {
      // The tool list is still refreshed when it expires, and the subscription is retried then.
      this.#subscribed = false;
    }
  }

  /** Ends the session, and waits for its processes to be gone. */
  close(): Promise<void> {
    this.#closing ??= this.#end().finally(this.#onClosed);
    return this.#closing;
  }

  async #end(): Promise<void> {
    const wasAlive = this.#alive;
    this.#alive = false;
    // Ignore a failure: a server that cannot be reached has no session left to free.
    if (wasAlive) await waitAtMost(CONTROL_TIMEOUT_MS, this.#transport.terminateSession?.()).catch(() => undefined);
    // Until the version is settled the client does not hold the transport, and hears nothing of its end.
    const attached = this.client.transport !== undefined;
    await (attached ? this.client : this.#transport).close();
    await waitAtMost(EXIT_WAIT_MS, attached ? this.#ended.promise : this.ready).catch(() => undefined);
  }
}
