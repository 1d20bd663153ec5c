import { fieldsOf } from "@pawl/base";
import { McpAuthorizationError, McpOptionError } from "../errors.ts";
import { loadSdk } from "../sdk.ts";
import { checkServers, type McpHttpServer } from "./server-options.ts";
import { httpTransport } from "./transport.ts";

/**
 * Ends an OAuth sign-in: trades the code in the query of the redirect for tokens, which the server's `authProvider`
 * saves. Any process that has that provider's data can call it. Check the query's `state` first.
 */
export async function finishMcpSignIn(server: McpHttpServer, query: URLSearchParams): Promise<void> {
  if (!(fieldsOf(server?.authProvider).tokens && query instanceof URLSearchParams)) {
    throw new McpOptionError(
      "Call finishMcpSignIn({ url, authProvider }, query), with an OAuthClientProvider and the redirect's URLSearchParams.",
    );
  }
  checkServers({ server });
  const transport = httpTransport(await loadSdk(), server);
  try {
    await transport.finishAuth(query);
  } catch (cause) {
    throw new McpAuthorizationError(new URL(server.url).host, cause);
  }
}
