import * as z from "zod/v4";
import {
  createDocument,
  type ZodOpenApiObject,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
} from "zod-openapi";
import type { Route } from "./route.ts";

const REFUSAL = {
  id: "Refusal",
  description: "Refused",
  content: { "application/json": { schema: z.object({ code: z.string(), message: z.string(), detail: z.string() }) } },
};

const SUCCESS = {
  json: { 200: { description: "The result", content: { "application/json": {} } } },
  events: { 200: { description: "Server-sent events", content: { "text/event-stream": {} } } },
  nothing: { 204: { description: "Done" } },
};

function toOperation({ path, summary, query, body, answers }: Route): ZodOpenApiOperationObject {
  const pathParams = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, z.string()]);
  return {
    summary,
    tags: [path.includes("/runs") ? "runs" : (path.split("/")[1] as string)],
    requestParams: { path: z.object(Object.fromEntries(pathParams)), ...(query && { query: query as z.ZodObject }) },
    requestBody: body && { content: { "application/json": { schema: body } } },
    responses: { ...SUCCESS[answers ?? "json"], "4XX": REFUSAL },
  };
}

/** The OpenAPI 3.1 document of the routes, made from the schemas that validate their requests. */
export function openApiDocument(routes: readonly Route[]): object {
  const paths: ZodOpenApiPathsObject = {};
  for (const route of routes) {
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: toOperation(route) };
  }
  const document: ZodOpenApiObject = {
    openapi: "3.1.0",
    info: { title: "Pawl", version: "1" },
    servers: [{ url: "." }],
    paths,
    security: [{}, { apiKey: [] }, { bearer: [] }],
    components: {
      securitySchemes: {
        apiKey: { type: "apiKey", in: "header", name: "x-api-key" },
        bearer: { type: "http", scheme: "bearer" },
      },
    },
  };
  // A custom check has no JSON Schema, so its field is described as any value.
  return createDocument(document, { allowEmptySchema: { custom: true } });
}
