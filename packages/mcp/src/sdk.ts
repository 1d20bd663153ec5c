import { importPeer } from "@pawl/base";

export type Sdk = typeof import("@modelcontextprotocol/client") & typeof import("@modelcontextprotocol/client/stdio");

/** The official client library. */
export function loadSdk(): Promise<Sdk> {
  return importPeer("@modelcontextprotocol/client", "pawl/mcp", async () => ({
    ...(await import("@modelcontextprotocol/client")),
    ...(await import("@modelcontextprotocol/client/stdio")),
  }));
}
