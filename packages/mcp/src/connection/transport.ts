import type { StreamableHTTPClientTransport, Transport } from "@modelcontextprotocol/client";
import type { Sdk } from "../sdk.ts";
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

export function transportTo(
  sdk: Sdk,
  server: McpServer,
): Transport & { pid?: number | null; terminateSession?(): Promise<void> } {
  if ("url" in server) return httpTransport(sdk, server);
  const { command, args, env, cwd, stderr } = server;
  return new sdk.StdioClientTransport({ command, args, env, cwd, stderr });
}
