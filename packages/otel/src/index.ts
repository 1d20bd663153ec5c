export { type OpenTelemetryOptions, openTelemetry } from "./listener.ts";
