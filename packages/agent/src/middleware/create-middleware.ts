import type { StateDefinition } from "@pawl/graph";
import { checkKeys } from "../check-options.ts";
import { AgentOptionError } from "../errors.ts";
import type { AgentMiddleware, AgentTool, AnyMiddleware } from "./types.ts";

/** The hooks that run between calls, rather than around them. */
export const PHASES = ["beforeAgent", "beforeModel", "afterModel", "afterAgent"] as const;

const FUNCTIONS = [...PHASES, "wrapModelCall", "wrapToolCall", "showMessage", "onContextOverflow", "forTools"] as const;
const FIELDS = ["name", "stateSchema", "contextSchema", "tools", "review", "holdReply", ...FUNCTIONS];

/** Refuses a middleware with a field that is unknown or of the wrong type. */
export function checkMiddleware(middleware: AnyMiddleware): void {
  if (typeof middleware !== "object" || typeof middleware?.name !== "string" || middleware.name === "") {
    throw new AgentOptionError(
      "middleware",
      "A middleware is an object with a name. Make it with createMiddleware({ name }).",
    );
  }
  const owner = `Middleware "${middleware.name}"`;
  checkKeys(owner, middleware, FIELDS);
  if (!["undefined", "boolean", "function"].includes(typeof middleware.holdReply)) {
    throw new AgentOptionError("holdReply", `${owner} needs a boolean or a function as holdReply.`);
  }
  for (const field of FUNCTIONS) {
    const given = middleware[field];
    if (given === undefined || typeof given === "function") continue;
    if (!PHASES.some((phase) => phase === field) || typeof (given as { hook?: unknown } | null)?.hook !== "function") {
      throw new AgentOptionError(field, `${owner} needs a function as ${field}.`);
    }
  }
}

/** Makes a middleware. The types of its state and context are inferred from its schemas. */
export function createMiddleware<
  Schema extends StateDefinition | undefined = undefined,
  ContextSchema extends StateDefinition | undefined = undefined,
  const Tools extends readonly AgentTool[] = readonly AgentTool[],
>(
  middleware: AgentMiddleware<Schema, ContextSchema, Tools>,
): AgentMiddleware<NoInfer<Schema>, NoInfer<ContextSchema>, NoInfer<Tools>> {
  checkMiddleware(middleware as AnyMiddleware);
  return { ...middleware };
}
