export { type OpenTelemetryOptions, openTelemetry } from "@pawl/otel";
