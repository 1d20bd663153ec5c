import type { Client, Transport } from "@modelcontextprotocol/client";
import { importPeer, waitAtMost } from "@pawl/base";
import type { McpServer } from "./server-options.ts";

const SDK = "@modelcontextprotocol/client";
const MAX_LIST_PAGES = 1000;
/** The SDK gives a child 2 s after closing its input, and 2 s more after SIGTERM, before it kills it. */
const EXIT_WAIT_MS = 5000;
/** How long an HTTP server gets to answer a ping or a goodbye. */
const COURTESY_MS = 2000;

type Sdk = typeof import("@modelcontextprotocol/client") & typeof import("@modelcontextprotocol/client/stdio");

/** The official client library. */
export function loadSdk(): Promise<Sdk> {
  return importPeer(SDK, "pawl/mcp", async () => ({
    ...(await import("@modelcontextprotocol/client")),
    ...(await import("@modelcontextprotocol/client/stdio")),
  }));
}

function transportTo(sdk: Sdk, server: McpServer): Transport & { terminateSession?(): Promise<void> } {
  if ("url" in server) {
    const { url, headers, fetch } = server;
    return new sdk.StreamableHTTPClientTransport(new URL(url), { requestInit: { headers }, fetch });
  }
  const { command, args, env, cwd, stderr } = server;
  return new sdk.StdioClientTransport({ command, args, env, cwd, stderr });
}

/** One child process or HTTP session, from its start until it ends or is lost. */
export class Session {
  readonly client: Client;
  /** Settles with the handshake. */
  readonly ready: Promise<void>;
  readonly #transport: ReturnType<typeof transportTo>;
  readonly #ended: Promise<void>;
  #probe: Promise<void> | undefined;
  alive = true;

  constructor(sdk: Sdk, server: McpServer) {
    this.client = new sdk.Client({ name: "pawl", version: "1" }, { listMaxPages: MAX_LIST_PAGES });
    this.#transport = transportTo(sdk, server);
    this.#ended = new Promise((resolve) => {
      this.client.onclose = () => {
        this.alive = false;
        resolve();
      };
    });
    this.ready = this.client.connect(this.#transport, { timeout: server.timeout }).then(() => {
      // HTTP has no exit to observe: without a probe, calls to a dead server would wait out their timeout.
      if ("url" in server) this.client.onerror = () => this.#startProbe();
    });
  }

  #startProbe(): void {
    this.#probe ??= this.client
      .ping({ timeout: COURTESY_MS })
      .then(undefined, (error: { code?: unknown }) => {
        // A protocol error, whose code is a number, is an answer, and a slow server is not a dead one.
        const there = typeof error.code === "number" || error.code === "REQUEST_TIMEOUT";
        return there ? undefined : this.client.close();
      })
      .then(() => {
        this.#probe = undefined;
      });
  }

  /** Whether the session has outlived the error that a call just met. */
  async survived(): Promise<boolean> {
    await this.#probe;
    return this.alive;
  }

  /** Ends the session, and waits for its process to be gone. */
  async close(): Promise<void> {
    // A server that cannot be told has no session left to free.
    if (this.alive) await waitAtMost(COURTESY_MS, this.#transport.terminateSession?.()).catch(() => undefined);
    this.alive = false;
    await this.client.close();
    await waitAtMost(EXIT_WAIT_MS, this.#ended);
  }
}
