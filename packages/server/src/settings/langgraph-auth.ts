import { type Fields, fieldsOf, type Loose } from "@pawl/base";
import type { ServerInfo } from "@pawl/graph";
import { RequestError } from "../protocol/errors.ts";

type User = NonNullable<ServerInfo["user"]>;

/** The `Auth` object of `@langchain/langgraph-sdk/auth`. */
export interface LangGraphAuth {
  "~handlerCache": {
    authenticate?: ((request: Request) => unknown) | undefined;
    callbacks?: Record<string, (request: Loose[string]) => unknown> | undefined;
  };
}

/** Whether a value is an `Auth` that can tell who is calling. */
export const isLangGraphAuth = (value: unknown): value is LangGraphAuth =>
  typeof fieldsOf(fieldsOf(value)["~handlerCache"]).authenticate === "function";

/** Converts the SDK's `HTTPException`, whose message is meant for the caller. Any other error is passed on. */
export function toRefusal(error: unknown): unknown {
  const { status, message } = fieldsOf(error);
  // The errors of HTTP clients have a status too, and what they say is not for the caller.
  const isException = error instanceof Error && error.constructor.name.startsWith("HTTPException");
  if (!isException || typeof status !== "number" || status < 400 || status > 599) return error;
  return new RequestError(status as 403, status === 401 ? "UNAUTHENTICATED" : "REFUSED_BY_AUTH", String(message));
}

/** An `Auth` object's `authenticate`, as the server's `auth` function. */
export function authenticateOf(auth: LangGraphAuth): (request: Request) => Promise<User | undefined> {
  return async (request) => {
    let found: unknown;
    try {
      found = await auth["~handlerCache"].authenticate?.(request);
    } catch (error) {
      throw toRefusal(error);
    }
    const user: Fields = typeof found === "string" ? { identity: found } : fieldsOf(found);
    if (user.is_authenticated === false) return undefined;
    return { permissions: [], display_name: user.identity, is_authenticated: true, ...user } as unknown as User;
  };
}
