import { newId } from "@pawl/base";
import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { graphOfUser, requireGraph } from "../backend/graphs.ts";
import { jsonList } from "../http/json-list.ts";
import { type Call, json, type Route, route } from "../http/route.ts";
import { RequestError } from "../protocol/errors.ts";
import {
  config,
  flag,
  id,
  ifExists,
  jsonObject,
  optional,
  page,
  select,
  selected,
  sortOrder,
} from "../protocol/fields.ts";
import { contains } from "../protocol/json.ts";
import { pruneThread } from "../runs/removal.ts";
import { assistantOf } from "../runs/start.ts";
import type { ServedGraph } from "../settings/served-graph.ts";
import type { Assistant } from "../tables/assistants.ts";

const change = z.object({
  graph_id: optional(id),
  name: optional(z.string()),
  description: optional(z.string()),
  config: optional(config),
  context: optional(jsonObject),
  metadata: optional(jsonObject),
});

const creation = change.extend({ graph_id: id, assistant_id: optional(z.uuid()), if_exists: ifExists });

const filters = change.pick({ graph_id: true, name: true, metadata: true });

const search = filters.extend({
  ...page,
  sort_by: z.enum(["assistant_id", "graph_id", "name", "created_at", "updated_at"]).default("created_at"),
  sort_order: sortOrder,
  select,
});

const drawing = z.object({ xray: z.union([z.coerce.number().int().min(0), z.stringbool()]).optional() });

const removal = z.object({ delete_threads: flag });

const versionSearch = z.object({ metadata: optional(jsonObject), ...page });

const latest = z.object({ version: z.int32().min(1) });

const assistantJson = ({ id, graphId, createdAt, updatedAt, builtIn: _, ...rest }: Assistant) => ({
  assistant_id: id,
  graph_id: graphId,
  ...rest,
  created_at: new Date(createdAt).toISOString(),
  updated_at: new Date(updatedAt).toISOString(),
});

function schemasJson(graphId: string, graph: ServedGraph): object {
  const { input, output, state, context = null } = graph.getJsonSchemas();
  const own = { input_schema: input, output_schema: output, state_schema: state };
  return { graph_id: graphId, ...own, context_schema: context, config_schema: context };
}

