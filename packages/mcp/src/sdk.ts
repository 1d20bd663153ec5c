import { explainImportError } from "@pawl/base";

export type Sdk = typeof import("@modelcontextprotocol/client") & typeof import("@modelcontextprotocol/client/stdio");

/** The official client library. */
export async function loadSdk(): Promise<Sdk> {
  try {
    return {
      ...(await import(/* turbopackOptional: true */ "@modelcontextprotocol/client")),
      ...(await import(/* turbopackOptional: true */ "@modelcontextprotocol/client/stdio")),
    };
  } catch (error) {
    throw explainImportError(error, "@modelcontextprotocol/client", "pawl/mcp");
  }
}
