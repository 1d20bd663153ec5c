import { importPeer } from "@pawl/base";

/** The OpenTelemetry API. Without it, importing `pawl/otel` fails with an error that says what to install. */
export const api: typeof import("@opentelemetry/api") = await importPeer(
  "@opentelemetry/api",
  "pawl/otel",
  () => import("@opentelemetry/api"),
);
