import type { StreamableHTTPClientTransport, Transport } from "@modelcontextprotocol/client";
import type { Sdk } from "../sdk.ts";
import { descendantsOf, endProcesses } from "./process-tree.ts";
import type { McpHttpServer, McpServer } from "./server-options.ts";

/** The `data` of the error that stands in for a response whose stream broke. */
export const STREAM_LOST = "pawl:stream-lost";

/** The SDK would let a request whose stream has ended for good wait out its timeout. This fails that request alone. */
function failOnLostStreams(sdk: Sdk, transport: StreamableHTTPClientTransport): void {
  const send = transport.send.bind(transport);
  transport.send = (message, options) => {
    if (!sdk.isJSONRPCRequest(message)) return send(message, options);
    const error = { code: sdk.INTERNAL_ERROR, message: "The response stream ended", data: STREAM_LOST };
    // After a real response the request is no longer awaited, and the client drops this one.
    const onRequestStreamEnd = () => transport.onmessage?.({ jsonrpc: "2.0", id: message.id, error });
    return send(message, { onRequestStreamEnd, ...options });
  };
}

export function httpTransport(sdk: Sdk, server: McpHttpServer): StreamableHTTPClientTransport {
  const { url, headers, fetch, authProvider } = server;
  const options = { requestInit: { headers }, fetch, authProvider };
  const transport = new sdk.StreamableHTTPClientTransport(new URL(url), options);
  failOnLostStreams(sdk, transport);
  return transport;
}

/** The SDK signals only its own child, which may be a launcher such as `npx`. This also ends what that has started. */
function endingDescendants({ StdioClientTransport }: Sdk): Sdk["StdioClientTransport"] {
  const dispose: unknown = Reflect.get(StdioClientTransport.prototype, "_dispose");
  class TreeTransport extends StdioClientTransport {
    #ending: Promise<void> | undefined;

    /** The SDK closes a transport by itself when a handshake fails, and a later call must wait for that. */
    endWith(endChild: () => Promise<void>): Promise<void> {
      const { pid } = this;
      if (pid === null) return this.#ending ?? endChild();
      // Once the child is gone, its children can no longer be found.
      this.#ending ??= descendantsOf(pid).then((descendants) => endChild().finally(() => endProcesses(descendants)));
      return this.#ending;
    }

    override close(): Promise<void> {
      return this.endWith(() => super.close());
    }
  }
  // The SDK asks for a server's versions in a process of its own only if the class has this method, which ends it.
  if (typeof dispose === "function") {
    Reflect.set(TreeTransport.prototype, "_dispose", function (this: TreeTransport): Promise<void> {
      return this.endWith(() => dispose.call(this));
    });
  }
  return TreeTransport;
}

export function transportTo(sdk: Sdk, server: McpServer): Transport & { terminateSession?(): Promise<void> } {
  if ("url" in server) return httpTransport(sdk, server);
  const { command, args, env, cwd, stderr } = server;
  return new (endingDescendants(sdk))({ command, args, env, cwd, stderr });
}
