import type { HttpBindings } from "@hono/node-server";
import { describeIssues, type Fields } from "@pawl/base";
import type { Context } from "hono";
import type * as z from "zod/v4";
import { RequestError } from "../protocol/errors.ts";
import { id } from "../protocol/fields.ts";
import { nestsDeeperThan, toJson } from "../protocol/json.ts";
import type { Reader } from "../protocol/public-errors.ts";
import { hasPermission } from "../runs/permissions.ts";
import type { ServerLimits, User } from "../settings/options.ts";

/** What the authentication middleware has established about a request. */
export type Env = { Variables: { user: User | undefined } };

type ParamsOf<Path extends string> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Record<Name, string> & ParamsOf<Rest>
  : unknown;

/** A checked request. */
export interface Call<Params = unknown, Query = unknown, Body = unknown> extends Reader {
  params: Params;
  query: Query;
  body: Body;
  user: User | undefined;
  /** Whose data the call may reach; anyone's when undefined. */
  owner: string | undefined;
  /** The metadata that everything the call finds must have, if an `Auth` handler returned a filter. */
  required?: Fields;
  /** How many labels such a handler has put before the call's namespace in the store. */
  addedLabels?: number;
  request: Request;
  /** Node's own response, where the server runs on Node's HTTP server. */
  outgoing: HttpBindings["outgoing"] | undefined;
}

interface Spec<Query, Body> {
  summary: string;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** Marks a POST that changes nothing. */
  reads?: true;
  /** What a success looks like, when it is not JSON. */
  answers?: "nothing" | "events";
}

/** One entry of the API. The same object validates requests and is published in the OpenAPI document. */
export interface Route extends Spec<unknown, unknown> {
  method: string;
  path: string;
  /** Gives a Response, a value to send as JSON, or undefined for 204. */
  handle(call: Call): unknown;
}

/** Declares a route, as in `route("GET /threads/{thread_id}", ...)`. */
export function route<const Address extends string, Query, Body>(
  address: Address,
  spec: Spec<Query, Body>,
  handle: (call: Call<ParamsOf<Address>, Query, Body>) => unknown,
): Route {
  const [method, path] = address.split(" ") as [string, string];
  return { ...spec, method, path, handle };
}

/** A JSON response. */
export const json = (value: unknown, headers: Record<string, string> = {}, status = 200): Response =>
  new Response(toJson(value), { status, headers: { "content-type": "application/json", ...headers } });

function check<T>(schema: z.ZodType<T>, value: unknown, part: string): T {
  const { data, error } = schema.safeParse(value);
  if (error === undefined) return data;
  const problems = describeIssues(error.issues.slice(0, 5));
  throw new RequestError(422, "INVALID_REQUEST", `The request's ${part} is invalid: ${problems}`);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new RequestError(400, "MALFORMED_JSON", `The body is not JSON: ${(error as Error).message}`);
  }
}

/** Hono's `bodyLimit` would do, but on Node it works only once the application's global `Request` has been replaced. */
async function readText({ body }: Request, maxBytes: number): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Cancelling would close the connection before the refusal is sent.
  for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > maxBytes)
      throw new RequestError(413, "BODY_TOO_LARGE", `The body is over ${maxBytes} bytes (limits.maxBodyBytes).`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

async function readBody({ req }: Context, { maxBodyBytes, maxDepth }: ServerLimits): Promise<unknown> {
  const text = await readText(req.raw, maxBodyBytes);
  if (text === "") return {};
  if (!/^application\/json\b/i.test(req.header("content-type") ?? "")) {
    throw new RequestError(415, "UNSUPPORTED_MEDIA_TYPE", "Send the body with Content-Type: application/json.");
  }
  const body = parseJson(text);
  if (!nestsDeeperThan(body, maxDepth)) return body;
  throw new RequestError(422, "BODY_TOO_DEEP", `The body nests more than ${maxDepth} deep (limits.maxDepth).`);
}

/** Checks a request against its route, and answers it. */
export async function answer(entry: Route, context: Context<Env>, limits: ServerLimits): Promise<Response> {
  const { req } = context;
  const params = req.param() as Record<string, string>;
  for (const [name, value] of Object.entries(params)) check(id, value, name);
  const given = Object.entries(req.queries()).map(([name, all]) => [name, all.length === 1 ? all[0] : all]);
  const query = entry.query && check(entry.query, Object.fromEntries(given), "query");
  const body = entry.body && check(entry.body, await readBody(context, limits), "body");
  const user = context.get("user");
  const outgoing = (context.env as Partial<HttpBindings> | undefined)?.outgoing;
  const caller = { user, owner: user?.identity, mayDebug: hasPermission(user, "threads:debug") };
  const result = await entry.handle({ params, query, body, ...caller, request: req.raw, outgoing });
  if (result instanceof Response) return result;
  return result === undefined ? new Response(null, { status: 204 }) : json(result);
}
