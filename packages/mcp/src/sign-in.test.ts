import { createHash } from "node:crypto";
import { ClientCredentialsProvider, type OAuthClientProvider } from "@modelcontextprotocol/client";
import type { Loose } from "@pawl/base";
import { describe, expect, test, vi } from "vitest";
import { connect, pick } from "./fixtures/connection.ts";
import { serveOverHttp } from "./fixtures/http-server.ts";
import type { Era } from "./fixtures/servers.ts";
import { shop } from "./fixtures/shop.mjs";
import { connectMcp, finishMcpSignIn, McpAuthorizationError } from "./index.ts";

vi.setConfig({ testTimeout: 60_000 });

/** The shop behind an OAuth server at the same origin. Only the latest token is valid. */
async function protectedShop(era: Era) {
  const steps: string[] = [];
  const http = await serveOverHttp(era, () => shop((step: string) => steps.push(step)));
  const issuer = new URL(http.url).origin;
  const oauth = { token: "none yet", grants: [] as URLSearchParams[] };
  const routes: Record<string, (request: Request) => Promise<object> | object> = {
    "/.well-known/oauth-protected-resource/mcp": () => ({ resource: http.url, authorization_servers: [issuer] }),
    "/.well-known/oauth-authorization-server": () => ({
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      response_types_supported: ["code"],
      code_challenge_methods_supported: ["S256"],
    }),
    async "/token"(request) {
      oauth.token = `token-${oauth.grants.push(new URLSearchParams(await request.text()))}`;
      return { access_token: oauth.token, token_type: "Bearer", refresh_token: "again" };
    },
  };
  http.intercept = async (request) => {
    const route = routes[new URL(request.url).pathname];
    if (route) return Response.json(await route(request));
    // The stream for announcements would ask for tokens at times of its own.
    if (request.method === "GET") return new Response(null, { status: 405 });
    if (request.headers.get("authorization") === `Bearer ${oauth.token}`) return undefined;
    return new Response(null, { status: 401, headers: { "www-authenticate": "Bearer" } });
  };
  return { url: http.url, issuer, oauth, steps };
}

function browserProvider(url: string) {
  const saved: Loose = {};
  const provider: OAuthClientProvider = {
    redirectUrl: new URL("/callback", url),
    clientMetadata: { redirect_uris: [new URL("/callback", url).href] },
    clientInformation: () => ({ client_id: "pawl", issuer: new URL(url).origin }),
    tokens: () => saved.tokens,
    saveTokens: (tokens) => void Object.assign(saved, { tokens }),
    codeVerifier: () => saved.verifier,
    saveCodeVerifier: (verifier) => void Object.assign(saved, { verifier }),
    discoveryState: () => saved.discovery,
    saveDiscoveryState: (discovery) => void Object.assign(saved, { discovery }),
    redirectToAuthorization: (page) => void Object.assign(saved, { page }),
  };
  return { provider, saved };
}

describe.each(["2025", "2026"] as const)("in the protocol of %s", (era) => {
  test("a person signs in, and a token that expires is refreshed without the call running twice", async () => {
    const { url, oauth, steps } = await protectedShop(era);
    const { provider: authProvider, saved } = browserProvider(url);
    await expect(connectMcp({ shop: { url, authProvider } })).rejects.toBeInstanceOf(McpAuthorizationError);

    await finishMcpSignIn({ url, authProvider }, new URLSearchParams({ code: "abc" }));
    const [grant] = oauth.grants;
    expect(grant.get("code")).toBe("abc");
    const challenge = createHash("sha256").update(grant.get("code_verifier")).digest("base64url");
    expect(saved.page.searchParams.get("code_challenge")).toBe(challenge);

    const mcp = await connect({ shop: { url, authProvider } });
    oauth.token = "expired";
    expect(await pick(mcp, "hello").invoke({})).toBe("hi");
    expect(oauth.grants[1].get("grant_type")).toBe("refresh_token");
    expect(steps).toEqual(["hello"]);
  });

  test("the SDK's provider for client credentials needs no person", async () => {
    const { url, issuer } = await protectedShop(era);
    const authProvider = new ClientCredentialsProvider({
      clientId: "pawl",
      clientSecret: "test",
      expectedIssuer: issuer,
    });
    expect(await pick(await connect({ shop: { url, authProvider } }), "hello").invoke({})).toBe("hi");
  });
});

test("a bearer token is asked for with each request", async () => {
  const { url, oauth } = await protectedShop("2026");
  const mcp = await connect({ shop: { url, authProvider: { token: async () => oauth.token } } });
  oauth.token = "rotated";
  expect(await pick(mcp, "hello").invoke({})).toBe("hi");
});

test("a server that wants credentials says so", async () => {
  const { url } = await protectedShop("2026");
  await expect(connectMcp({ shop: { url } })).rejects.toThrow(/"shop" needs authorization.*401/);
});

test("a sign-in that the person refused, or that has no provider, is an error", async () => {
  const { url } = await protectedShop("2026");
  const query = new URLSearchParams({ error: "access_denied" });
  const authProvider = browserProvider(url).provider;
  await expect(finishMcpSignIn({ url, authProvider }, query)).rejects.toThrow("access_denied");
  await expect(finishMcpSignIn({ url }, query)).rejects.toMatchObject({ code: "INVALID_MCP_OPTION" });
});
