import { type Fields, fieldsOf, isPlainObject } from "@pawl/base";
import type { Backend } from "../backend/backend.ts";
import { notFound, RequestError } from "../protocol/errors.ts";
import { labelsInQuery } from "../protocol/fields.ts";
import { contains } from "../protocol/json.ts";
import { toRefusal } from "../settings/langgraph-auth.ts";
import type { Call, Route } from "./route.ts";

// Support for the `on()` handlers of LangGraph's `Auth` object. They further restrict what a user may do with their own
// data.

type AuthEvent = [resource: string, action: string];

type Named = [kind: "thread" | "assistant" | "cron", id: string, metadata: unknown];

const STORE_ACTIONS: Record<string, string> = { PUT: "put", GET: "get", DELETE: "delete" };

/** Whether a route speaks the protocol of a chat front end. */
export const isFrontEndPath = (path: string): boolean => /^\/(chat|ag-ui)\//.test(path);

/** The `Auth` event for a route. Undefined if the route touches no user's data, or authorizes each command itself. */
export function eventOf({ method, path, reads }: Route): AuthEvent | undefined {
  if (path === "/info" || path === "/openapi.json" || path.endsWith("/commands")) return undefined;
  // This route is also authorized as a run, once it knows the assistant.
  if (path.endsWith("/model-calls/try")) return ["threads", "read"];
  const resource = /\/(crons)\b/.exec(path)?.[1] ?? /^\/(assistants|store)\b/.exec(path)?.[1] ?? "threads";
  if (/\/(search|count)$/.test(path)) return [resource, "search"];
  if (resource === "store") return [resource, STORE_ACTIONS[method] ?? "list_namespaces"];
  if (method === "GET" || reads) return [resource, "read"];
  if (isFrontEndPath(path)) return [resource, "create_run"];
  if (method === "DELETE" || path.endsWith("/prune")) return [resource, "delete"];
  if (method === "POST" && (path.endsWith(`/${resource}`) || path.endsWith("/copy"))) return [resource, "create"];
  return [resource, /\/runs(\/(stream|wait|batch))?$/.test(path) ? "create_run" : "update"];
}

/** A handler's filter, as what the metadata must contain. */
function toMetadata(filter: Fields): Fields {
  const entries = Object.entries(filter).map(([key, test]) => {
    if (!isPlainObject(test)) return [key, test ?? null];
    return [key, "$contains" in test ? [test.$contains].flat() : (test.$eq ?? null)];
  });
  return Object.fromEntries(entries);
}

/** Where each store route has its namespace. */
const namespaceKey = (action: string): string =>
  action === "search" ? "namespace_prefix" : action === "list_namespaces" ? "prefix" : "namespace";

/** How many labels a handler has put before a namespace. None if it has changed it in another way. */
function labelsBefore(asked: string[], given: unknown): number {
  if (!Array.isArray(given)) return 0;
  const added = given.length - asked.length;
  return added > 0 && asked.every((label, index) => label === given[added + index]) ? added : 0;
}

/** The metadata of what a call names, by kind and id. One that is not there, or is a graph's own assistant, is left out. */
async function namedIn(backend: Backend, { owner, params }: Call, body: Fields): Promise<Named[]> {
  const { thread_id = body.thread_id, assistant_id, cron_id, run_id } = params as Record<string, string | undefined>;
  const ofRun = thread_id === undefined && run_id !== undefined && (await backend.runs.get(run_id))?.threadId;
  const ids = [thread_id, ofRun, body.thread_ids].flat().filter((id) => typeof id === "string");
  const threads = ids.length > 0 ? await backend.directory.search({ owner, ids }) : [];
  const found = threads.map(({ id, metadata }): Named => ["thread", id, metadata]);
  const assistant = assistant_id && (await backend.assistants.get(assistant_id, owner));
  if (assistant && !assistant.builtIn) found.push(["assistant", assistant.id, assistant.metadata]);
  const cron = cron_id && (await backend.crons.get(cron_id, owner));
  return cron ? [...found, ["cron", cron.id, cron.body.metadata]] : found;
}

/** Calls an event's handler for one part of a request, and adds to `body` whatever the handler adds. */
export async function authorizeAs(
  backend: Backend,
  [resource, action]: AuthEvent,
  call: Call,
  body: Fields,
): Promise<void> {
  const event = `${resource}:${action}`;
  const handlers = backend.settings.langGraphAuth?.["~handlerCache"].callbacks ?? {};
  const handler = handlers[event] ?? handlers[resource] ?? handlers[`*:${action}`] ?? handlers["*"];
  if (handler === undefined) return;
  const takesMetadata = resource !== "store" && !["read", "delete"].includes(action);
  const query = fieldsOf(call.query);
  const value: Fields = { ...(takesMetadata && { metadata: {} }), ...query, ...body, ...fieldsOf(call.params) };
  if (takesMetadata) value.metadata = { ...fieldsOf(value.metadata) };
  if (action === "create_run") value.kwargs = body;
  // A graph can be reached by its name or through any assistant, so a handler must get the resolved assistant, not the
  // client's spelling.
  const named = action === "create_run" && (await backend.assistants.get(String(value.assistant_id), call.owner));
  if (named) Object.assign(value, { assistant_id: named.id, graph_id: named.graphId });
  if (resource === "store")
    value.namespace = action === "get" ? labelsInQuery(String(query.namespace)) : (body[namespaceKey(action)] ?? []);
  // A handler may change the list in place.
  const asked = resource === "store" ? [...(value.namespace as string[])] : [];
  const { user } = call;
  let verdict: unknown;
  try {
    verdict = await handler({ event, resource, action, value, user, permissions: user?.permissions });
  } catch (error) {
    throw toRefusal(error);
  }
  if (verdict === false) throw new RequestError(403, "REFUSED_BY_AUTH", `The server's auth does not allow ${event}.`);
  // The assistants of graphs have nobody's metadata, so that route applies what the handler asks for itself.
  const findsAssistants = event === "assistants:search";
  if (findsAssistants) call.required = fieldsOf(value.metadata);
  else if (takesMetadata) body.metadata = value.metadata;
  if (action === "get") query.namespace = JSON.stringify(value.namespace);
  else if (resource === "store") body[namespaceKey(action)] = value.namespace;
  if (resource === "store") call.addedLabels = labelsBefore(asked, value.namespace);
  if (!isPlainObject(verdict) || resource === "store") return;

  const required = toMetadata(verdict);
  call.required = { ...call.required, ...required };
  if (action === "search" && !findsAssistants) body.metadata = { ...fieldsOf(body.metadata), ...required };
  for (const [kind, id, metadata] of await namedIn(backend, call, body)) {
    // A filter on threads says nothing of the assistant that runs on them.
    if (kind === "assistant" && resource === "threads") continue;
    if (!contains(metadata ?? {}, required)) throw notFound(kind, id);
  }
}

/** Calls the handler for a route's event, and adds to the call whatever the handler adds. */
export async function authorize(backend: Backend, event: AuthEvent, call: Call): Promise<void> {
  for (const body of [call.body ?? {}].flat()) await authorizeAs(backend, event, call, body as Fields);
  if (!fieldsOf(call.query).delete_threads) return;
  // From here on, what the call finds are threads.
  call.required = {};
  await authorizeAs(backend, ["threads", "delete"], call, {});
}