/** The routes of assistants: graphs with a name and defaults for their runs. */
export function assistantRoutes(backend: Backend): Route[] {
  const { assistants } = backend;
  type Named<Query = unknown> = Call<{ assistant_id: string; namespace?: string }, Query>;

  const named = ({ params, owner }: Named): Promise<Assistant> => assistantOf(backend, params.assistant_id, owner);

  async function graphOf(call: Named): Promise<{ graphId: string; graph: ServedGraph }> {
    const assistant = await named(call);
    return { graphId: assistant.graphId, graph: await graphOfUser(backend, call.user, assistant) };
  }

  async function changeable(call: Named): Promise<Assistant> {
    const assistant = await named(call);
    if (!assistant.builtIn) return assistant;
    throw new RequestError(403, "BUILT_IN_ASSISTANT", "A graph's own assistant cannot change. Create one of your own.");
  }

  async function matching({
    body,
    owner,
    required = {},
  }: Call<unknown, unknown, z.output<typeof filters>>): Promise<Assistant[]> {
    return (await assistants.list(owner)).filter(
      ({ graphId, name, metadata, builtIn }) =>
        (builtIn || contains(metadata, required)) &&
        graphId === (body.graph_id ?? graphId) &&
        name.toLowerCase().includes(body.name?.toLowerCase() ?? "") &&
        contains(metadata, body.metadata ?? {}),
    );
  }

  async function subgraphs(call: Named<{ recurse?: boolean | undefined }>): Promise<object> {
    const { graphId, graph: outer } = await graphOf(call);
    const { namespace } = call.params;
    const { recurse = false } = call.query;
    const wanted = [...outer.getSubgraphs(undefined, recurse || namespace !== undefined)].filter(
      ([path]) => path === (namespace ?? path) || (recurse && path.startsWith(`${namespace}|`)),
    );
    return Object.fromEntries(wanted.map(([path, graph]) => [path, schemasJson(graphId, graph)]));
  }

  async function* versions(call: Named & { body: z.output<typeof versionSearch> }): AsyncGenerator<object> {
    const { metadata = {}, offset, limit } = call.body;
    let matches = 0;
    for await (const version of assistants.versionsOf(await named(call))) {
      if (!contains(version.metadata, metadata) || matches++ < offset) continue;
      yield assistantJson({ ...version, createdAt: version.updatedAt });
      if (matches === offset + limit) return;
    }
  }

  async function deleteThreadsOf(assistant_id: string, { owner, required }: Call): Promise<void> {
    const { maxThreadsPerRequest: most } = backend.settings.limits;
    const found = await backend.threads.search(
      { owner, metadata: { ...required, assistant_id } },
      { limit: most + 1, offset: 0 },
    );
    if (found.length > most) {
      const message = `The assistant has over ${most} threads (limits.maxThreadsPerRequest). Prune some first.`;
      throw new RequestError(422, "TOO_MANY_THREADS", message);
    }
    for (const thread of found) await pruneThread(backend, thread.id, "delete");
  }

  const subgraphSpec = { summary: "Get the schemas of subgraphs", query: z.object({ recurse: flag }) };

  return [
    route("POST /assistants", { summary: "Create an assistant", body: creation }, async ({ body, owner }) => {
      const { assistant_id: id = newId(), graph_id: graphId, name = graphId, description = null } = body;
      const { config = {}, context = {}, metadata = {} } = body;
      requireGraph(backend, graphId);
      const made = await assistants.insert({ id, graphId, name, description, config, context, metadata }, owner);
      const assistant = made || body.if_exists === "do_nothing" ? await assistants.get(id, owner) : undefined;
      if (assistant === undefined) throw new RequestError(409, "ASSISTANT_EXISTS", `The assistant id ${id} is taken.`);
      return assistantJson(assistant);
    }),

    route("POST /assistants/search", { summary: "Search assistants", body: search, reads: true }, async (call) => {
      const { sort_by, sort_order, offset, limit, select: fields } = call.body;
      const all = (await matching(call)).map(assistantJson);
      all.sort((a, b) => a[sort_by].localeCompare(b[sort_by]) * (sort_order === "asc" ? 1 : -1));
      const end = offset + limit;
      const found = all.slice(offset, end).map((assistant) => selected(assistant, fields));
      return json(found, end < all.length ? { "x-pagination-next": String(end) } : {});
    }),

    route(
      "POST /assistants/count",
      { summary: "Count assistants", body: filters, reads: true },
      async (call) => (await matching(call)).length,
    ),

    route("GET /assistants/{assistant_id}", { summary: "Get an assistant" }, async (call) =>
      assistantJson(await named(call)),
    ),

    route("PATCH /assistants/{assistant_id}", { summary: "Change an assistant", body: change }, async (call) => {
      const { id } = await changeable(call);
      const { graph_id: graphId, ...rest } = call.body;
      if (graphId !== undefined) requireGraph(backend, graphId);
      await assistants.update(id, { graphId, ...rest });
      return assistantJson(await named(call));
    }),

    route(
      "DELETE /assistants/{assistant_id}",
      { summary: "Delete an assistant", query: removal, answers: "nothing" },
      async (call) => {
        const { id } = await changeable(call);
        if (call.query.delete_threads) await deleteThreadsOf(id, call);
        await assistants.delete(id);
      },
    ),

    route(
      "POST /assistants/{assistant_id}/versions",
      { summary: "List an assistant's versions, newest first", body: versionSearch, reads: true },
      (call) => jsonList(backend, versions(call), call),
    ),

    route(
      "POST /assistants/{assistant_id}/latest",
      { summary: "Choose the version to run", body: latest },
      async (call) => {
        await assistants.setLatest((await changeable(call)).id, call.body.version);
        return assistantJson(await named(call));
      },
    ),

    route(
      "GET /assistants/{assistant_id}/graph",
      { summary: "Get the nodes and edges", query: drawing },
      async (call) => (await graphOf(call)).graph.getGraph(call.query),
    ),

    route("GET /assistants/{assistant_id}/schemas", { summary: "Get the graph's JSON Schemas" }, async (call) => {
      const { graphId, graph } = await graphOf(call);
      return schemasJson(graphId, graph);
    }),

    route("GET /assistants/{assistant_id}/subgraphs", subgraphSpec, subgraphs),
    route("GET /assistants/{assistant_id}/subgraphs/{namespace}", subgraphSpec, subgraphs),
  ];
}
