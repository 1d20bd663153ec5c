import { type JsonSchema, toJsonSchema } from "@pawl/base";
import * as z from "zod/v4";
import type { Route } from "./route.ts";

const refusal = z.object({ code: z.string(), message: z.string(), detail: z.string() });

const SUCCESS = {
  json: { 200: { description: "The result", content: { "application/json": {} } } },
  events: { 200: { description: "Server-sent events", content: { "text/event-stream": {} } } },
  nothing: { 204: { description: "Done" } },
};

function operation({ path, summary, query, body, answers }: Route): object {
  const { properties = {}, required = [] }: { properties?: JsonSchema; required?: string[] } = query
    ? toJsonSchema(query)
    : {};
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    schema,
  }));
  return {
    summary,
    tags: [path.includes("/runs") ? "runs" : path.split("/")[1]],
    parameters: [...inPath, ...inQuery],
    requestBody: body && { content: { "application/json": { schema: toJsonSchema(body) } } },
    responses: { ...SUCCESS[answers ?? "json"], "4XX": { $ref: "#/components/responses/Refusal" } },
  };
}

/** The OpenAPI 3.1 document of the routes, made from the schemas that validate their requests. */
export function openApiDocument(routes: readonly Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const entry of routes)
    paths[entry.path] = { ...paths[entry.path], [entry.method.toLowerCase()]: operation(entry) };
  return {
    openapi: "3.1.0",
    info: { title: "Pawl", version: "1" },
    servers: [{ url: "." }],
    paths,
    security: [{}, { apiKey: [] }, { bearer: [] }],
    components: {
      responses: {
        Refusal: { description: "Refused", content: { "application/json": { schema: toJsonSchema(refusal) } } },
      },
      securitySchemes: {
        apiKey: { type: "apiKey", in: "header", name: "x-api-key" },
        bearer: { type: "http", scheme: "bearer" },
      },
    },
  };
}
