import { hash, timingSafeEqual } from "node:crypto";
import { BlockList, isIPv6 } from "node:net";
import type { HttpBindings } from "@hono/node-server";
import { defined } from "@pawl/base";
import type { MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { RequestError } from "../protocol/errors.ts";
import type { Authenticate, ServerOptions, Settings, User } from "../settings/options.ts";
import type { Env } from "./route.ts";

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

/** Whether a host name or address can only mean this machine. */
export function isLoopback(host: string): boolean {
  const bare = host.replace(/^\[(.*)\]$/, "$1");
  return bare === "localhost" || LOOPBACK.check(bare, isIPv6(bare) ? "ipv6" : "ipv4");
}

/** Whether requests must prove who sent them. */
export const isProtected = ({ apiKey, auth }: Pick<ServerOptions, "apiKey" | "auth">): boolean =>
  apiKey !== undefined || auth !== undefined;

/** Refuses requests that reach an open server from elsewhere, or that a browser makes for another site. */
export function checkAddresses(
  settings: Pick<Settings, "apiKey" | "auth" | "allowedHosts" | "allowedOrigins" | "cors">,
): MiddlewareHandler {
  const { allowedHosts, allowedOrigins } = settings;
  const { exposeHeaders = [], ...rules } = settings.cors ?? {};
  const shared = {
    origin: (origin: string) => origin,
    credentials: true,
    ...defined(rules),
    exposeHeaders: [...exposeHeaders, "Content-Location", "Location", "X-Pagination-Next"],
  };
  // A browser then sends no cookies, so a page that the user merely visits cannot act as them.
  const shareWithAll = cors({ ...shared, origin: "*", credentials: false });
  const share = cors(shared);
  return (context, next) => {
    const { host, hostname } = new URL(context.req.url);
    const peer = (context.env as Partial<HttpBindings> | undefined)?.incoming?.socket.remoteAddress;
    if (!isProtected(settings) && peer !== undefined && !isLoopback(peer)) {
      throw new RequestError(403, "UNPROTECTED_HOST", "Only this machine may call a server with no apiKey or auth.");
    }
    const local = isLoopback(hostname);
    if (!local && !(allowedHosts?.includes(hostname) ?? isProtected(settings))) {
      throw new RequestError(403, "HOST_NOT_ALLOWED", `The host ${JSON.stringify(hostname)} is not in allowedHosts.`);
    }
    const origin = context.req.header("origin");
    const page = origin === undefined ? null : URL.parse(origin);
    if (origin === undefined || page?.host === host) return next();
    const isNamed = allowedOrigins.some((each) =>
      each instanceof RegExp ? origin.search(each) >= 0 : each === origin,
    );
    if (isNamed || (local && page && isLoopback(page.hostname))) return share(context, next);
    if (allowedOrigins.includes("*")) return shareWithAll(context, next);
    throw new RequestError(403, "ORIGIN_NOT_ALLOWED", `The origin ${JSON.stringify(origin)} is not in allowedOrigins.`);
  };
}

// Digests have one length, so comparing them takes the same time whatever was sent.
const digest = (text: string): Buffer => hash("sha256", text, "buffer");

async function identify(auth: Authenticate, request: Request): Promise<User> {
  let user: User | null | undefined;
  try {
    user = await auth(request);
  } catch (error) {
    if (error instanceof RequestError) throw error;
    // Token libraries refuse by throwing, and what they say is not for the caller.
  }
  if (typeof user?.identity === "string" && user.identity !== "") return user;
  throw new RequestError(401, "UNAUTHENTICATED", "The server's auth function did not accept this request.");
}

/** Requires the API key and the `auth` function's approval, whichever are set. */
export function checkCredentials({ apiKey, auth }: Settings): MiddlewareHandler<Env> {
  const expected = apiKey === undefined ? undefined : digest(apiKey);
  return async (context, next) => {
    const { req } = context;
    const offered = [req.header("x-api-key"), /^Bearer (.+)$/i.exec(req.header("authorization") ?? "")?.[1]];
    if (expected && !offered.some((key) => key !== undefined && timingSafeEqual(digest(key), expected))) {
      throw new RequestError(401, "INVALID_API_KEY", "Send the server's API key as x-api-key or as a bearer token.");
    }
    if (auth) context.set("user", await identify(auth, req.raw));
    await next();
  };
}
