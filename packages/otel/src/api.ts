// Not awaited, as `require` cannot load a module that has a top-level await.
export * as api from "@opentelemetry/api";
