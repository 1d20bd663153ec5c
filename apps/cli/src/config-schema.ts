import { defined } from "@pawl/base";
import { ROUTE_GROUPS, type ServerOptions } from "@pawl/server";
import * as z from "zod/v4";

const reference = z.union([z.string().min(1), z.object({ path: z.string().min(1) }).transform(({ path }) => path)], {
  error: 'must be text such as "./file.ts:export"',
});

const texts = z.array(z.string()).optional();
const minutes = z.number().positive().nullish();

const pattern = z.string().transform((text, context) => {
  try {
    return new RegExp(`^(?:${text})$`);
  } catch {
    context.addIssue("must be a regular expression");
    return z.NEVER;
  }
});

/** A list in which "*" means what Pawl does by default. */
const unlessAny = (list: string[] | undefined): string[] | undefined => (list?.includes("*") ? undefined : list);

const cors = z
  .strictObject({
    allow_origins: texts,
    allow_origin_regex: pattern.optional(),
    allow_methods: texts,
    allow_headers: texts,
    expose_headers: texts,
    allow_credentials: z.boolean().optional(),
    max_age: z.int().optional(),
  })
  .transform((given) => ({
    origins: [...(given.allow_origins ?? []), ...(given.allow_origin_regex ? [given.allow_origin_regex] : [])],
    rules: defined({
      allowMethods: unlessAny(given.allow_methods),
      allowHeaders: unlessAny(given.allow_headers),
      exposeHeaders: given.expose_headers,
      credentials: given.allow_credentials,
      maxAge: given.max_age,
    }),
  }));

const switches = Object.fromEntries(ROUTE_GROUPS.map((group) => [`disable_${group}`, z.boolean().optional()]));

const http = z.strictObject({ ...switches, app: reference.optional(), cors: cors.optional() }).transform((given) => ({
  app: given.app,
  cors: given.cors,
  disable: ROUTE_GROUPS.filter((group) => Reflect.get(given, `disable_${group}`)),
}));

const storeSettings = z.strictObject({
  index: z.strictObject({ embed: z.string().min(1), dims: z.int(), fields: texts }).optional(),
  ttl: z
    .strictObject({ default_ttl: minutes, refresh_on_read: z.boolean().optional(), sweep_interval_minutes: minutes })
    .transform((given) =>
      defined({
        defaultTtl: given.default_ttl,
        refreshOnRead: given.refresh_on_read,
        sweepIntervalMinutes: given.sweep_interval_minutes,
      }),
    )
    .optional(),
});

const threadTtl = z
  .strictObject({
    strategy: z.enum(["delete", "keep_latest"]).optional(),
    default_ttl: minutes,
    sweep_interval_minutes: minutes,
  })
  .transform((given): ServerOptions["threadTtl"] => ({
    strategy: given.strategy,
    defaultTtl: given.default_ttl ?? undefined,
    sweepIntervalMinutes: given.sweep_interval_minutes ?? undefined,
  }));

/** The keys of langgraph.json that say how to serve. */
export const langGraphSchema = z.object({
  graphs: z
    .record(z.string().min(1), reference, { error: 'must be an object such as { "agent": "./agent.ts:graph" }' })
    .refine((graphs) => Object.keys(graphs).length > 0, "must name at least one graph"),
  env: z
    .union([z.string(), z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String))], {
      error: "must be the path of a file, or an object of variables",
    })
    .default(".env"),
  auth: reference.optional(),
  store: z.union([reference, storeSettings]).optional(),
  checkpointer: z.strictObject({ ttl: threadTtl.optional() }).optional(),
  http: http.optional(),
});

/** pawl.json has those too. */
export const pawlSchema = langGraphSchema.extend({
  classes: reference.optional(),
  refreshUser: reference.optional(),
  allowedHosts: texts,
  allowedOrigins: texts,
  concurrency: z.number().optional(),
  trace: z.boolean().optional(),
  limits: z.record(z.string(), z.number()).optional(),
  prices: z.custom<ServerOptions["prices"]>().optional(),
  threadTtl: z.looseObject({}).optional(),
  webhooks: z
    .looseObject({
      allowedHosts: z.array(z.string()),
      secret: z.never({ error: "does not belong in this file. Set PAWL_WEBHOOK_SECRET." }).optional(),
    })
    .optional(),
});
