import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import type { Backend } from "../backend/backend.ts";
import { checkAddresses, isLoopback } from "../http/guard.ts";
import { listen } from "../http/listen.ts";
import { readiness } from "../http/readiness.ts";
import { json } from "../http/route.ts";
import { RequestError } from "../protocol/errors.ts";
import type { AttemptObserver } from "../runs/executor.ts";
import { createMetrics } from "./metrics.ts";

/** The port for operators. */
export interface Monitor {
  url: string;
  observe: AttemptObserver;
  close(): void;
}

/** Serves `/metrics`, `/ready` and `/ok` apart from the API, whose callers must not see figures of one another's runs. */
export async function startMonitor(backend: Backend, port: number, host: string): Promise<Monitor> {
  const { registry, observe } = createMetrics(backend);
  const app = new Hono();
  if (isLoopback(host)) app.use(checkAddresses({ allowedOrigins: [] }));
  app.onError((error) => json({ message: error.message }, {}, error instanceof RequestError ? error.status : 500));
  app.get("/ok", () => json({ ok: true }));
  app.get("/ready", () => readiness(backend));
  app.get("/metrics", async ({ body }) =>
    body(await registry.metrics(), 200, { "content-type": registry.contentType }),
  );
  const http = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  return { url: await listen(http, port, host), observe, close: () => http.close().closeAllConnections() };
}
